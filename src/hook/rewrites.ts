import { rewrittenArgv } from "../engine/scripts.ts";
import type { Match, Rewritten } from "../engine/verdict.ts";
import { readInvocation } from "../programs/read-invocation.ts";
import { keepsMeaning } from "../programs/rewrite-safety.ts";

/** Whoever declares a `rewrite_to` vouches for it. Whoever writes "use pnpm, not npm" has not thought of `-w`. */
function isVouchedFor(step: Match): boolean {
  if (step.rule.source.origin !== "compiled") return true;
  return step.command !== undefined && keepsMeaning(step.command.invocation, readInvocation(rewrittenArgv(step)));
}

/** Why the agent has to make this rewrite itself, or undefined where we can make it. */
export function whyNotRewrite({ inPlace, steps }: Rewritten): string | undefined {
  if (!steps.every(isVouchedFor)) {
    return "Nothing was run, since the other arguments may mean something else there. Check them, and run that instead.";
  }
  return inPlace ? undefined : "Nothing was run, since the words cannot be changed where they stand. Run that instead.";
}
