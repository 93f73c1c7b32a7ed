// https://code.claude.com/docs/en/permissions
import type { Region } from "../../src/backend/native/overlap.ts";
import { type Overrides, regionsOf } from "../../src/backend/native/overrides.ts";
import { type FileAccess, pathsOf } from "../../src/backend/native/paths.ts";
import { type Use, usesOf } from "../../src/backend/native/tools.ts";
import { type TranslatableRule, type Translation, untranslated } from "../../src/backend/native/translate.ts";
import { joined } from "../../src/base/text.ts";
import type { GlobBase } from "../../src/ir/patterns.ts";
import type { PathRule } from "../../src/kinds/protected-path/rule.ts";

const ANCHORS: Readonly<Record<GlobBase, string>> = { project: "/", home: "~/", root: "//" };
/** `Edit` stands for every tool that writes. A rule for `Write` loads, and does nothing. */
const FILE_TOOLS: Readonly<Record<FileAccess, string>> = { read: "Read", write: "Edit" };
/** A control character, or white space that gitignore would drop. */
const UNSPELLABLE = /\p{C}|\s$/u;

function permissionFor(use: Use): string {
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

/** As in gitignore, whatever a pattern matches is covered with all that lies below it. */
function coversMore({ segments, mayBeFolder }: Region): boolean {
  return !mayBeFolder && segments.at(-1) !== "**";
}

function spellPath(region: Region, access: FileAccess): Translation<string> {
  const { base, segments } = region;
  const path = segments.join("/").replace(/[()[\]]/g, "\\$&");
  if (UNSPELLABLE.test(path)) return untranslated("a native rule cannot spell this path");
  if (coversMore(region) && /^[*?]+$/.test(segments.at(-1) ?? "") && segments.at(-2) !== "**") {
    return untranslated("a native rule would cover the subfolders too");
  }
  return { natives: [`${FILE_TOOLS[access]}(${ANCHORS[base]}${path})`] };
}

function excessOf({ paths, access, action }: PathRule): string {
  const ways = ["ignores case"];
  if (regionsOf(paths).some(coversMore)) ways.push("covers what is in a folder of a matching name");
  if (action === "block" && access.includes("read") && !access.includes("write"))
    ways.push("bans writing with reading");
  return `a native rule ${joined(ways)}`;
}

export function permissionsOf(rule: TranslatableRule, overrides: Overrides): Translation<string> {
  if (rule.kind === "protected_path") return { ...pathsOf(rule, overrides, spellPath), excess: excessOf(rule) };
  if (rule.action === "rewrite")
    return untranslated("a native rule could refuse the command, but not name its replacement");
  const { natives, gap } = usesOf(rule, overrides);
  return { natives: natives.map(permissionFor), gap };
}
