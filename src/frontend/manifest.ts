import validate from "../../grammar/generated.schema.json?validator";
import type { ProjectFiles } from "../base/project-files.ts";
import type { SourceFile } from "../base/source.ts";
import type { Checked } from "../diagnostics/diagnostic.ts";
import { whyUnreadable } from "../diagnostics/unreadable.ts";
import { MANIFEST } from "../ir/files.ts";
import type { Owned } from "../ir/manifest.ts";
import { checkSchema } from "./data/schema.ts";
import { readJson, readVersioned } from "./data/versioned.ts";

/** What an earlier run generated. */
export function readManifest(files: ProjectFiles): Checked<readonly Owned[]> {
  const file = files.read(MANIFEST, Infinity);
  if (!file || file.error) return { value: [], diagnostics: file ? [whyUnreadable(file)] : [] };
  return parseManifest(file);
}

export function parseManifest(file: SourceFile): Checked<readonly Owned[]> {
  const json = readVersioned(file, readJson);
  if (!json.value) return { value: [], diagnostics: json.diagnostics };
  const { value, diagnostics } = checkSchema<{ outputs: readonly Owned[] }>(validate, json.value);
  return { value: value.value.outputs ?? [], diagnostics };
}
