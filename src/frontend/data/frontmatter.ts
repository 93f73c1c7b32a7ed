import { baseName } from "../../base/paths.ts";
import type { SourceFile, Span } from "../../base/source.ts";
import { blanked, linesOf, linesOutsideFences } from "../../base/text.ts";
import { misplacedFrontmatter } from "../../diagnostics/catalogue/files.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import { findBlock } from "../../ir/agents-block.ts";
import { POLICY_FILE } from "../../ir/files.ts";

export interface Frontmatter {
  /** The range of the YAML between the two lines of dashes. Empty if there is no frontmatter. */
  readonly start: number;
  readonly end: number;
  readonly bodyStart: number;
}

const NONE: Frontmatter = { start: 0, end: 0, bodyStart: 0 };

/** Lines that state a rule or a restriction of ours. */
const BANS = [
  /^\s*(?:blocked_commands|disabled_tools|ask_permission|per_day_usd|per_conversation_usd) *[:=]/,
  /^\s*bypass *[:=] *false/,
  /^\s*(?:rules *: *\[ *|- +)(?:\{ *)?id: /,
];

/** Lines that state one of our settings, and that do not occur in prose. */
const SETTINGS = [
  ...BANS,
  /^\s*(?:check_commands|hooks_required|waive_secrets) *[:=]/,
  // These keys are also English words, so the value must look like a setting too.
  /^\s*(?:rules|tests|budget|bypass|targets|hooks|waive|sources|exclude) *[:=] *(?:$|[[{#]|true|false)/,
  /^\s*unresolved *[:=] *"?(?:block|deny|require_approval|warn|allow)\b/,
  /^\s*(?:\[\[rules\]\]|\{? *"rules" *:)/,
];

export function findFrontmatter(text: string): Frontmatter | "unclosed" {
  const start = /^\s*---[ \t\u00A0]*(?:\n|$)/.exec(text)?.[0].length;
  if (start === undefined) return NONE;
  const close = /^(?:---|\.\.\.)[ \t\u00A0]*$/m.exec(text.slice(start));
  return close ? { start, end: start + close.index, bodyStart: start + close.index + close[0].length } : "unclosed";
}

/** The first line in a range that reads like one of our settings. */
export function findSetting(
  { path, text }: SourceFile,
  start: number,
  end: number,
  inFencesToo: boolean,
  patterns: readonly RegExp[] = SETTINGS,
): Span | undefined {
  const line = (inFencesToo ? linesOf : linesOutsideFences)(text.slice(start, end)).find((each) =>
    patterns.some((setting) => setting.test(each.text)),
  );
  return line && { file: path, start: start + line.start, end: start + line.end };
}

/** The first line of a file's frontmatter that states a rule or a restriction of ours. */
export function findBanInFrontmatter(file: SourceFile): Span | undefined {
  const found = findFrontmatter(file.text);
  return found === "unclosed" ? undefined : findSetting(file, found.start, found.end, true, BANS);
}

/** Splits a POLICY.md. Settings outside the frontmatter are an error, since they would be read as prose. */
export function splitFrontmatter(file: SourceFile): Checked<Frontmatter> {
  const found = findFrontmatter(file.text);
  if (found === "unclosed") {
    const start = file.text.indexOf("---");
    return {
      value: NONE,
      diagnostics: [misplacedFrontmatter({ problem: "unclosed" }, { file: file.path, start, end: start + 3 })],
    };
  }
  const misplaced = findSetting(file, found.bodyStart, file.text.length, found === NONE);
  return { value: found, diagnostics: misplaced ? [misplacedFrontmatter({ problem: "late" }, misplaced)] : [] };
}

/** Blanks out what is not an instruction: our generated block, and the frontmatter of a POLICY.md. */
export function proseOf({ path, text }: SourceFile): SourceFile {
  const block = findBlock(text);
  const frontmatter = baseName(path) === POLICY_FILE ? findFrontmatter(text) : "unclosed";
  const outsideBlock = block.state === "found" ? blanked(text, block.start, block.end) : text;
  return { path, text: frontmatter === "unclosed" ? outsideBlock : blanked(outsideBlock, 0, frontmatter.bodyStart) };
}
