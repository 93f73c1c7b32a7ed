import { clipped, quoted } from "../base/text.ts";
import type { CapabilityUse, Effect, EffectOrigin } from "../ir/effect.ts";
import type { Rule } from "../ir/rule.ts";
import { evaluateCommand } from "./commands.ts";
import type { EvalContext } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { evaluatePath } from "./paths.ts";
import { EMPTY_VERDICT, type Match, narrowed, type Verdict, verdictOf } from "./verdict.ts";

export function describeCall({ name, input: { url } }: CapabilityUse): string {
  return name === "net.fetch" && typeof url === "string"
    ? `${quoted(name)} of ${quoted(clipped(url, 200))}`
    : quoted(name);
}

/** The verdict on an effect as if it had been typed. */
export function evaluateTyped(context: EvalContext, effect: Effect): Verdict {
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

/** An `allow` stays in, since it may be an exception to a rule that looks inside scripts. */
function evaluateExisting(context: EvalContext, effect: Effect): Verdict {
  const { settings } = context.ruleIndex;
  const rulesAt = (key: string): Rule[] =>
    context.ruleIndex.rulesAt(key).filter(({ insideScripts, action }) => insideScripts ?? action === "allow");
  const verdict = evaluateTyped({ ...context, ruleIndex: { settings, rulesAt } }, effect);
  return narrowed(verdict, ({ rule }) => rule.insideScripts === true);
}

/** Shows the way in before what matched: `pnpm release` › `scripts/ship.sh:4` › `npm publish`. */
export function withWayIn(subject: string, origin: EffectOrigin | undefined): string {
  return [...(origin?.via().map(quoted) ?? []), subject].join(" › ");
}

function evaluateNested(context: EvalContext, effect: Effect, origin: EffectOrigin): Verdict {
  // Finding a line's status takes a call to git. That costs more than matching, and less than walking a folder.
  const typed = effect.kind === "path" && effect.recursive ? undefined : evaluateTyped(context, effect);
  if (typed?.matches.length === 0 || origin.status() === "ignored") return EMPTY_VERDICT;
  const verdict =
    origin.status() === "new" ? (typed ?? evaluateTyped(context, effect)) : evaluateExisting(context, effect);
  const placed = (match: Match): Match => ({ ...match, subject: withWayIn(match.subject, origin) });
  return {
    ...verdict,
    matches: verdict.matches.map(placed),
    objections: verdict.objections.map(placed),
    unresolved: [],
  };
}

export function evaluateEffect(context: EvalContext, effect: Effect): Verdict {
  if (context.isInScope?.(effect) === false) return EMPTY_VERDICT;
  return effect.origin ? evaluateNested(context, effect, effect.origin) : evaluateTyped(context, effect);
}

/**
 * The effects for which the agent answers in checks and commits: those typed, and the writes and git commands of new
 * lines.
 */
export function ownEffects(effects: readonly Effect[]): Effect[] {
  return effects.filter((effect) => {
    if (!effect.origin) return true;
    const matters =
      effect.kind === "path"
        ? effect.access !== "read"
        : effect.kind === "command" && effect.invocation.program === "git";
    return matters && effect.origin.status() === "new";
  });
}
