import { unique } from "../base/collections.ts";
import { isOnDrive, joinPath, pathWithin, withDrive } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import { type PathEffect, UNKNOWN_PART } from "../ir/effect.ts";
import { evaluateContents } from "./folders.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { DOING, evaluatePlace } from "./single-path.ts";
import { evaluatePartlyKnown } from "./unknown-paths.ts";
import { combine, narrowed, EMPTY_VERDICT, uncertain, type Verdict } from "./verdict.ts";

/** The path as it is written, and the other ways to write the same place. */
function formsOf({ system }: EvalContext, path: string): string[] {
  const native = isOnDrive(system.home) ? withDrive(path) : path;
  return unique([path, native, system.resolveLinks(native)]);
}

function judgeItself(context: EvalContext, { access, path, selection }: PathEffect): Verdict {
  const place = context.resolvedPath(path);
  const verdict = evaluatePlace(context, access, place, `${DOING[access]} ${quoted(shownPath(place))}`);
  if (verdict.matches.length === 0 || !selection?.isUnnamed) return verdict;
  const isTaken = context.system.namesIn(path) === undefined && (!selection.takes || selection.takes(""));
  if (isTaken === false) return EMPTY_VERDICT;
  return isTaken ? verdict : uncertain(verdict);
}

function evaluateForm(context: EvalContext, effect: PathEffect): Verdict {
  const own = judgeItself(context, effect);
  return effect.recursive ? combine([own, evaluateContents(context, effect)]) : own;
}

/** Judges the path by the names that a pattern gives it through a link, for that pattern's rule alone. */
function judgeThroughPatternLinks(context: EvalContext, effect: PathEffect, real: string): Verdict[] {
  return context.linkedPatterns().flatMap(({ rule, named, target }) => {
    const judgeAs = (changes: Partial<PathEffect>): Verdict =>
      narrowed(evaluateForm(context, { ...effect, ...changes }), (match) => match.rule === rule);
    const below = pathWithin(target, real);
    if (below !== undefined) return judgeAs({ path: joinPath(named, below) });
    const way = effect.recursive && !effect.selection?.source ? pathWithin(real, target) : undefined;
    if (way === undefined) return [];
    const takes = (file: string): boolean | undefined =>
      !effect.selection?.takes || effect.selection.takes(joinPath(way, file));
    return judgeAs({ path: named, selection: { takes, isUnnamed: true } });
  });
}

function evaluateKnown(context: EvalContext, effect: PathEffect): Verdict {
  const forms = formsOf(context, effect.path);
  return combine([
    ...forms.map((path) => evaluateForm(context, { ...effect, path })),
    ...judgeThroughPatternLinks(context, effect, forms.at(-1) ?? effect.path),
  ]);
}

export function evaluatePath(context: EvalContext, effect: PathEffect): Verdict {
  return effect.path.includes(UNKNOWN_PART)
    ? evaluatePartlyKnown(context, effect, (path) => evaluateKnown(context, { ...effect, path }))
    : evaluateKnown(context, effect);
}
