// https://geminicli.com/docs/reference/policy-engine
import type { Region } from "../../src/backend/native/overlap.ts";
import type { Overrides } from "../../src/backend/native/overrides.ts";
import { type FileAccess, pathsOf } from "../../src/backend/native/paths.ts";
import { type Use, usesOf } from "../../src/backend/native/tools.ts";
import {
  type TranslatableRule,
  REFUSES_REWRITE,
  type Translation,
  untranslated,
} from "../../src/backend/native/translate.ts";
import { escapeRegExp } from "../../src/base/text.ts";

/** The keys of a `[[rule]]` that say what it matches. Gemini ignores a misspelt one, and the rule then matches all. */
export interface Matcher {
  readonly toolName: string | readonly string[];
  readonly mcpName?: string;
  readonly commandPrefix?: string | readonly string[];
  readonly commandRegex?: string;
  readonly argsPattern?: string;
}

export const SHELL_TOOL = "run_shell_command";
const FILE_TOOLS: Readonly<Record<FileAccess, readonly string[]>> = {
  read: ["read_file"],
  write: ["write_file", "replace"],
};

// Patterns are held against the arguments as JSON. Gemini drops one that has a repetition inside a repeated group.
const ANY_FOLDERS = '(?:[^"]*/|)';
const RELATIVE_FOLDERS = '(?:[^"/][^"]*/|)';
const HERE = "(?:\\./|)";
/** Gemini drops a pattern that compiles to more than 2,000 steps. */
const LONGEST_PATTERN = 1000;

function matcherFor(use: Use): Matcher {
  switch (use.kind) {
    case "command": {
      const text = use.words.join(" ");
      // The quote that ends the JSON string is the only anchor there is.
      return {
        toolName: SHELL_TOOL,
        ...(use.closed ? { commandRegex: `${escapeRegExp(text)}"` } : { commandPrefix: text }),
      };
    }
    case "shell":
      return { toolName: SHELL_TOOL };
    case "fetch":
      return { toolName: "web_fetch" };
    case "named":
      return { toolName: use.name };
    case "mcp":
      return { toolName: use.tool ?? "*", mcpName: use.server };
  }
}

function segmentPattern(segment: string): string {
  return escapeRegExp(segment).replaceAll("\\*", '[^"/]*').replaceAll("\\?", '[^"/]');
}

function pathPattern({ segments, mayBeFolder }: Region, leadingFolders: string): string {
  const pieces = segments.map((segment, place) => {
    const isLast = place === segments.length - 1;
    if (segment !== "**") return segmentPattern(segment) + (isLast ? "" : "/");
    if (isLast) return place === 0 ? '[^"/][^"]*' : '[^"]*';
    return place === 0 ? leadingFolders : ANY_FOLDERS;
  });
  return pieces.join("") + (mayBeFolder ? '(?:/[^"]*|)' : "");
}

/** We do not know where the project lies, so an absolute path is told only by its last name. */
function spellPath(region: Region, access: FileAccess): Translation<Matcher> {
  const { base, segments } = region;
  if (base !== "project") return untranslated("Gemini's file tools stay inside the project");
  const [first, name = "**", ...more] = segments;
  const isNameAlone = first === "**" && name !== "**" && more.length === 0;
  const byName = isNameAlone ? [pathPattern({ ...region, mayBeFolder: false }, ANY_FOLDERS)] : [];
  const relative = `${first === "**" ? "" : HERE}${pathPattern(region, RELATIVE_FOLDERS)}`;
  const forms = isNameAlone && !region.mayBeFolder ? byName : [...byName, relative];
  const argsPattern = forms.map((form) => `"file_path":"${form}"`).join("|");
  if (/["\\\p{C}]/u.test(segments.join("")) || argsPattern.length > LONGEST_PATTERN) {
    return untranslated("a native rule cannot spell this path");
  }
  const gap = "a native rule sees only the file tools, and knows an absolute path only by its last name";
  return { natives: [{ toolName: FILE_TOOLS[access], argsPattern }], gap };
}

export function matchersOf(rule: TranslatableRule, overrides: Overrides): Translation<Matcher> {
  if (rule.kind === "protected_path") return pathsOf(rule, overrides, spellPath);
  const { natives, gap } = usesOf(rule, overrides);
  return { natives: natives.map(matcherFor), gap, excess: rule.action === "rewrite" ? REFUSES_REWRITE : undefined };
}
