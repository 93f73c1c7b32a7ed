import { isRecord } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { invalidSyntax, newerFormat } from "../../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../../diagnostics/diagnostic.ts";
import { SCHEMA_VERSION } from "../../ir/document.ts";
import type { Located } from "./located.ts";
import { findMergeMarkers } from "./merge-markers.ts";

/** For a file that no person writes, so that the place of a fault matters little. */
export function readJson({ path, text }: SourceFile): Checked<Located | undefined> {
  try {
    return { value: { value: JSON.parse(text), spanOf: () => startOf(path) }, diagnostics: [] };
  } catch {
    const fault = { language: "JSON", problem: "it is not as it was written", hint: "restore it from git" };
    return { value: undefined, diagnostics: [invalidSyntax(fault, startOf(path))] };
  }
}

/** Reads a file that we store, and refuses one from a later release. */
export function readVersioned<Data extends Located>(
  file: SourceFile,
  parse: (file: SourceFile) => Checked<Data | undefined>,
): Checked<Data | undefined> {
  const parsed = parse(file);
  if (!parsed.value) {
    const markers = findMergeMarkers(file);
    return markers ? { value: undefined, diagnostics: [markers] } : parsed;
  }
  const { value, spanOf } = parsed.value;
  const found = isRecord(value) ? value.schema_version : undefined;
  return typeof found === "number" && found > SCHEMA_VERSION
    ? { value: undefined, diagnostics: [newerFormat({ found, known: SCHEMA_VERSION }, spanOf(["schema_version"]))] }
    : parsed;
}
