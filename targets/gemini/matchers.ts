// https://geminicli.com/docs/reference/policy-engine
import type { GlobAlternative } from "../../src/backend/native/overlap.ts";
import type { Overrides } from "../../src/backend/native/overrides.ts";
import { type FileAccess, pathsOf } from "../../src/backend/native/paths.ts";
import { type ToolMatcher, toolMatchersOf } from "../../src/backend/native/tools.ts";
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

// Gemini matches patterns against the arguments as JSON, and drops one that has a repetition inside a repeated group.
const ANY_FOLDERS = '(?:[^"]*/|)';
const RELATIVE_FOLDERS = '(?:[^"/][^"]*/|)';
const HERE = "(?:\\./|)";
/** Gemini drops a pattern that compiles to more than 2,000 steps. */
const MAX_PATTERN_LENGTH = 1000;

function matcherFor(use: ToolMatcher): Matcher {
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

function pathPattern({ segments, mayBeFolder }: GlobAlternative, leadingFolders: string): string {
  const pieces = segments.map((segment, place) => {
    const isLast = place === segments.length - 1;
    if (segment !== "**") return segmentPattern(segment) + (isLast ? "" : "/");
    if (isLast) return place === 0 ? '[^"/][^"]*' : '[^"]*';
    return place === 0 ? leadingFolders : ANY_FOLDERS;
  });
  return pieces.join("") + (mayBeFolder ? '(?:/[^"]*|)' : "");
}

/** The project's location is unknown here, so an absolute path can be matched only by its last segment. */
function spellPath(alternative: GlobAlternative, access: FileAccess): Translation<Matcher> {
  const { base, segments } = alternative;
  if (base !== "project") return untranslated("Gemini's file tools stay inside the project");
  const [first, name = "**", ...more] = segments;
  const isNameAlone = first === "**" && name !== "**" && more.length === 0;
  const byName = isNameAlone ? [pathPattern({ ...alternative, mayBeFolder: false }, ANY_FOLDERS)] : [];
  const relative = `${first === "**" ? "" : HERE}${pathPattern(alternative, RELATIVE_FOLDERS)}`;
  const forms = isNameAlone && !alternative.mayBeFolder ? byName : [...byName, relative];
  const argsPattern = forms.map((form) => `"file_path":"${form}"`).join("|");
  if (/["\\\p{C}]/u.test(segments.join("")) || argsPattern.length > MAX_PATTERN_LENGTH) {
    return untranslated("a native rule cannot spell this path");
  }
  const gap = "a native rule sees only the file tools, and knows an absolute path only by its last name";
  return { nativeRules: [{ toolName: FILE_TOOLS[access], argsPattern }], gap };
}

export function matchersOf(rule: TranslatableRule, overrides: Overrides): Translation<Matcher> {
  if (rule.kind === "protected_path") return pathsOf(rule, overrides, spellPath);
  const { nativeRules, gap, stricter } = toolMatchersOf(rule, overrides);
  return {
    nativeRules: nativeRules.map(matcherFor),
    gap,
    stricter: rule.action === "rewrite" ? REFUSES_REWRITE : stricter,
  };
}
