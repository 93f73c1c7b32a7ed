import { confirm, groupMultiselect, isCancel } from "@clack/prompts";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/style.ts";
import { clipped } from "../base/text.ts";
import type { FoundCandidate } from "../workspace/compile-report.ts";
import { inGroups, remarksOn, showEffect } from "./show/instructions.ts";

function labelOf(candidate: FoundCandidate, example: string | undefined): string {
  const { file, line, quote, rule } = candidate;
  const details = [
    `→ ${showEffect(candidate)}`,
    ...(example === undefined ? [] : [`${rule.kind === "required_check" ? "due" : "stops"}, for example: ${example}`]),
    ...remarksOn(candidate),
  ];
  return printable([`${clipped(quote, 200)}  (${file}:${line})`, ...details].join("\n   "), false);
}

/** The ids that were ticked, or undefined if the person left. Only the sure candidates start out ticked. */
export async function chooseCandidates(
  candidates: readonly FoundCandidate[],
  examples: ReadonlyMap<string, string>,
): Promise<string[] | undefined> {
  const groups = inGroups(candidates);
  const optionOf = (candidate: FoundCandidate): { value: string; label: string } => ({
    value: candidate.id,
    label: labelOf(candidate, examples.get(candidate.id)),
  });
  const answer = await groupMultiselect({
    message: "Which of these should bind your agents? Space ticks one or a whole group, and Enter adopts.",
    options: Object.fromEntries(groups.map(({ heading, members }) => [heading, members.map(optionOf)])),
    initialValues: groups.flatMap(({ isSure, members }) => (isSure ? members.map(({ id }) => id) : [])),
    required: false,
  });
  return isCancel(answer) ? undefined : answer;
}

/** Ctrl-C is no answer: it ends the command. */
export async function isAgreed(message: string): Promise<boolean> {
  const answer = await confirm({ message });
  if (isCancel(answer)) throw new UserError("cancelled", "cancelled; nothing was written");
  return answer;
}
