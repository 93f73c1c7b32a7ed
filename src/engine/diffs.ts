import { groupBy, once, sortedBy } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import { oneLine, quoted } from "../base/text.ts";
import type { Check, CheckMoment, DiffClassRule, RequiredCheckRule } from "../ir/rule.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { runsWhole } from "./check-runs.ts";
import { type EvalContext, governs, holds, shownPath } from "./context.ts";
import { pathKeys } from "./index-keys.ts";
import { evaluatePath } from "./paths.ts";
import { rulesOf } from "./rule-index.ts";
import { globMatching } from "./single-path.ts";
import { applyPriorities, combine, EMPTY_VERDICT, type Match, type Verdict } from "./verdict.ts";

type MatchOf<R> = Match & { readonly rule: R };

/** Whether a check has passed, for the paths of the diff that require it. */
export type HasPassed = (check: Check, paths: readonly string[]) => boolean;

/** Changed files whose required checks are due. */
export interface WorkingDiff {
  /** Only the checks that are required at this moment are due. Without one, all are. */
  readonly moment?: CheckMoment;
  /** Relative to the project. */
  readonly changed: readonly string[];
  readonly hasPassed: HasPassed;
}

/** A check is named by its name, or by one of its commands. */
function isNameOf(check: Check, name: string): boolean {
  return [check.name, ...check.commands.map(({ text }) => text)].some((each) => oneLine(each) === oneLine(name));
}

/** Whether a check has passed, given the names of the checks, or the scripts, that did. */
function passedBy(context: EvalContext, ran: readonly string[]): (check: Check) => boolean {
  const commands = once(() =>
    ran
      .flatMap((script) => effectsOfScript(script, context.cwd, context.system))
      .flatMap((effect) => (effect.kind === "command" && effect.decidesExit ? effect : [])),
  );
  return (check) =>
    ran.some((name) => isNameOf(check, name)) || commands().some((command) => runsWhole(context, command, check));
}

export function skips(diffClass: DiffClassRule, requirement: RequiredCheckRule, check: Check): boolean {
  const outranks = diffClass.layer === requirement.layer && diffClass.priority >= requirement.priority;
  return outranks && diffClass.skipChecks.some((name) => isNameOf(check, name));
}

function matchRequirements(
  context: EvalContext,
  places: readonly ResolvedPath[],
): (MatchOf<RequiredCheckRule> & { paths: string[] })[] {
  const hits = places.flatMap((place) =>
    rulesOf(context.ruleIndex, "required_check", pathKeys(place)).flatMap((rule) => {
      const [glob, path] = [globMatching(rule.whenChanged, place), shownPath(place)];
      const truth = glob ? holds(rule.condition, context, { path }) : false;
      return glob && truth !== false ? { rule, certain: truth === true, pattern: glob.text, path } : [];
    }),
  );
  return [...groupBy(hits, ({ rule }) => rule)].map(([rule, own]) => ({
    rule,
    certain: own.some(({ certain }) => certain),
    pattern: own[0]?.pattern ?? "",
    subject: "this diff",
    paths: own.map(({ path }) => path),
  }));
}

function matchClasses(context: EvalContext, places: readonly ResolvedPath[]): MatchOf<DiffClassRule>[] {
  const rules = new Set(places.flatMap((place) => rulesOf(context.ruleIndex, "diff_class", pathKeys(place))));
  return [...rules].flatMap((rule) => {
    const own = places.filter((place) => governs(rule, place));
    const pattern = own[0] && globMatching(rule.whenAllChanged, own[0])?.text;
    if (pattern === undefined || !own.every((place) => globMatching(rule.whenAllChanged, place))) return [];
    const truths = own.map((place) => holds(rule.condition, context, { path: shownPath(place) }));
    return truths.includes(false) ? [] : { rule, certain: truths.every(Boolean), pattern, subject: "this diff" };
  });
}

/** The checks that a diff requires. Priorities are applied to each check apart. */
export function evaluateChecks(context: EvalContext, { moment, changed, hasPassed }: WorkingDiff): Verdict {
  const places = changed.map((path) => context.resolvedPath(resolvePath(context.system.root, path)));
  const due = matchRequirements(context, places).filter(({ rule }) => !moment || rule.at.includes(moment));
  const requirements = sortedBy(due, ({ rule }) => rule.id);
  const classes = sortedBy(matchClasses(context, places), ({ rule }) => rule.id);
  const skipping = classes.filter(({ certain }) => certain).map(({ rule }) => rule);

  const standing = requirements
    .flatMap((match) => match.rule.checks.map((check) => ({ ...match, check })))
    .filter(({ rule, check }) => !skipping.some((diffClass) => skips(diffClass, rule, check)));
  const pending = [...groupBy(standing, ({ check }) => check.name).values()]
    .flatMap(applyPriorities)
    .map((match) => ({ ...match, satisfied: hasPassed(match.check, match.paths) }));

  return {
    ...EMPTY_VERDICT,
    matches: [...requirements, ...classes],
    objections: pending
      .filter(({ satisfied }) => !satisfied)
      .map((match) => ({ ...match, subject: `landing this diff without ${quoted(match.check.name)}` })),
    required: pending.map(({ check, rule, satisfied }) => ({ check: check.name, rule, satisfied })),
    skippable: skipping.flatMap((rule) =>
      rule.skipChecks
        .filter((name) => !pending.some(({ check }) => isNameOf(check, name)))
        .map((check) => ({ check, rule })),
    ),
  };
}

export function evaluateDiff(context: EvalContext, changed: readonly string[], ran: readonly string[]): Verdict {
  const commits = changed.map((path) =>
    evaluatePath(context, {
      kind: "path",
      access: "commit",
      path: resolvePath(context.system.root, path),
      recursive: false,
    }),
  );
  return combine([...commits, evaluateChecks(context, { changed, hasPassed: passedBy(context, ran) })]);
}
