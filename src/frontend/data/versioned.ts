import type { ValidateFunction } from "ajv";
import { isRecord } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { compareVersions } from "../../base/text.ts";
import { invalidSyntax, newerFormat, versionTooOld } from "../../diagnostics/catalogue/files.ts";
import { type Checked, type Diagnostic, failed, startOf } from "../../diagnostics/diagnostic.ts";
import { findMergeMarkers } from "../../diagnostics/unreadable.ts";
import { SCHEMA_VERSION } from "../../ir/document.ts";
import type { Located } from "./located.ts";
import { checkSchema } from "./schema.ts";

/** Reads a generated JSON file. Errors point at its start, since nobody edits it by hand. */
function readJson({ path, text }: SourceFile): Checked<Located | undefined> {
  try {
    return { value: { value: JSON.parse(text), spanOf: () => startOf(path) }, diagnostics: [] };
  } catch {
    const error = { language: "JSON", problem: "it is not as it was written", hint: "restore it from git" };
    return failed(invalidSyntax(error, startOf(path)));
  }
}

/** Parses a file that we store, and refuses one from a later release. */
export function readVersioned<Data extends Located>(
  file: SourceFile,
  parse: (file: SourceFile) => Checked<Data | undefined>,
): Checked<Data | undefined> {
  const parsed = parse(file);
  if (!parsed.value) {
    const markers = findMergeMarkers(file);
    return markers ? failed(markers) : parsed;
  }
  const { value, spanOf } = parsed.value;
  const found = isRecord(value) ? value.schema_version : undefined;
  return typeof found === "number" && found > SCHEMA_VERSION
    ? failed(newerFormat({ found, known: SCHEMA_VERSION }, spanOf(["schema_version"])))
    : parsed;
}

/** Reads a file that we store, and returns the part of it that is valid. */
export function readStored<T>(
  file: SourceFile,
  validate: ValidateFunction,
  parse: (file: SourceFile) => Checked<Located | undefined> = readJson,
): Checked<Located<Partial<T>>> {
  const { value, diagnostics } = readVersioned(file, parse);
  return value
    ? checkSchema<T>(validate, value)
    : { value: { value: {}, spanOf: () => startOf(file.path) }, diagnostics };
}

/** The first `min_version`, of the file or of one of its `layers`, that is later than this program. */
export function unmetVersion({ value, spanOf }: Located): Diagnostic | undefined {
  const layers = isRecord(value) && Array.isArray(value.layers) ? value.layers : [];
  const places = [{ data: value, at: [] }, ...layers.map((data: unknown, index) => ({ data, at: ["layers", index] }))];
  return places.flatMap(({ data, at }) => {
    const needed = isRecord(data) && typeof data.min_version === "string" ? data.min_version : "";
    const isUnmet = /^\d/.test(needed) && compareVersions(needed, VERSION) > 0;
    return isUnmet ? versionTooOld({ needed, found: VERSION }, spanOf([...at, "min_version"])) : [];
  })[0];
}
