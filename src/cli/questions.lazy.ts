import { confirm, isCancel, multiselect } from "@clack/prompts";
import { Failure } from "../base/failure.ts";
import { printable } from "../base/style.ts";
import { clipped } from "../base/words.ts";
import type { FoundCandidate } from "../workspace/outcome.ts";
import { showEffect } from "./show/instructions.ts";

function labelOf(candidate: FoundCandidate): string {
  const { file, line, quote, replaces } = candidate;
  const lines = [
    `${clipped(quote, 200)}  (${file}:${line})`,
    ...(replaces ? [`   was: ${clipped(replaces.quote, 200)}`] : []),
    `   → ${showEffect(candidate)}`,
  ];
  return printable(lines.join("\n"), false);
}

/** The ids that were ticked, or undefined if the person left. */
export async function chooseCandidates(candidates: readonly FoundCandidate[]): Promise<string[] | undefined> {
  const answer = await multiselect({
    message: "Which of these should bind your agents? Space ticks one, `a` ticks all, and Enter adopts.",
    options: candidates.map((candidate) => ({ value: candidate.id, label: labelOf(candidate) })),
    required: false,
  });
  return isCancel(answer) ? undefined : answer;
}

/** Ctrl-C is no answer: it ends the command. */
export async function isAgreed(message: string): Promise<boolean> {
  const answer = await confirm({ message });
  if (isCancel(answer)) throw new Failure("cancelled", "cancelled; nothing was written");
  return answer;
}
