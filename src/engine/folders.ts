// A folder stands for the protected files in it, whether it is deleted, cleaned, copied, packed, moved or searched.
import { append } from "../base/collections.ts";
import { joinPath, pathWithin, segmentsOf } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { PathEffect } from "../ir/effect.ts";
import { BUILTIN } from "../ir/layer.ts";
import type { Rule } from "../ir/rule.ts";
import { baseFolder } from "../ir/system.ts";
import { GERUNDS } from "../kinds/protected-path/rule.ts";
import { examplePath, fixedPart } from "../patterns/glob.ts";
import { isScratchFolder } from "../programs/deletion.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { pathRulesBelow, visitProtectedFiles } from "./protected-files.ts";
import { evaluateSinglePath } from "./single-path.ts";
import { combine, type Match, narrowed, uncertain, type Verdict } from "./verdict.ts";

/** The walk stops reporting a rule after this many files, which are enough for the advice. */
const FILES_PER_RULE = 5;
/** The cost of evaluating one file, in walk steps. */
const STEPS_PER_FILE = 20;

/** A copy of the whole project into a scratch folder changes no policy that is in force. */
function isScratchCopy({ system }: EvalContext, source: string, destination: string): boolean {
  return source === system.root && isScratchFolder(system, destination);
}

/** Nor does a copy of it into a new folder outside it. */
function isNewCopy({ system }: EvalContext, source: string, destination: string): boolean {
  return source === system.root && pathWithin(source, destination) === undefined && !system.namesIn(destination);
}

/** The verdict on one file of the folder. A rule does not object to a move if it covers the file at both ends. */
function evaluateFile(context: EvalContext, effect: PathEffect, file: string, subject: string): Verdict {
  const { path, selection } = effect;
  const evaluateIn = (folder: string): Verdict =>
    evaluateSinglePath(context, effect, context.resolvedPath(joinPath(folder, file)), subject);
  const verdict = evaluateIn(path);
  if (selection?.source !== undefined && selection.counterpart === undefined) {
    const { source } = selection;
    const copiesPolicy = (): boolean => evaluateIn(source).objections.some(({ rule }) => rule.layer === BUILTIN);
    if (isScratchCopy(context, source, path) || (isNewCopy(context, source, path) && copiesPolicy()))
      return narrowed(verdict, ({ rule }) => rule.layer !== BUILTIN);
  }
  if (selection?.counterpart === undefined) return verdict;
  // Built-in rules still object, since a policy file takes effect only at its own path.
  const kept = evaluateIn(selection.counterpart).objections.filter(({ rule }) => rule.layer !== BUILTIN);
  return narrowed(verdict, ({ rule }) => !kept.some((match) => match.rule === rule));
}

/** Deleting a folder matches each pattern that is anchored in it, whether or not such a file exists now. */
function evaluateAnchored(context: EvalContext, effect: PathEffect): Verdict[] {
  const { access, path, selection } = effect;
  if (access !== "write" || selection?.takes || selection?.source) return [];
  const location = context.resolvedPath(path);
  const subject = `${GERUNDS[access]} ${quoted(shownPath(location))} and all that is in it`;
  const fold = (text: string): string => (location.ignoresCase ? text.toLowerCase() : text).normalize("NFC");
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
      return evaluateFile(context, { ...effect, change: "none" }, file, subject);
    }),
  );
}

function evaluateFound(context: EvalContext, effect: PathEffect): Verdict {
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
      const evaluated = evaluateFile(
        context,
        effect,
        file,
        `${GERUNDS[access]} ${shown(file)}, which is in ${shown("")}`,
      );
      const verdict = narrowed(evaluated, ({ rule }) => rules.includes(rule));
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
  return combine([evaluateFound(context, effect), ...evaluateAnchored(context, effect)]);
}
