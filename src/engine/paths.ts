import { unique } from "../base/collections.ts";
import { baseName, folderName, isOnDrive, joinPath, pathWithin, withDrive } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import { type PathEffect, UNKNOWN_PART } from "../ir/effect.ts";
import { GERUNDS } from "../kinds/protected-path/rule.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { evaluateContents } from "./folders.ts";
import { hasWrittenRules } from "./index-keys.ts";
import { evaluateSinglePath } from "./single-path.ts";
import { evaluatePartlyKnown } from "./unknown-paths.ts";
import { combine, EMPTY_VERDICT, narrowed, uncertain, type Verdict } from "./verdict.ts";
import { evaluateEdit } from "./written.ts";

/** The path as written, with its drive, and with its links resolved. To delete a link leaves its target alone. */
function formsOf({ system }: EvalContext, { path, deletes, recursive }: PathEffect): string[] {
  const native = isOnDrive(system.home) ? withDrive(path) : path;
  const real =
    deletes && !recursive
      ? joinPath(system.resolveLinks(folderName(native) || "/"), baseName(native))
      : system.resolveLinks(native);
  return unique([path, native, real]);
}

function evaluateOwnPath(context: EvalContext, effect: PathEffect): Verdict {
  const { access, path, selection } = effect;
  const location = context.resolvedPath(path);
  const verdict = evaluateSinglePath(context, effect, location, `${GERUNDS[access]} ${quoted(shownPath(location))}`);
  if (verdict.matches.length === 0 || !selection?.isUnnamed) return verdict;
  const isTaken = context.system.namesIn(path) === undefined && (!selection.takes || selection.takes(""));
  if (isTaken === false) return EMPTY_VERDICT;
  return isTaken ? verdict : uncertain(verdict);
}

function evaluateForm(context: EvalContext, effect: PathEffect): Verdict {
  const own = evaluateOwnPath(context, effect);
  if (effect.recursive) return combine([own, evaluateContents(context, effect)]);
  return (effect.content ?? effect.edit) && hasWrittenRules(context)
    ? combine([own, evaluateEdit(context, effect)])
    : own;
}

/** Evaluates the path under each name that a linked pattern gives it, for that pattern's rule alone. */
function evaluateThroughLinks(context: EvalContext, effect: PathEffect, real: string): Verdict[] {
  return context.linkedPatterns().flatMap(({ rule, named, target }) => {
    const evaluateAs = (changes: Partial<PathEffect>): Verdict =>
      narrowed(evaluateForm(context, { ...effect, ...changes }), (match) => match.rule === rule);
    const below = pathWithin(target, real);
    if (below !== undefined) return evaluateAs({ path: joinPath(named, below) });
    const relative = effect.recursive && !effect.selection?.source ? pathWithin(real, target) : undefined;
    if (relative === undefined) return [];
    const takes = (file: string): boolean | undefined =>
      !effect.selection?.takes || effect.selection.takes(joinPath(relative, file));
    return evaluateAs({ path: named, selection: { takes, isUnnamed: true } });
  });
}

function evaluateKnown(context: EvalContext, effect: PathEffect): Verdict {
  const forms = formsOf(context, effect);
  return combine([
    ...forms.map((path) => evaluateForm(context, { ...effect, path })),
    ...evaluateThroughLinks(context, effect, forms.at(-1) ?? effect.path),
  ]);
}

export function evaluatePath(context: EvalContext, effect: PathEffect): Verdict {
  if (!effect.path.includes(UNKNOWN_PART)) return evaluateKnown(context, effect);
  const example = { ...effect, isExample: true };
  return evaluatePartlyKnown(context, effect, (path) => evaluateKnown(context, { ...example, path }));
}
