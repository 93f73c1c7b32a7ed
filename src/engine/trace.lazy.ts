// `check --explain`: each effect of a request, the rules that matched or nearly did, and what could not be seen.
import { unique, uniqueBy } from "../base/collections.ts";
import { clipped, joined, oneLine, quoted } from "../base/text.ts";
import type { Action } from "../ir/action.ts";
import type { Effect, LineStatus } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import { folderOf, PROJECT } from "../ir/layer.ts";
import type { Request } from "../ir/request.ts";
import type { Rule } from "../ir/rule.ts";
import { GERUNDS } from "../kinds/protected-path/rule.ts";
import { entryOfProgram } from "../programs/lookup.ts";
import { shownCommand } from "./commands.ts";
import { type EvalContext, evalContextOf, shownPath } from "./context.ts";
import { describeCall, evaluateEffect, evaluateTyped, withWayIn } from "./effects.ts";
import { type LoadedPolicy, withRules } from "./loaded-policy.ts";
import { evaluateOperations } from "./operations.ts";
import { cwdOf, otherPolicies, policiesOfFolders, scopeOf } from "./policy-scope.ts";

export interface TracedEffect {
  readonly kind: "command" | "path" | "capability";
  /** In words: "writing `a.ts`". */
  readonly subject: string;
  /** The way into a script: the typed command, and then each `file:line`. Empty for what was typed. */
  readonly via: readonly string[];
  readonly line: LineStatus | "typed";
  readonly matched: readonly { readonly rule: string; readonly action: Action; readonly note?: string }[];
  readonly nearly: readonly { readonly rule: string; readonly why: string }[];
}

export interface Trace {
  readonly effects: readonly TracedEffect[];
  readonly unseen: readonly string[];
}

/** Near misses are looked for in this many effects, and among this many rules for each. */
const MAX_EXAMINED = { effects: 200, rules: 50 };

function listed(patterns: readonly { readonly text: string }[]): string {
  return joined(
    patterns.map(({ text }) => quoted(text)),
    "or",
  );
}

/** Each way to widen a rule by one part, with the reason for a miss if the wider rule matches. */
function widenings(rule: Rule): [why: string, wider: Rule][] {
  const wider: [string, Rule][] = [];
  if ("except" in rule && rule.except.length > 0)
    wider.push([`\`except\` has ${listed(rule.except)}`, { ...rule, except: [] }]);
  if (rule.condition)
    wider.push([`its condition ${quoted(rule.condition.text)} is false`, { ...rule, condition: undefined }]);
  const folder = folderOf(rule.layer);
  if (folder !== "") wider.push([`it applies only in ${quoted(`${folder}/`)}`, { ...rule, layer: PROJECT }]);
  if (rule.kind === "protected_path") {
    wider.push([
      `its \`access\` is ${joined(rule.access.map(quoted))}`,
      { ...rule, access: ["read", "write", "commit"] },
    ]);
  }
  for (const pattern of rule.kind === "command" ? rule.commands : []) {
    const loose = { ...pattern, flags: [], operands: pattern.operands.slice(0, 1), closed: false };
    if (rule.kind === "command")
      wider.push([`the arguments do not match ${quoted(pattern.text)}`, { ...rule, commands: [loose], except: [] }]);
  }
  return wider;
}

function nearMisses(context: EvalContext, effect: Effect, matched: ReadonlySet<Rule>): TracedEffect["nearly"] {
  const { ruleIndex } = context;
  const evaluateWith = (change: (rule: Rule) => Rule | []): ReturnType<typeof evaluateTyped> =>
    evaluateTyped(
      { ...context, ruleIndex: { ...ruleIndex, rulesAt: (key) => ruleIndex.rulesAt(key).flatMap(change) } },
      effect,
    );
  // The candidates are the rules that the index offers for this effect.
  const candidates = new Set<Rule>();
  const typed = new Set(evaluateWith((rule) => (candidates.add(rule), rule)).matches.map(({ rule }) => rule));
  const existing = "the line is not new, and the rule lacks `inside_scripts`";
  return [...candidates]
    .filter((rule) => !matched.has(rule) && rule.source.origin !== "builtin")
    .slice(0, MAX_EXAMINED.rules)
    .flatMap((rule) => {
      const matchesAs = ([, wider]: [string, Rule]): boolean =>
        evaluateWith((each) => (each === rule ? wider : [])).matches.length > 0;
      const why = typed.has(rule) ? existing : widenings(rule).find(matchesAs)?.[0];
      return why === undefined ? [] : { rule: rule.id, why };
    });
}

