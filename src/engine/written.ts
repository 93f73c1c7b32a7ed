// Evaluates what is written: the text of an edit, a message, and the changes that git reports.
import { groupBy } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { baseName, folderName, joinPath, segmentsOf } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { CommandEffect, PathEffect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { Rule } from "../ir/rule.ts";
import type { ChangeKind, GitChanges, Replacement, Revision, WrittenMessage } from "../ir/written.ts";
import { contentRulesFor } from "../kinds/content/match.ts";
import { MESSAGE_NAMES } from "../kinds/message/rule.ts";
import { GERUNDS, isChangeKind } from "../kinds/protected-path/rule.ts";
import { nameMatcher } from "../programs/name-pattern.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { hasWrittenRules, messageKey } from "./index-keys.ts";
import { matchRules } from "./matchers.ts";
import { combine, EMPTY_VERDICT, type Match, narrowed, type Verdict, verdictOf } from "./verdict.ts";

/** A rule's matches in one file are reported up to this many lines. */
const MAX_LINES = 20;

/** The text as it is read from git: with no byte order mark, and with `\n` for each line end. */
const normalised = (text: string): string => text.slice(Number(text.startsWith("\uFEFF"))).replaceAll("\r\n", "\n");

/** The text after the replacements. Undefined if one finds nothing, as where a host matches loosely. */
function replaced(before: string, replacements: readonly Replacement[]): string | undefined {
  let text = before === "" || before.endsWith("\n") ? before : `${before}\n`;
  let cursor = 0;
  for (const { all, ...pair } of replacements) {
    const [old, fresh] = [normalised(pair.old), normalised(pair.new)];
    // The hunks of a patch are in order, and two of them may have the same old text.
    const at = old === "" ? text.length : text.indexOf(old, text.includes(old, cursor) ? cursor : 0);
    const parts = all && old !== "" ? text.split(old) : [text.slice(0, at), text.slice(at + old.length)];
    if (at < 0 || text.length + parts.length * fresh.length > 4 * LIMITS.judgedFileBytes) return undefined;
    [text, cursor] = [parts.join(fresh), at + fresh.length];
  }
  return text;
}

function revisionOf({ system }: EvalContext, { path, content, edit }: PathEffect): Revision {
  const written = content?.();
  const { replacements, from = path } = edit?.() ?? { replacements: [{ old: "", new: written?.text ?? "" }] };
  const before = normalised(system.readText(from) ?? "");
  const text =
    written?.appends === false
      ? normalised(written.text)
      : before === UNKNOWN
        ? undefined
        : replaced(before, replacements);
  if (text === undefined) {
    const side = (key: "old" | "new"): string => normalised(replacements.map((each) => each[key]).join("\n"));
    return { text: side("new"), earlier: [() => side("old")], isFragment: true };
  }
  if (text.length > LIMITS.judgedFileBytes) return { text: "", earlier: [], problem: "too large" };
  // A line that the file had when the run began is not new when it is put back.
  return { text, earlier: [() => before, () => normalised(system.originalText(system.resolveLinks(from)) ?? "")] };
}

/** Priorities are applied line by line, so an `allow` for one line does not cover another. */
function evaluateText(context: EvalContext, path: string, revision: () => Revision, written?: string): Verdict {
  const location = context.resolvedPath(path);
  const found = matchRules(context, { kind: "text", location, revision, written });
  const placed = found.map((match) => ({ ...match, path, changed: [shownPath(location)] }));
  const verdict = combine([...groupBy(placed, ({ at }) => at?.line).values()].map(verdictOf));
  const first = (matches: readonly Match[]): Match[] =>
    [...groupBy(matches, ({ rule }) => rule).values()].flatMap((own) =>
      own.toSorted((a, b) => (a.at?.line ?? 0) - (b.at?.line ?? 0)).slice(0, MAX_LINES),
    );
  return { ...verdict, matches: first(verdict.matches), objections: first(verdict.objections) };
}

/** Whether one of a content rule's patterns spells out a file or folder of this name, as `dist/` and `.env*` do. */
function spellsOut(rule: Rule, name: string): boolean {
  const segments = rule.kind === "content" ? rule.in.flatMap(({ text }) => segmentsOf(text)) : [];
  return segments.some((segment) => !segment.startsWith("*") && nameMatcher(segment)(name));
}

/** No commit holds a file that git ignores, so an edit of one is judged only by a rule that names what is ignored. */
export function evaluateEditedText(
  context: EvalContext,
  path: string,
  revision: () => Revision,
  written?: string,
): Verdict {
  const verdict = evaluateText(context, path, revision, written);
  if (verdict.matches.length === 0) return verdict;
  const real = context.system.resolveLinks(path);
  const ignored = context.system.gitStatus(folderName(real)).wouldIgnore(real);
  return ignored === undefined ? verdict : narrowed(verdict, ({ rule }) => spellsOut(rule, baseName(ignored)));
}

/** The verdict of the content rules on a write whose text is known. */
export function evaluateEdit(context: EvalContext, effect: PathEffect): Verdict {
  const written = effect.content?.().text;
  return written === UNKNOWN
    ? EMPTY_VERDICT
    : evaluateEditedText(context, effect.path, () => revisionOf(context, effect), written);
}

export function evaluateMessage(context: EvalContext, message: WrittenMessage, command?: CommandEffect): Verdict {
  const isMerge = (): boolean =>
    message.of === "commit" && command !== undefined && context.system.isMerging(command.cwd);
  const description = `this ${MESSAGE_NAMES[message.of]}`;
  return verdictOf(matchRules(context, { kind: "message", ...message, command, isMerge, description }));
}

function evaluateCommits(context: EvalContext, git: GitChanges): Verdict[] {
  const commits = context.ruleIndex.rulesAt(messageKey("commit")).length > 0 ? (git.commits?.() ?? []) : [];
  return commits.map(({ id, message: text, isMerge }) => {
    const description = `the message of commit ${quoted(id)}`;
    return verdictOf(matchRules(context, { kind: "message", of: "commit", text, isMerge: () => isMerge, description }));
  });
}

function evaluateBranchName(context: EvalContext, git: GitChanges): Verdict {
  const hasRules = context.ruleIndex.rulesAt(messageKey("branch")).length > 0;
  const text = hasRules ? context.system.branch(context.system.root) : undefined;
  if (text === undefined || !git.isTopicBranch?.(text)) return EMPTY_VERDICT;
  const description = `the name of the branch ${quoted(text)}`;
  return verdictOf(matchRules(context, { kind: "message", of: "branch", text, isMerge: () => false, description }));
}

/** Only `create`, `modify` and `delete` object here. A `write` rule takes part for the sake of its priority. */
function evaluateChange(context: EvalContext, git: GitChanges, file: string): Verdict {
  const path = joinPath(context.system.root, file);
  const location = context.resolvedPath(path);
  const change = (): ChangeKind | undefined => git.changeOf(file);
  const [input, description] = [{ path: file, outside_project: false }, `${GERUNDS.write} ${quoted(file)}`];
  const matches = matchRules(context, {
    kind: "file",
    access: "write",
    change,
    location,
    uses: [],
    input,
    description,
  });
  return narrowed(
    verdictOf(matches.map((match) => ({ ...match, path, changed: [file] }))),
    ({ rule }) =>
      rule.kind === "protected_path" && rule.access.some((access) => isChangeKind(access) && access === change()),
  );
}

/** The verdict on each file and each commit of a diff from git. */
export function evaluateGitChanges(context: EvalContext, git: GitChanges): Verdict {
  const absolute = (file: string): string => joinPath(context.system.root, file);
  const files = hasWrittenRules(context) ? git.paths : [];
  const covered = files.filter((file) => contentRulesFor(context, context.resolvedPath(absolute(file))).length > 0);
  const revisions = covered.length > 0 ? [...git.revisionsOf(covered)] : [];
  return combine([
    ...files.map((file) => evaluateChange(context, git, file)),
    ...revisions.map(([file, revision]) => evaluateText(context, absolute(file), () => revision)),
    ...evaluateCommits(context, git),
    evaluateBranchName(context, git),
  ]);
}
