// https://code.claude.com/docs/en/permissions
import type { GlobAlternative } from "../../src/backend/native/overlap.ts";
import { type Overrides, alternativesOf } from "../../src/backend/native/overrides.ts";
import { type FileAccess, pathsOf } from "../../src/backend/native/paths.ts";
import { type ToolMatcher, toolMatchersOf } from "../../src/backend/native/tools.ts";
import { type TranslatableRule, type Translation, untranslated } from "../../src/backend/native/translate.ts";
import { joined } from "../../src/base/text.ts";
import type { GlobBase } from "../../src/ir/patterns.ts";
import type { PathRule } from "../../src/kinds/protected-path/rule.ts";

const ANCHORS: Readonly<Record<GlobBase, string>> = { project: "/", home: "~/", root: "//" };
/** An `Edit` rule covers every tool that writes. A `Write` rule loads, but has no effect. */
const FILE_TOOLS: Readonly<Record<FileAccess, string>> = { read: "Read", write: "Edit" };
/** A control character, or white space that gitignore would drop. */
const UNSPELLABLE = /\p{C}|\s$/u;

function permissionFor(use: ToolMatcher): string {
  switch (use.kind) {
    case "command":
      // A `*` before a flag would reach into quoted text, and stop `git commit -m "drop --no-verify"`.
      return `Bash(${use.words.join(" ")}${use.closed ? "" : " *"})`;
    case "shell":
      return "Bash";
    case "fetch":
      return "WebFetch";
    case "named":
      return use.name;
    case "mcp":
      return `mcp__${use.server}__${use.tool ?? "*"}`;
  }
}

/** Whether the native pattern matches more than ours: as in gitignore, it also covers everything below a match. */
function coversMore({ segments, mayBeFolder }: GlobAlternative): boolean {
  return !mayBeFolder && segments.at(-1) !== "**";
}

function spellPath(alternative: GlobAlternative, access: FileAccess): Translation<string> {
  const { base, segments } = alternative;
  const path = segments.join("/").replace(/[()[\]]/g, "\\$&");
  if (UNSPELLABLE.test(path)) return untranslated("a native rule cannot spell this path");
  if (coversMore(alternative) && /^[*?]+$/.test(segments.at(-1) ?? "") && segments.at(-2) !== "**") {
    return untranslated("a native rule would cover the subfolders too");
  }
  return { nativeRules: [`${FILE_TOOLS[access]}(${ANCHORS[base]}${path})`] };
}

function howStricter({ paths, access, action }: PathRule): string {
  const ways = ["ignores case"];
  if (alternativesOf(paths).some(coversMore)) ways.push("covers what is in a folder of a matching name");
  if (action === "block" && access.includes("read") && !access.includes("write"))
    ways.push("bans writing with reading");
  return `a native rule ${joined(ways)}`;
}

export function permissionsOf(rule: TranslatableRule, overrides: Overrides): Translation<string> {
  if (rule.kind === "protected_path") return { ...pathsOf(rule, overrides, spellPath), stricter: howStricter(rule) };
  if (rule.action === "rewrite")
    return untranslated("a native rule could refuse the command, but not name its replacement");
  const { nativeRules, ...limits } = toolMatchersOf(rule, overrides);
  return { nativeRules: nativeRules.map(permissionFor), ...limits };
}
