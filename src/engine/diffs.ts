import { groupBy, sortedBy } from "../base/collections.ts";
import { once } from "../base/once.ts";
import { resolvePath } from "../base/paths.ts";
import { oneLine, quoted } from "../base/words.ts";
import type { Check, DiffClassRule, RequiredCheckRule } from "../ir/rule.ts";
import { matchCommand } from "../patterns/command.ts";
import { commandView } from "../patterns/command-view.ts";
import type { Place } from "../patterns/glob.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { pathKeys } from "./index-keys.ts";
import { judgePath } from "./paths.ts";
import { rulesOf } from "./rulebook.ts";
import { governs, holds, type Scene, shownPath } from "./scene.ts";
import { globMatching } from "./single-path.ts";
import { combine, counting, type Match, NOTHING, type Verdict } from "./verdict.ts";

type MatchOf<R> = Match & { readonly rule: R };

/** Whether a check has passed, for the paths of the diff that require it. */
export type HasPassed = (check: Check, paths: readonly string[]) => boolean;

/** A check is named by its name, or by one of its commands. */
function isNameOf(check: Check, name: string): boolean {
  return [check.name, ...check.commands.map(({ text }) => text)].some((each) => oneLine(each) === oneLine(name));
}

/** Tells the checks that have passed, given the names or the scripts that have. */
function passedBy(scene: Scene, ran: readonly string[]): (check: Check) => boolean {
  const commands = once(() =>
    ran
      .flatMap((script) => effectsOfScript(script, scene.cwd, scene.world))
      .flatMap((effect) => (effect.kind === "command" && effect.decidesExit ? commandView(effect.invocation) : [])),
  );
  return (check) =>
    ran.some((name) => isNameOf(check, name)) ||
    check.commands.some((pattern) => commands().some((command) => matchCommand(pattern, command)?.sure));
}

export function lifts(diffClass: DiffClassRule, requirement: RequiredCheckRule, check: Check): boolean {
  const outranks = diffClass.layer === requirement.layer && diffClass.priority >= requirement.priority;
  return outranks && diffClass.skipChecks.some((name) => isNameOf(check, name));
}

function matchRequirements(
  scene: Scene,
  places: readonly Place[],
): (MatchOf<RequiredCheckRule> & { paths: string[] })[] {
  const hits = places.flatMap((place) =>
    rulesOf(scene.rulebook, "required_check", pathKeys(place)).flatMap((rule) => {
      const [glob, path] = [globMatching(rule.whenChanged, place), shownPath(place)];
      const truth = glob ? holds(rule.condition, scene, { path }) : false;
      return glob && truth !== false ? { rule, sure: truth === true, pattern: glob.text, path } : [];
    }),
  );
  return [...groupBy(hits, ({ rule }) => rule)].map(([rule, own]) => ({
    rule,
    sure: own.some(({ sure }) => sure),
    pattern: own[0]?.pattern ?? "",
    subject: "this diff",
    paths: own.map(({ path }) => path),
  }));
}

function matchClasses(scene: Scene, places: readonly Place[]): MatchOf<DiffClassRule>[] {
  const rules = new Set(places.flatMap((place) => rulesOf(scene.rulebook, "diff_class", pathKeys(place))));
  return [...rules].flatMap((rule) => {
    const own = places.filter((place) => governs(rule, place));
    const pattern = own[0] && globMatching(rule.whenAllChanged, own[0])?.text;
    if (pattern === undefined || !own.every((place) => globMatching(rule.whenAllChanged, place))) return [];
    const truths = own.map((place) => holds(rule.condition, scene, { path: shownPath(place) }));
    return truths.includes(false) ? [] : { rule, sure: truths.every(Boolean), pattern, subject: "this diff" };
  });
}

/** The checks that a diff owes. Each check is an effect of its own. */
export function judgeChecks(scene: Scene, changed: readonly string[], hasPassed: HasPassed): Verdict {
  const places = changed.map((path) => scene.placeOf(resolvePath(scene.world.root, path)));
  const requirements = sortedBy(matchRequirements(scene, places), ({ rule }) => rule.id);
  const classes = sortedBy(matchClasses(scene, places), ({ rule }) => rule.id);
  const lifting = classes.filter(({ sure }) => sure).map(({ rule }) => rule);

  const standing = requirements
    .flatMap((match) => match.rule.checks.map((check) => ({ ...match, check })))
    .filter(({ rule, check }) => !lifting.some((diffClass) => lifts(diffClass, rule, check)));
  const owed = [...groupBy(standing, ({ check }) => check.name).values()]
    .flatMap(counting)
    .map((match) => ({ ...match, satisfied: hasPassed(match.check, match.paths) }));

  return {
    ...NOTHING,
    matches: [...requirements, ...classes],
    objections: owed
      .filter(({ satisfied }) => !satisfied)
      .map((match) => ({ ...match, subject: `landing this diff without ${quoted(match.check.name)}` })),
    required: owed.map(({ check, rule, satisfied }) => ({ check: check.name, rule, satisfied })),
    skippable: lifting.flatMap((rule) =>
      rule.skipChecks
        .filter((name) => !owed.some(({ check }) => isNameOf(check, name)))
        .map((check) => ({ check, rule })),
    ),
  };
}

export function judgeDiff(scene: Scene, changed: readonly string[], ran: readonly string[]): Verdict {
  const commits = changed.map((path) =>
    judgePath(scene, { kind: "path", access: "commit", path: resolvePath(scene.world.root, path), recursive: false }),
  );
  return combine([...commits, judgeChecks(scene, changed, passedBy(scene, ran))]);
}