function subjectOf(effect: Exclude<Effect, { kind: "unresolved" }>, context: EvalContext): string {
  if (effect.kind === "command") return quoted(clipped(oneLine(shownCommand(effect.invocation.argv.slice(0, 40))), 80));
  if (effect.kind === "capability") return describeCall(effect);
  const path = `${GERUNDS[effect.access]} ${quoted(shownPath(context.resolvedPath(effect.path)))}`;
  return effect.recursive && context.system.namesIn(effect.path) ? `${path} and the files in it` : path;
}

function rulesFor(context: EvalContext, effect: Effect, isExamined: boolean): Pick<TracedEffect, "matched" | "nearly"> {
  const { matches, objections } = evaluateEffect(context, effect);
  const matched = uniqueBy(matches, ({ rule }) => rule).map(({ rule, certain }) => {
    const isOutranked = rule.action !== "allow" && !objections.some((objection) => objection.rule === rule);
    const note = isOutranked
      ? "outranked by a rule of higher priority"
      : certain
        ? undefined
        : "it cannot be ruled out";
    return { rule: rule.id, action: rule.action, note };
  });
  return { matched, nearly: isExamined ? nearMisses(context, effect, new Set(matches.map(({ rule }) => rule))) : [] };
}

/** `entered` has the words of the typed commands that were followed into a script. */
function unseenIn(effect: Effect, context: EvalContext, entered: ReadonlySet<string>): string[] {
  const via = effect.origin?.via() ?? [];
  if (effect.origin?.status() === "ignored") return [`${quoted(via[0] ?? "")} runs a file that git ignores`];
  if (effect.kind === "unresolved") return [withWayIn(effect.cause, effect.origin)];
  if (effect.kind !== "command" || effect.origin || effect.isCmdlet) return [];
  const { argv, program } = effect.invocation;
  if (!entryOfProgram(program) && !entered.has(argv[0] ?? ""))
    return [`${quoted(program)} is not in the program table, so the files that it touches are unknown`];
  const isPartlyUnknown = program !== "echo" && argv.some((word) => word.includes(UNKNOWN));
  return isPartlyUnknown ? [`a part of ${subjectOf(effect, context)} is known only when it runs`] : [];
}

export function traceOf(policy: LoadedPolicy, request: Request): Trace {
  const cwd = cwdOf(policy, request.context);
  const contextOf = ({ ruleIndex, system }: LoadedPolicy): EvalContext =>
    evalContextOf(ruleIndex, system, { ...request.context, cwd });
  // Without rewrites, the effects are those of the script as it was typed.
  const plain = contextOf(withRules(policy, (rule) => (rule.action === "rewrite" ? undefined : rule)));
  const all = evaluateOperations({ ...plain, needsAllEffects: true }, request).flatMap(
    ([, verdict]) => verdict.effects ?? [],
  );
  const ofFolders = policiesOfFolders(policy, cwd, all);
  const contexts = [policy, ...otherPolicies(policy, cwd, all)].map((each) => ({
    ...contextOf(each),
    isInScope: policy.policiesAt && scopeOf(policy, each, cwd, ofFolders),
  }));

  const entered = new Set(all.flatMap(({ origin }) => origin?.via()[0]?.split(" ") ?? []));
  const effects = all.flatMap((effect, at): TracedEffect | [] => {
    const line = effect.origin?.status() ?? "typed";
    if (effect.kind === "unresolved" || line === "ignored") return [];
    const found = contexts
      .filter(({ isInScope }) => isInScope?.(effect) ?? true)
      .map((context) => rulesFor(context, effect, at < MAX_EXAMINED.effects));
    return {
      kind: effect.kind,
      subject: subjectOf(effect, plain),
      via: effect.origin?.via() ?? [],
      line,
      matched: uniqueBy(
        found.flatMap(({ matched }) => matched),
        ({ rule }) => rule,
      ),
      nearly: found.flatMap(({ nearly }) => nearly),
    };
  });
  return {
    effects: uniqueBy(effects, (each) => JSON.stringify(each)),
    unseen: unique(all.flatMap((effect) => unseenIn(effect, plain, entered))),
  };
}
