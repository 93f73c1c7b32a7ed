import { sortedBy, unique } from "../base/collections.ts";
import { baseName, folderName, pathWithin, segmentsOf } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { Checked, Diagnostic } from "../diagnostics/diagnostic.ts";
import { PACKS_FOLDER, POLICY_FILE } from "../ir/files.ts";
import type { Pin } from "../ir/pin.ts";
import type { Glob } from "../ir/patterns.ts";
import { matchesProjectPath } from "../patterns/glob.ts";
import { parseGlob } from "../patterns/parse-glob.ts";
import type { LayerEntry } from "./layers/declarations.ts";
import { fieldParser } from "./lower-rule.ts";

export interface PolicyPath {
  readonly path: string;
  readonly role: "folder" | "skill" | "pack";
}

export interface InstructionPath {
  readonly path: string;
  /** The folder that it governs. */
  readonly folder: string;
}

export interface Discovered {
  /** Every POLICY.md but the one at the root. */
  readonly policies: readonly PolicyPath[];
  readonly instructions: readonly InstructionPath[];
}

// A file in a host's own folder governs the folder above that.
const INSTRUCTION_FILE =
  /(?:^|\/)(?:(?:\.(?:agents|claude|codex|gemini)\/)?(?:AGENTS|CLAUDE|GEMINI)\.md|\.github\/copilot-instructions\.md|\.cursor\/rules\/.+\.mdc)$/;

/** The folder that an instruction file governs. One that no host knows by name governs the project. */
export function governedFolder(path: string): string {
  return path.slice(0, INSTRUCTION_FILE.exec(path)?.index ?? 0);
}

function roleOf(path: string, files: ProjectFiles, packFolders: readonly string[]): PolicyPath["role"] {
  if (packFolders.some((folder) => pathWithin(folder, path) !== undefined)) return "pack";
  return files.has(`${folderName(path)}/SKILL.md`) ? "skill" : "folder";
}

/** Tests every file of a repository, so it turns most away by a quick search for the text between the wildcards. */
function matcherOf(globs: readonly Glob[]): (path: string) => boolean {
  const literals = globs
    .flatMap(({ paths }) => paths)
    .map(({ segments }) => segments.flatMap((segment) => segment.match(/[^*?]+/g) ?? []));
  return (path) => {
    const normal = path.normalize("NFC");
    return (
      literals.some((pieces) => pieces.every((piece) => normal.includes(piece))) && matchesProjectPath(globs, path)
    );
  };
}

/** Picks out the sources, as the project's `sources` and `exclude` direct. */
export function discover(
  files: ProjectFiles,
  project: LayerEntry | undefined,
  pins: readonly Pin[],
): Checked<Discovered> {
  const diagnostics: Diagnostic[] = [];
  const globs = (key: "sources" | "exclude"): Glob[] =>
    project
      ? fieldParser(project.layer.settings, project.spanOf, diagnostics)(key, "path pattern", (text) =>
          parseGlob(text.trim(), { folder: "" }),
        )
      : [];
  const [isSource, isExcluded] = [matcherOf(globs("sources")), matcherOf(globs("exclude"))];
  const isPolicy = (path: string): boolean => baseName(path) === POLICY_FILE;
  const isInstruction = (path: string): boolean =>
    project?.layer.settings.sources
      ? isSource(path)
      : (path.endsWith(".md") || path.endsWith(".mdc")) && (isPolicy(path) || INSTRUCTION_FILE.test(path));

  const own = files
    .list()
    .filter((path) => (path.endsWith(POLICY_FILE) && isPolicy(path)) || isInstruction(path))
    .filter((path) => !segmentsOf(path).includes("node_modules") && !isExcluded(path));
  // A pack counts though it is ignored or excluded: a waiver is the one way out of its rules.
  const packFolders = [PACKS_FOLDER, ...pins.map(({ path }) => path)];
  const throughLink = (path: string): string => (files.has(`${path}/${POLICY_FILE}`) ? `${path}/${POLICY_FILE}` : path);
  const packs = packFolders.flatMap((folder) => files.below(folder).map(throughLink)).filter(isPolicy);
  const sorted = sortedBy(unique([...own, ...packs]), (path) => path);
  const policies = sorted
    .filter((path) => isPolicy(path) && path !== POLICY_FILE)
    .map((path) => ({ path, role: roleOf(path, files, packFolders) }));
  const folders = new Set(policies.filter(({ role }) => role === "folder").map(({ path }) => path));
  const instructions = sorted
    .filter(isInstruction)
    .map((path) => ({ path, folder: folders.has(path) ? folderName(path) : governedFolder(path) }));
  return { value: { policies, instructions }, diagnostics };
}
