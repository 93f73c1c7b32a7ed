import type { Invocation } from "../ir/invocation.ts";

/** Whether the arguments that a rewrite carries over are known to mean the same to the new command. */
export function keepsMeaning(before: Invocation, after: Invocation): boolean {
  return before.program === after.program || before.argv.length === 1;
}
