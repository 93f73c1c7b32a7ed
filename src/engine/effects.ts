import { clipped, quoted } from "../base/text.ts";
import type { CapabilityUse, Effect } from "../ir/effect.ts";
import { evaluateCommand } from "./commands.ts";
import type { EvalContext } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { evaluatePath } from "./paths.ts";
import { EMPTY_VERDICT, type Verdict, verdictOf } from "./verdict.ts";

function describeCall({ name, input: { url } }: CapabilityUse): string {
  return name === "net.fetch" && typeof url === "string"
    ? `${quoted(name)} of ${quoted(clipped(url, 200))}`
    : quoted(name);
}

export function evaluateEffect(context: EvalContext, effect: Effect): Verdict {
  if (context.isInScope?.(effect) === false) return EMPTY_VERDICT;
  switch (effect.kind) {
    case "command":
      return evaluateCommand(context, effect);
    case "path":
      return evaluatePath(context, effect);
    case "capability": {
      const call = { location: context.resolvedPath(context.cwd), uses: [effect], input: effect.input };
      return verdictOf(matchRules(context, { kind: "call", ...call, description: describeCall(effect) }));
    }
    case "unresolved":
      return { ...EMPTY_VERDICT, unresolved: [effect.cause] };
  }
}
