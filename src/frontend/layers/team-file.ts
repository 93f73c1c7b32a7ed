import { parse, TomlError } from "smol-toml";
import validate from "../../../grammar/team.schema.json?validator";
import { LIMITS } from "../../base/limits.ts";
import type { SourceFile } from "../../base/source.ts";
import { escapeRegExp } from "../../base/words.ts";
import { unknownKey } from "../../diagnostics/catalogue/declarations.ts";
import { invalidSyntax } from "../../diagnostics/catalogue/files.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import { TEAM } from "../../ir/layer.ts";
import type { SpanOf } from "../data/located.ts";
import { findMergeMarkers } from "../data/merge-markers.ts";
import { checkSchema } from "../data/schema.ts";
import { type Declarations, settingsIn, together } from "./declarations.ts";

/** The TOML parser keeps no positions, so a key is looked for in the text, after the keys above it. */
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

function syntaxError({ path, text }: SourceFile, { message, line, column }: TomlError): Diagnostic {
  const start = text.split("\n", line - 1).reduce((offset, each) => offset + each.length + 1, column - 1);
  const problem = message.replace(/^Invalid TOML document: |\n[^]*/g, "");
  return invalidSyntax({ language: "TOML", problem }, { file: path, start, end: start + 1 });
}

function parseToml(file: SourceFile): Checked<Record<string, unknown>> {
  try {
    return { value: parse(file.text, { maxDepth: LIMITS.nesting }), diagnostics: [] };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { value: {}, diagnostics: [findMergeMarkers(file) ?? syntaxError(file, error)] };
  }
}

/** Reads the `[policy]` table of akili-code.toml. The other tables belong to other tools. */
export function readTeamFile(file: SourceFile): Checked<Declarations> {
  const toml = parseToml(file);
  if (toml.value.policy === undefined) {
    const slips = Object.keys(toml.value).filter((key) => /^polic(?:y|ies)$/i.test(key));
    const misspelt = slips.map((key) => unknownKey({ key, known: ["policy"] }, keySpans(file, key)([])));
    return { value: together([]), diagnostics: [...toml.diagnostics, ...misspelt] };
  }
  const spanOf = keySpans(file, "policy");
  const { value, diagnostics } = checkSchema<Record<string, unknown>>(validate, { value: toml.value.policy, spanOf });
  const layer = { name: TEAM, file: file.path, settings: settingsIn(value.value, false) };
  return { value: { layers: [{ layer, spanOf }], rules: [], tests: [] }, diagnostics };
}
