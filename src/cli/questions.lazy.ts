import { confirm, groupMultiselect, isCancel } from "@clack/prompts";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/style.ts";
import { clipped } from "../base/text.ts";
import type { FoundCandidate } from "../workspace/compile-report.ts";
import { groupCandidates, notesOn, showEffect } from "./show/instructions.ts";

function labelOf(candidate: FoundCandidate, example: string | undefined): string {
  const { file, line, quote, rule } = candidate;
  const details = [
    `→ ${showEffect(candidate)}`,
    ...(example === undefined ? [] : [`${rule.kind === "required_check" ? "due" : "stops"}, for example: ${example}`]),
    ...notesOn(candidate),
  ];
  return printable([`${clipped(quote, 200)}  (${file}:${line})`, ...details].join("\n   "), false);
}

/** Returns the ticked ids, or undefined if the person cancelled. Doubtful and proposed candidates start unticked. */
export async function chooseCandidates(
  candidates: readonly FoundCandidate[],
  examples: ReadonlyMap<string, string>,
): Promise<string[] | undefined> {
  const groups = groupCandidates(candidates);
  const optionOf = (candidate: FoundCandidate): { value: string; label: string } => ({
    value: candidate.id,
    label: labelOf(candidate, examples.get(candidate.id)),
  });
  const answer = await groupMultiselect({
    message: "Which of these should bind your agents? Space ticks or unticks one or a group; Enter adopts the ticked.",
    options: Object.fromEntries(groups.map(({ heading, members }) => [heading, members.map(optionOf)])),
    initialValues: groups.flatMap(({ isPreselected, members }) => (isPreselected ? members.map(({ id }) => id) : [])),
    required: false,
  });
  return isCancel(answer) ? undefined : answer;
}

/** Asks a yes/no question. Ctrl-C throws, and so ends the command. */
export async function askYesNo(message: string): Promise<boolean> {
  const answer = await confirm({ message });
  if (isCancel(answer)) throw new UserError("cancelled", "cancelled; nothing was written");
  return answer;
}
