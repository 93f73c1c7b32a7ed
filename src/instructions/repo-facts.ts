// Facts about the repository that help to interpret the names in an instruction file.
import { isRecord, memoised, unique } from "../base/collections.ts";
import { folderName } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { RepoFacts } from "../ir/instructions.ts";

function packageScripts(manifest: string): string[] {
  try {
    const parsed: unknown = JSON.parse(manifest);
    return isRecord(parsed) && isRecord(parsed.scripts) ? Object.keys(parsed.scripts) : [];
  } catch {
    return [];
  }
}

function recipeNames(text: string): string[] {
  return unique(Array.from(text.matchAll(/^@?([a-z][\w-]*)(?: [^:\n]{0,200})?:(?!=)/gim), ([, name = ""]) => name));
}

const SCRIPT_FILES = { "package.json": packageScripts, Makefile: recipeNames, justfile: recipeNames };

const within = (folder: string, name: string): string => (folder === "" ? name : `${folder}/${name}`);

/** The names of the package scripts, Make targets and Just recipes of one folder, by the file that defines them. */
export function scriptsIn(files: ProjectFiles, folder: string): { file: string; names: string[] }[] {
  return Object.entries(SCRIPT_FILES)
    .map(([name, namesIn]) => ({ file: within(folder, name), namesIn }))
    .map(({ file, namesIn }) => ({ file, names: namesIn(files.read(file)?.text ?? "") }))
    .filter(({ names }) => names.length > 0);
}

export function repoFactsOf(files: ProjectFiles): RepoFacts {
  const scriptsAt = memoised((folder: string): ReadonlySet<string> => {
    const manifest = files.read(within(folder, "package.json"));
    return manifest || folder === "" ? new Set(packageScripts(manifest?.text ?? "")) : scriptsAt(folderName(folder));
  });
  return { hasPath: (path) => files.has(path), hasScript: (folder, name) => scriptsAt(folder).has(name) };
}
