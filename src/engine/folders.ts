// A folder stands for the protected files in it, whether it is deleted, cleaned, copied, packed, moved or searched.
import { append } from "../base/collections.ts";
import { joinPath, pathWithin, segmentsOf } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { PathEffect } from "../ir/effect.ts";
import { BUILTIN } from "../ir/layer.ts";
import type { Rule } from "../ir/rule.ts";
import { baseFolder } from "../ir/system.ts";
import { examplePath, fixedPart } from "../patterns/glob.ts";
import { pathRulesBelow, visitProtectedFiles } from "./protected-files.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { DOING, evaluatePlace } from "./single-path.ts";
import { combine, type Match, narrowed, uncertain, type Verdict } from "./verdict.ts";

/** So many files show that a rule objects, and are enough to advise on. */
const FILES_PER_RULE = 5;
/** What it costs to judge a file, in the steps of a walk. */
const STEPS_PER_FILE = 20;

/** The verdict on a file in the folder. To move it is no concern of a rule that covers it at both ends. */
function evaluateFile(
  context: EvalContext,
  { access, path, selection }: PathEffect,
  file: string,
  subject: string,
): Verdict {
  const evaluateIn = (folder: string): Verdict =>
    evaluatePlace(context, access, context.resolvedPath(joinPath(folder, file)), subject);
  const verdict = evaluateIn(path);
  if (selection?.counterpart === undefined) return verdict;
  // A file of the policy binds only where it is.
  const kept = evaluateIn(selection.counterpart).objections.filter(({ rule }) => rule.layer !== BUILTIN);
  return narrowed(verdict, ({ rule }) => !kept.some((match) => match.rule === rule));
}

/** A pattern that is anchored in a folder which goes away counts whether or not a file is there now. */
function judgeAnchored(context: EvalContext, effect: PathEffect): Verdict[] {
  const { access, path, selection } = effect;
  if (access !== "write" || selection?.takes || selection?.source) return [];
  const place = context.resolvedPath(path);
  const subject = `${DOING[access]} ${quoted(shownPath(place))} and all that is in it`;
  const fold = (text: string): string => (place.ignoresCase ? text.toLowerCase() : text).normalize("NFC");
  const globs = pathRulesBelow(context, path, [access]).flatMap(({ paths }) => paths);
  return globs.flatMap(({ base, paths }) =>
    paths.flatMap((pattern) => {
      const absolute = (segments: readonly string[]): string =>
        joinPath(baseFolder(context.system, base), segments.join("/"));
      const anchor = fixedPart(pattern);
      if (anchor.length === 0 || pathWithin(fold(path), fold(absolute(anchor))) === undefined) return [];
      const file = segmentsOf(absolute(examplePath(pattern)))
        .slice(segmentsOf(path).length)
        .join("/");
      return evaluateFile(context, effect, file, subject);
    }),
  );
}

function judgeFound(context: EvalContext, effect: PathEffect): Verdict {
  const { access, path, selection = {} } = effect;
  const shown = (file: string): string => quoted(shownPath(context.resolvedPath(joinPath(path, file))));
  const verdicts: Verdict[] = [];
  const filesOf = new Map<Rule, string[]>();
  const isShown = (rule: Rule): boolean => (filesOf.get(rule)?.length ?? 0) >= FILES_PER_RULE;

  const isComplete = visitProtectedFiles(
    context,
    { ...selection, folder: path, accesses: [access] },
    (file, rulesOfFile) => {
      const rules = rulesOfFile().filter((rule) => !isShown(rule));
      if (rules.length === 0) return true;
      context.walkBudget.steps -= STEPS_PER_FILE;
      const judged = evaluateFile(context, effect, file, `${DOING[access]} ${shown(file)}, which is in ${shown("")}`);
      const verdict = narrowed(judged, ({ rule }) => rules.includes(rule));
      const isTaken = verdict.objections.length > 0 && (!selection.takes || selection.takes(file));
      if (isTaken === false) return true;
      verdicts.push(isTaken ? verdict : uncertain(verdict));
      for (const { rule } of verdict.objections) append(filesOf, rule, file);
      return !rules.some((rule) => rule.action === "block" && isShown(rule));
    },
  );

  const whole = combine(verdicts);
  const advised = (match: Match): Match => ({ ...match, advice: selection.advice?.(filesOf.get(match.rule) ?? []) });
  const unresolved = isComplete ? [] : [`${shown("")} holds more files than can be looked at`];
  return { ...whole, objections: whole.objections.map(advised), unresolved };
}

/** The verdict on what lies below the effect's path. */
export function evaluateContents(context: EvalContext, effect: PathEffect): Verdict {
  return combine([judgeFound(context, effect), ...judgeAnchored(context, effect)]);
}
