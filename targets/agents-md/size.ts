import { maxBy } from "../../src/base/collections.ts";
import { segmentsOf } from "../../src/base/paths.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { instructionsTooLong } from "../../src/diagnostics/catalogue/outputs.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { AGENTS_FILE } from "../../src/ir/files.ts";
import { PROJECT } from "../../src/ir/layer.ts";
import type { Policy } from "../../src/ir/policy.ts";
import { matchesProjectPath } from "../../src/patterns/glob.ts";
import { parseGlob } from "../../src/patterns/parse-glob.ts";

/**
 * The default of Codex's `project_doc_max_bytes`: the total for the AGENTS.md files from the root to where it starts.
 */
const CODEX_MAX_BYTES = 32 * 1024;

/** No agent is expected to start in a folder that the project excludes. */
function nestedFiles(files: ProjectFiles, { layers }: Policy): string[] {
  const exclude = (layers.find(({ name }) => name === PROJECT)?.settings.exclude ?? []).flatMap((text) => {
    const glob = parseGlob(text, { folder: "" });
    return glob.error ? [] : glob.value;
  });
  return files.list().filter((path) => path.endsWith(`/${AGENTS_FILE}`) && !matchesProjectPath(exclude, path));
}

export function tooLongForCodex(files: ProjectFiles, policy: Policy): Diagnostic[] {
  const bytesOf = (path: string): number => new TextEncoder().encode(files.read(path)?.text).length;
  const filesReadAt = (path: string): { files: string[]; bytes: number } => {
    const segments = segmentsOf(path);
    const chain = segments.map((_, depth) => [...segments.slice(0, depth), AGENTS_FILE].join("/"));
    const present = chain.filter((each) => files.has(each));
    return { files: present, bytes: present.reduce((sum, each) => sum + bytesOf(each), 0) };
  };
  const nested = bytesOf(AGENTS_FILE) > CODEX_MAX_BYTES ? [] : nestedFiles(files, policy);
  const longest = maxBy([AGENTS_FILE, ...nested].map(filesReadAt), ({ bytes }) => bytes);
  if (!longest || longest.bytes <= CODEX_MAX_BYTES) return [];
  return [instructionsTooLong(longest, startOf(longest.files.at(-1) ?? AGENTS_FILE))];
}
