// The scripts of package.json, as npm, pnpm, Yarn and Bun run them.
import { isRecord, unique } from "../../../base/collections.ts";
import { folderName, joinPath, pathWithin, resolvePath, segmentsOf } from "../../../base/paths.ts";
import { nameMatcher } from "../../../programs/name-pattern.ts";
import type { TaskStep } from "../../../programs/program.ts";
import { quoteWord } from "../../quote.ts";
import { findUpward, type Task, type TaskFiles } from "./task.ts";

const MANIFEST = "package.json";
const STEPS_PER_FOLDER = 1000;

function parseManifest(text: string | undefined): Record<string, unknown> {
  try {
    const manifest: unknown = JSON.parse(text?.trimStart() ?? "{}");
    return isRecord(manifest) ? manifest : {};
  } catch {
    return {};
  }
}

export function packageScriptsIn(text: string | undefined): Map<string, string> {
  const { scripts } = parseManifest(text);
  const entries = Object.entries(isRecord(scripts) ? scripts : {});
  return new Map(entries.flatMap(([name, script]) => (typeof script === "string" ? [[name, script]] : [])));
}

/** The globs of a workspace's packages, if `folder` is its root. */
function workspaceGlobs(folder: string, files: TaskFiles): string[] {
  const list = /^packages:(.*(?:\r?\n[ \t#-].*|\r?\n(?=\r?\n))*)/m.exec(
    files.read(joinPath(folder, "pnpm-workspace.yaml")) ?? "",
  );
  if (list) return list[1]?.replace(/#.*/g, "").match(/[\w.*!@][^\s'",\]]*/g) ?? [];
  const { workspaces } = parseManifest(files.read(joinPath(folder, MANIFEST)));
  const globs = isRecord(workspaces) ? workspaces.packages : workspaces;
  return Array.isArray(globs) ? globs.map(String) : [];
}

/** `**` is followed for two levels. */
function foldersMatching(root: string, glob: string, files: TaskFiles): string[] {
  const step = (folders: readonly string[], segment: string): string[] =>
    folders.flatMap((folder) => {
      files.spend(STEPS_PER_FOLDER);
      const names = files.namesIn(folder)?.filter(nameMatcher(segment)) ?? [];
      return names.filter((name) => name !== "node_modules").map((name) => joinPath(folder, name));
    });
  return unique([glob, glob.replace("**", "*/*")]).flatMap((each) => segmentsOf(each).reduce(step, [root]));
}

/** The manifests of the workspace's packages that a filter selects, by name or by path. */
function selectedManifests(cwd: string, filters: readonly string[], files: TaskFiles): string[] {
  let root = cwd;
  while (root !== "" && workspaceGlobs(root, files).length === 0) root = folderName(root);
  const folders = root === "" ? [] : workspaceGlobs(root, files).flatMap((glob) => foldersMatching(root, glob, files));
  const selects = (filter: string, folder: string): boolean => {
    const pattern = filter.replace(/^(?:!|\.{3}\^?)|\^?\.{3}$|[{}]/g, "");
    const name = String(parseManifest(files.read(joinPath(folder, MANIFEST))).name);
    const path = resolvePath(cwd, pattern);
    const isNamed = [name, name.replace(/^@.*\//, "")].some(nameMatcher(pattern));
    return isNamed || nameMatcher(path)(folder) || pathWithin(path, folder) !== undefined;
  };
  const [excluding, including] = [true, false].map((is) => filters.filter((each) => each.startsWith("!") === is));
  return unique(folders)
    .filter((folder) => including?.length === 0 || including?.some((filter) => selects(filter, folder)))
    .filter((folder) => !excluding?.some((filter) => selects(filter, folder)))
    .map((folder) => joinPath(folder, MANIFEST));
}

function tasksIn(file: string, [wanted = "", ...args]: readonly string[], files: TaskFiles): Task[] {
  const manifest = files.read(file) ?? "";
  const scripts = packageScriptsIn(manifest);
  const taskOf = (name: string, more: readonly string[]): Task[] => {
    const text = scripts.get(name);
    if (text === undefined) return [];
    const number = manifest
      .slice(0, manifest.indexOf(`"${name}":`, manifest.indexOf('"scripts"')) + 1)
      .split("\n").length;
    const line = { text: [text, ...more.map((word) => quoteWord(word))].join(" "), number, sources: [{ file, text }] };
    return [{ file, cwd: folderName(file), lines: [line] }];
  };
  // `npm-run-all` takes a name with wildcards.
  const names = scripts.has(wanted) ? [wanted] : [...scripts.keys()].filter(nameMatcher(wanted));
  return names.flatMap((name) => [...taskOf(`pre${name}`, []), ...taskOf(name, args), ...taskOf(`post${name}`, [])]);
}

export function packageTasks({ words, workspaces }: TaskStep, cwd: string, files: TaskFiles): Task[] {
  const manifests = workspaces ? selectedManifests(cwd, workspaces, files) : [findUpward(cwd, [MANIFEST], files)];
  return manifests.flatMap((file) => (file === undefined ? [] : tasksIn(file, words, files)));
}
