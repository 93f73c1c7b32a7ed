import validate from "../../grammar/generated.schema.json?validator";
import { isRecord, listOf } from "../base/collections.ts";
import { type ProjectFiles, readableFile } from "../base/project-files.ts";
import type { SourceFile } from "../base/source.ts";
import type { Checked } from "../diagnostics/diagnostic.ts";
import { whyUnreadable } from "../diagnostics/unreadable.ts";
import { MANIFEST } from "../ir/files.ts";
import type { Owned } from "../ir/manifest.ts";
import { readStored } from "./data/versioned.ts";
import { readYaml } from "./data/yaml.ts";

/** Reads the list of the outputs that an earlier run generated. */
export function readManifest(files: ProjectFiles): Checked<readonly Owned[]> {
  const file = files.read(MANIFEST, Infinity);
  if (!file || file.error) return { value: [], diagnostics: file ? [whyUnreadable(file)] : [] };
  return parseManifest(file);
}

export function parseManifest(file: SourceFile): Checked<readonly Owned[]> {
  const { value, diagnostics } = readStored<{ outputs: readonly Owned[] }>(file, validate);
  return { value: value.value.outputs ?? [], diagnostics };
}

/** The `sources` of a stored list of candidates, less those that no longer exist. Empty means all files. */
export function sourcesOfCandidates(files: ProjectFiles, path: string): string[] {
  const file = readableFile(files, path);
  if (!file) return [];
  // Parse only the header: `sources` comes before the candidates.
  const end = file.text.search(/^candidates:/m);
  const list = readYaml({ path: file.path, text: end < 0 ? file.text : file.text.slice(0, end) }).value?.value;
  const sources = isRecord(list) ? listOf(list.sources) : [];
  return sources.filter((source) => typeof source === "string").filter((source) => files.has(source));
}
