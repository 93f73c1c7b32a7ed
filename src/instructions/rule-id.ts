import { nameOfConstruct } from "../../grammar/sentence/lexicon/constructs.ts";
import { listOf, maxBy } from "../base/collections.ts";
import { parseCommandPattern, parseRewrite } from "../frontend/command-pattern.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";
import { parseGlob } from "../patterns/parse-glob.ts";
import type { RuleDraft } from "./rules/extraction.ts";

const MAX_ID_LENGTH = 48;

/** The name of the construct that a regex is for, or else the regex's longest run of words. */
function nameOfRegex(regex: string): string {
  return (
    nameOfConstruct(regex) ??
    maxBy(regex.replace(/\\.|\(\?\w*[:)]/g, "|").match(/[a-z][\w -]*/gi) ?? [], ({ length }) => length) ??
    regex
  );
}

/** Replaces, in a rule's summary, the regex of a known construct with the construct's name. */
export function withNamedPatterns(summary: string): string {
  return summary.replace(/(?<=a match of )`([^`]+)`/g, (text, regex: string) => {
    const name = nameOfConstruct(regex);
    return name === undefined ? text : `the "${name}" pattern`;
  });
}

function wordsOfId(draft: RuleDraft): string {
  const first = (field: RuleDraft["command"]): string => listOf(field)[0] ?? "";
  const branches = draft.condition?.includes("branch") ? (draft.condition.match(/"[^"]*"/g) ?? []).join(" ") : "";
  const prefix = draft.action === "warn" ? "avoid" : draft.action === "require_approval" ? "ask" : "no";
  const text = first(draft.forbid ?? draft.forbid_import) || nameOfRegex(first(draft.forbid_regex));
  if (draft.also_change)
    return `update ${first(draft.also_change)} ${first(draft.when_changed).replace(/^(?=.*\w)/, "with ")}`;
  if (draft.conventional) return `conventional ${listOf(draft.text_of).join(" ")}`;
  if (draft.text_of)
    return text
      ? `${prefix} ${text} in ${first(draft.text_of)}`
      : `${first(draft.text_of)} ${first(draft.require_regex).startsWith("^.{") ? "length" : "format"}`;
  if (text) return `${prefix} ${draft.forbid_import ? "import" : ""} ${text}`;
  if (draft.checks) return `run ${first(draft.checks)}`;
  if (draft.skip_checks) return `skip ${first(draft.skip_checks)}`;
  if (draft.paths) return `${draft.access ? `${prefix} ${first(draft.access)}` : "protect"} ${first(draft.paths)}`;
  // Leave a program's other spellings out of the id: `pip|pip3` gives `no-pip`.
  const subject = first(draft.command ?? draft.executables ?? draft.capability).replace(/^([a-z]+)(?:\|\1\d)+/, "$1");
  if (draft.action === "rewrite") return `use ${draft.rewrite_to} not ${subject}`;
  return `${prefix} ${subject.replace("!", "without ")} ${branches}`;
}

/** A readable id, made from the rule alone. */
export function idOf(draft: RuleDraft): string {
  const words =
    wordsOfId(draft)
      .toLowerCase()
      .normalize("NFC")
      .match(/[\p{L}\d]+/gu) ?? [];
  const id = words.join("-");
  return id.length <= MAX_ID_LENGTH ? id : id.slice(0, MAX_ID_LENGTH + 1).replace(/-[^-]*$/, "");
}

/** Whether all of a draft's patterns parse. Text in backticks can be anything. */
function lowers(draft: RuleDraft): boolean {
  const { paths, command, except, when_changed, when_all_changed, rewrite_to } = draft;
  const globs = [paths, command ? [] : except, when_changed, when_all_changed, draft.in, draft.also_change].flatMap(
    listOf,
  );
  const commands = [command, command && except].flatMap(listOf);
  const texts = [...globs, ...commands, ...[rewrite_to, draft.checks, draft.skip_checks, draft.forbid].flatMap(listOf)];
  return (
    !texts.some((text) => /[\p{Cc}\p{Cs}]/u.test(text)) &&
    globs.every((glob) => !parseGlob(glob, { folder: "" }).error) &&
    commands.every((pattern) => !parseCommandPattern(pattern).error) &&
    (rewrite_to === undefined || !parseRewrite(rewrite_to).error)
  );
}

/** Gives a draft its id, unless it would not lower. */
export function specOfDraft(draft: RuleDraft): RuleSpec | undefined {
  return lowers(draft) ? { id: idOf(draft), ...draft } : undefined;
}
