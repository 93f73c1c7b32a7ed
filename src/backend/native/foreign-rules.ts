// Translates the parts of hosts' own permission entries into our patterns, for `policy import`.
import { listOf } from "../../base/collections.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import type { Access } from "../../ir/rule.ts";
import type { ForeignEntry, ImportResult } from "../host-setup.ts";
import { parseSettings } from "./settings-file.ts";

export type ImportedAction = "block" | "require_approval";

const PLAIN_WORD = /^[\p{L}\p{N}_@%+=:,./~-]+$/u;
const WILDCARD_WORD = /^[\p{L}\p{N}_@%+=:,./~*-]+$/u;

/** One literal word of a command pattern. */
export function literalWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  return word.includes("'") ? JSON.stringify(word) : `'${word}'`;
}

/**
 * The command pattern for text in which `*` matches anything, spaces included. Undefined if the text has shell syntax,
 * or a `*` that would have to span operands. A flag matches anywhere in our patterns, so a `*` before one is dropped.
 */
export function commandPattern(text: string): string | undefined {
  const words = text.trim().split(/\s+/);
  if (!words.every((word) => WILDCARD_WORD.test(word))) return undefined;
  if (words.length > 1 && words[0]?.startsWith("*")) return undefined;
  const kept = words.filter((word, at) => word !== "*" || at === 0 || !/^(?:-|$)/.test(words[at + 1] ?? ""));
  if (kept.slice(1).includes("*") || /^\*./.test(kept[0] ?? "")) return undefined;
  return kept.join(" ") + (text.includes("*") ? "" : " $");
}

export function commandRule(text: string, action: ImportedAction): ImportResult {
  const command = commandPattern(text);
  return command ? { command, action } : "a command pattern cannot have shell syntax, or a `*` for several operands";
}

/** `glob` is in gitignore's syntax, which ours shares but for brackets, braces and negation. */
export function pathRule(glob: string, access: readonly Access[], action: ImportedAction): ImportResult {
  if (/^!|(?<!\\)\[|[{}]/.test(glob)) return "a path pattern has no negation, character class or literal brace";
  // Hosts match `NAME/**` at any depth, as we do `NAME/`.
  const paths = glob
    .replace(/^\.\//, "")
    .replace(/^([^/~]+)\/\*\*$/, "$1/")
    .replace(/\\(.)/g, "$1");
  return { paths, access, action };
}

export function domainRule(domain: string, action: ImportedAction): ImportResult {
  const condition = `input.host ${domain.includes("*") ? "glob" : "=="} ${JSON.stringify(domain.toLowerCase())}`;
  return { capability: "net.fetch", condition: domain === "*" ? undefined : condition, action };
}

export function textsIn(value: unknown): string[] {
  return listOf(value).filter((each) => typeof each === "string");
}

export function unreadableFile(file: string): ForeignEntry[] {
  return [{ file, entry: file, result: "the file cannot be parsed" }];
}

/** The entries that `read` finds in the text of a JSON settings file, if the project has that file. */
export function entriesInJson(
  files: ProjectFiles,
  file: string,
  read: (text: string) => Omit<ForeignEntry, "file">[],
): ForeignEntry[] {
  const saved = files.read(file);
  if (!saved || (!saved.error && saved.text.trim() === "")) return [];
  if (saved.error || !parseSettings(saved).value) return unreadableFile(file);
  return read(saved.text).map((each) => ({ file, ...each }));
}
