import { groupBy, once, sortedBy } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { CheckMoment, RuleKind, RuleOf } from "../ir/rule.ts";
import type { GitChanges } from "../ir/written.ts";
import { skips } from "../kinds/diff-class/rule.ts";
import { type Check, isNameOf } from "../kinds/required-check/rule.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { coverAll, folderOfRun, runsWhole } from "./check-runs.ts";
import type { EvalContext } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { evaluatePath } from "./paths.ts";
import { applyPriorities, combine, EMPTY_VERDICT, type Match, type Verdict, verdictOf } from "./verdict.ts";
import { evaluateGitChanges } from "./written.ts";

/** Whether a check has passed, for the paths of the diff that require it. */
export type HasPassed = (check: Check, paths: readonly string[]) => boolean;

/** Changed files, as a commit, a stop or `check` sees them. */
export interface WorkingDiff {
  /** Only the checks and co-changes of this moment are due. Without one, all are. */
  readonly moment?: CheckMoment;
  /** Relative to the project. */
  readonly changed: readonly string[];
  readonly hasPassed: HasPassed;
  readonly git?: GitChanges;
  /** Whether the agent has already been sent back for these paths as they are now. */
  readonly wasReported?: (paths: readonly string[]) => boolean;
}

/** Whether a check has passed, given the names of the checks, or the scripts, that did. */
function passedBy(context: EvalContext, ran: readonly string[]): HasPassed {
  const commands = once(() =>
    ran
      .flatMap((script) => effectsOfScript(script, context.cwd, context.system))
      .flatMap((effect) => (effect.kind === "command" && effect.decidesExit ? effect : [])),
  );
  return (check, paths) => {
    if (ran.some((name) => isNameOf(check, name))) return true;
    const runs = commands().filter((command) => runsWhole(context, command, check));
    return coverAll(
      context,
      { check, paths },
      runs.map((command) => ({ folder: folderOfRun(context, command) })),
    );
  };
}

function ofKind<Kind extends RuleKind>(matches: readonly Match[], kind: Kind): (Match & { rule: RuleOf<Kind> })[] {
  return matches.filter((match): match is Match & { rule: RuleOf<Kind> } => match.rule.kind === kind);
}

/** The verdict of the rules that read a diff as a whole. Priorities apply to each required check apart. */
function evaluateWhole(context: EvalContext, { changed: paths, moment, hasPassed, git }: WorkingDiff): Verdict {
  const changed = paths.map((path) => context.resolvedPath(resolvePath(context.system.root, path)));
  const found = matchRules(context, { kind: "diff", changed, moment, git, description: "this diff" });
  const matches = sortedBy(found, ({ rule }) => rule.id);
  const classes = ofKind(matches, "diff_class").flatMap(({ rule, certain }) => (certain ? rule : []));
  const unskipped = ofKind(matches, "required_check")
    .flatMap((match) => match.rule.checks.map((check) => ({ ...match, check })))
    .filter(({ rule, check }) => !classes.some((diffClass) => skips(diffClass, rule, check)));
  const required = [...groupBy(unskipped, ({ check }) => check.name).values()]
    .flatMap(applyPriorities)
    .map((match) => ({ ...match, satisfied: hasPassed(match.check, match.changed ?? []) }));
  const pending = required
    .filter(({ satisfied }) => !satisfied)
    .map((match) => ({ ...match, subject: `landing this diff without ${quoted(match.check.name)}` }));

  return {
    ...EMPTY_VERDICT,
    matches,
    objections: [...pending, ...verdictOf(matches.filter(({ rule }) => rule.kind !== "required_check")).objections],
    required: required.map(({ check, rule, satisfied }) => ({ check: check.name, rule, satisfied })),
    skippable: classes.flatMap((rule) =>
      rule.skipChecks
        .filter((name) => !required.some(({ check }) => isNameOf(check, name)))
        .map((check) => ({ check, rule })),
    ),
  };
}

export function evaluateWorkingDiff(context: EvalContext, diff: WorkingDiff): Verdict {
  const { git, moment, wasReported } = diff;
  const verdict = combine([evaluateWhole(context, diff), git ? evaluateGitChanges(context, git) : EMPTY_VERDICT]);
  if (moment !== "stop") return verdict;
  // Nobody can be asked at a stop. Such a rule has its say at the edit and at the commit.
  const isDue = ({ rule, changed = [] }: Match): boolean =>
    rule.kind === "required_check" || (rule.action !== "require_approval" && !wasReported?.(changed));
  return { ...verdict, objections: verdict.objections.filter(isDue) };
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
  return combine([
    ...commits,
    evaluateWorkingDiff(context, { changed, git: context.git, hasPassed: passedBy(context, ran) }),
  ]);
}
