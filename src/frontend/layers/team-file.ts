import { parse, TomlError } from "smol-toml";
import validate from "../../../grammar/team.schema.json?validator";
import { isRecord } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import type { SourceFile } from "../../base/source.ts";
import { isTypoOf } from "../../base/suggest.ts";
import { escapeRegExp } from "../../base/text.ts";
import { invalidSyntax, limitExceeded, misplacedBan } from "../../diagnostics/catalogue/files.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import { TEAM } from "../../ir/layer.ts";
import type { SpanOf } from "../data/located.ts";
import { findMergeMarkers } from "../../diagnostics/unreadable.ts";
import { checkSchema } from "../data/schema.ts";
import { unmetVersion } from "../data/versioned.ts";
import { type Declarations, settingsIn, together } from "./declarations.ts";

/** Finds spans by searching the text for each key of a path in turn, since the TOML parser keeps no positions. */
function keySpans({ path, text }: SourceFile, table: string): SpanOf {
  return (steps) => {
    let span = { file: path, start: 0, end: 0 };
    for (const key of [table, ...steps].map(String).filter((step) => !/^\d+$/.test(step))) {
      const found = new RegExp(`^((?:[^#\\n]*?[\\s.[{,])??["']?)${escapeRegExp(key)}["']?\\s*[=.\\]]`, "m").exec(
        text.slice(span.end),
      );
      const start = span.end + (found?.index ?? 0) + (found?.[1]?.length ?? 0);
      if (found) span = { file: path, start, end: start + key.length };
    }
    return span;
  };
}

/** The parser says only "invalid value", so the hint is chosen from the text at the error. */
const HINTS = [
  [/^[“”‘’]/, "write straight quotes"],
  [/^\u00A0/, "there is a no-break space here; type an ordinary one"],
  [/^(?:True|False|TRUE|FALSE|yes|no)\b/, "write `true` or `false`"],
] as const;

const TEAM_SETTINGS = ["disabled_tools", "blocked_commands", "ask_permission", "bypass", "unresolved", "min_version"];

/** The parser limits the depth of brackets, but not that of a dotted key. */
const TOO_MANY_DOTS = new RegExp(String.raw`^[ \t[]*(?:[\w-]+\.){${LIMITS.nesting}}`, "m");

function tooDeep({ path }: SourceFile, start: number): Diagnostic {
  return limitExceeded({ limit: "nesting" }, { file: path, start, end: start + 1 });
}

function syntaxError(file: SourceFile, { message, line, column }: TomlError): Diagnostic {
  const { path, text } = file;
  const start = text.split("\n", line - 1).reduce((offset, each) => offset + each.length + 1, column - 1);
  if (message.includes("excessively nested")) return tooDeep(file, start);
  const problem = message.replace(/^Invalid TOML document: |\n[^]*/g, "");
  const hint = HINTS.find(([sign]) => sign.test(text.slice(start, start + 5)))?.[1];
  return invalidSyntax({ language: "TOML", problem, hint }, { file: path, start, end: start + 1 });
}

function parseToml(file: SourceFile): Checked<Record<string, unknown>> {
  const dotted = file.text.search(TOO_MANY_DOTS);
  if (dotted >= 0) return { value: {}, diagnostics: [tooDeep(file, dotted)] };
  try {
    return { value: parse(file.text, { maxDepth: LIMITS.nesting, integersAsBigInt: "asNeeded" }), diagnostics: [] };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { value: {}, diagnostics: [findMergeMarkers(file) ?? syntaxError(file, error)] };
  }
}

/** Keys that are ours in any table. `disabled_tools` is not one, since Codex and other tools have it too. */
const OURS_ALONE = ["blocked_commands", "ask_permission", "per_day_usd", "per_conversation_usd"];

/** The paths of our keys that are outside `[policy]`. */
function misplacedKeys(table: Record<string, unknown>, above: readonly string[] = []): string[][] {
  const name = above.at(-1);
  const isMeantForUs = name === undefined || /^polic(?:y|ies)$/i.test(name) || isTypoOf(name, "policy");
  return Object.entries(table).flatMap(([key, value]) => {
    if (name === undefined && key === "policy") return [];
    const isOurs = OURS_ALONE.includes(key) || (isMeantForUs && TEAM_SETTINGS.includes(key));
    if (isOurs) return [[...above, key]];
    return isRecord(value) ? misplacedKeys(value, [...above, key]) : [];
  });
}

/** Reads the `[policy]` table of akili-code.toml. The other tables belong to other tools. */
export function readTeamFile(file: SourceFile): Checked<Declarations> {
  const toml = parseToml(file);
  const misplaced = misplacedKeys(toml.value).map(([first = "", ...rest]) =>
    misplacedBan({ belongsIn: "the `[policy]` table" }, keySpans(file, first)(rest)),
  );
  if (toml.value.policy === undefined) return { value: together([]), diagnostics: [...toml.diagnostics, ...misplaced] };
  const located = { value: toml.value.policy, spanOf: keySpans(file, "policy") };
  const tooOld = unmetVersion(located);
  if (tooOld) return { value: together([]), diagnostics: [tooOld] };
  const { value, diagnostics } = checkSchema<Record<string, unknown>>(validate, located);
  const layer = { name: TEAM, file: file.path, settings: settingsIn(value.value, TEAM) };
  return {
    value: { layers: [{ layer, spanOf: located.spanOf }], rules: [], tests: [] },
    diagnostics: [...diagnostics, ...misplaced],
  };
}
