import { isRecord, listOf } from "../../base/collections.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { readYaml } from "../data/yaml.ts";

/** The instruction files that a list of candidates was limited to, and that are still there. Empty for all. */
export function sourcesOfCandidates(files: ProjectFiles, path: string): string[] {
  const file = files.read(path);
  if (!file || file.error) return [];
  // The sources come first, and the candidates themselves are not needed.
  const end = file.text.search(/^candidates:/m);
  const list = readYaml({ path: file.path, text: end < 0 ? file.text : file.text.slice(0, end) }).value?.value;
  const sources = isRecord(list) ? listOf(list.sources) : [];
  return sources.filter((source) => typeof source === "string").filter((source) => files.has(source));
}
