// A check that is run in a subfolder tests that folder, and not the whole project. Paths are relative to the project.
import { memoised } from "../base/collections.ts";
import { folderName, joinPath, pathWithin, resolvePath } from "../base/paths.ts";
import { listedWords } from "../base/text.ts";
import type { CommandEffect } from "../ir/effect.ts";
import type { Invocation } from "../ir/invocation.ts";
import type { Check } from "../kinds/required-check/rule.ts";
import { readCommand } from "../programs/read-invocation.ts";
import type { EvalContext } from "./context.ts";

const PACKAGE_MANAGERS = "npm pnpm yarn bun";

/** For each group of programs, the files that mark a folder in which they can be run. */
const MANIFESTS: Readonly<Record<string, string>> = {
  [`${PACKAGE_MANAGERS} npx vitest jest eslint tsc`]: "package.json",
  "pytest python python3 uv poetry ruff mypy": "pyproject.toml setup.py setup.cfg pytest.ini tox.ini requirements.txt",
  cargo: "Cargo.toml",
  go: "go.mod",
  make: "Makefile makefile GNUmakefile",
  just: "justfile Justfile",
  mvn: "pom.xml",
  gradle: "build.gradle build.gradle.kts",
};

/** These use the nearest manifest above the folder in which they start. */
const SEARCH_UPWARD = `${PACKAGE_MANAGERS} cargo just`;

const WORKSPACE_FLAGS = new Map([
  ["cargo", ["--workspace", "--all"]],
  ["pnpm", ["--recursive", "--workspace-root"]],
]);

function manifestsOf(program: string): readonly string[] {
  return listedWords(Object.entries(MANIFESTS).find(([names]) => listedWords(names).includes(program))?.[1] ?? "");
}

function nearestFolder(start: string, passes: (folder: string) => boolean): string | undefined {
  if (passes(start)) return start;
  return start === "" ? undefined : nearestFolder(folderName(start), passes);
}

function hasManifest({ system }: EvalContext, program: string, folder: string): boolean {
  const names = system.namesIn(joinPath(system.root, folder));
  return manifestsOf(program).some((manifest) => names?.includes(manifest));
}

/** Whether the command can be run in the folder. A package manager also needs its script there. */
function canRunIn(context: EvalContext, { program, operands }: Invocation, folder: string): boolean {
  if (!hasManifest(context, program, folder)) return false;
  if (!listedWords(PACKAGE_MANAGERS).includes(program)) return true;
  const { system } = context;
  const script = operands.find(({ spellings }) => !spellings.includes("run"))?.spellings[0];
  return system.readText(joinPath(joinPath(system.root, folder), "package.json"))?.includes(`"${script}"`) === true;
}

function coversWorkspace({ system }: EvalContext, { invocation, cwd }: CommandEffect): boolean {
  const flags = WORKSPACE_FLAGS.get(invocation.program);
  return (
    invocation.flags.some(({ spellings }) => spellings.some((spelling) => flags?.includes(spelling))) ||
    invocation.operands.some(({ spellings: [typed = ""] }) => resolvePath(cwd, typed) === system.root)
  );
}

/** The folder that a run of a check tests. It is empty for the whole project. */
export function testedFolder(context: EvalContext, command: CommandEffect): string {
  const folder = context.resolvedPath(command.cwd).project?.join("/") ?? "";
  const { program } = command.invocation;
  if (folder === "" || coversWorkspace(context, command)) return "";
  if (!listedWords(SEARCH_UPWARD).includes(program)) return folder;
  return nearestFolder(folder, (each) => hasManifest(context, program, each)) ?? folder;
}

/**
 * Returns a test of whether a run in a folder counts for a changed path. It does if the path is in that folder, or if
 * the check can be run in none of the path's own folders. A check that names its own folder, as `make -C web test` does,
 * counts for every path.
 */
export function coverageOf(context: EvalContext, { commands }: Check): (folder: string, path: string) => boolean {
  const parsed = commands.map(({ text }) => readCommand(listedWords(text)));
  const namesFolder = parsed.some(({ roleWords }) => roleWords.some(({ role }) => role === "cd"));
  const canRun = memoised((folder: string) => parsed.some(({ invocation }) => canRunIn(context, invocation, folder)));
  return (folder, path) =>
    folder === "" ||
    namesFolder ||
    pathWithin(folder, path) !== undefined ||
    nearestFolder(folderName(path), canRun) === undefined;
}
