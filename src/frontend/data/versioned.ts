import { isRecord } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { newerFormat } from "../../diagnostics/catalogue/files.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import { SCHEMA_VERSION } from "../../ir/document.ts";
import { findMergeMarkers } from "./merge-markers.ts";
import { readYaml, type Yaml } from "./yaml.ts";

/** Reads a file that we store, in YAML or its subset JSON, and refuses one from a later release. */
export function readVersioned(file: SourceFile): Checked<Yaml | undefined> {
  const yaml = readYaml(file);
  if (!yaml.value) {
    const markers = findMergeMarkers(file);
    return markers ? { value: undefined, diagnostics: [markers] } : yaml;
  }
  const { value, spanOf } = yaml.value;
  const found = isRecord(value) ? value.schema_version : undefined;
  return typeof found === "number" && found > SCHEMA_VERSION
    ? { value: undefined, diagnostics: [newerFormat({ found, known: SCHEMA_VERSION }, spanOf(["schema_version"]))] }
    : yaml;
}
