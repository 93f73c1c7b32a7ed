// Finds a project's policy files and instruction files.
import { HOST_INFO } from "../../targets/host-info.ts";
import { once, sortedBy, unique } from "../base/collections.ts";
import { baseName, folderName, pathWithin, resolvePath, segmentsOf } from "../base/paths.ts";
import { type ProjectFiles, readableFile } from "../base/project-files.ts";
import type { SourceFile } from "../base/source.ts";
import { linesOfProse } from "../base/text.ts";
import { misplacedBan, unlistedInstructions } from "../diagnostics/catalogue/files.ts";
import type { Checked, Diagnostic } from "../diagnostics/diagnostic.ts";
import { PACKS_FOLDER, POLICY_DOCUMENT, POLICY_FILE, TEAM_FILE } from "../ir/files.ts";
import type { Glob } from "../ir/patterns.ts";
import type { Pin } from "../ir/pin.ts";
import { pathMatcher } from "../patterns/glob.ts";
import { parseGlob } from "../patterns/parse-glob.ts";
import { findBanInFrontmatter, proseOf } from "./data/frontmatter.ts";
import type { LayerEntry } from "./layers/declarations.ts";
import { isForeignPolicy } from "./layers/policy-file.ts";
import { readTeamFile } from "./layers/team-file.ts";
import { fieldParser } from "./rule-fields.ts";

/** Matches an import. Code spans and comments are matched too, so that they are skipped. */
const IMPORT = /(`+)[^`]*\1|<!--.{0,2000}?-->|(?<![^\s(*_])@((?:[^\s`()\\]|\\ )+)/g;

/** Files that can hold instructions, as opposed to code and data. */
const PROSE = /(?:^|\/)\.?[^./]+$|\.(?:md|mdc|mdx|markdown|txt|rst)$/i;

/** The project paths that a file imports with `@path`, as in Claude Code and Gemini CLI. They need not exist. */
function importsOf({ path, text }: SourceFile): string[] {
  if (!/(?<![^\s(*_])@/.test(text)) return [];
  const written = linesOfProse(text)
    .filter((line) => line.text.includes("@"))
    .flatMap((line) => Array.from(line.text.matchAll(IMPORT), (match) => match[2] ?? []).flat());
  return written.flatMap((typed) => {
    const target = typed.replace(/#.*|[.,;:!?*]+$/g, "").replaceAll("\\ ", " ");
    const inProject = /^[~/]/.test(target)
      ? undefined
      : pathWithin("/project", resolvePath(`/project/${folderName(path)}`, target));
    return inProject && PROSE.test(inProject) ? inProject : [];
  });
}

export interface PolicyPath {
  readonly path: string;
  readonly role: "folder" | "skill" | "pack";
}

export interface InstructionPath {
  readonly path: string;
  /** The folder to which the file's rules apply. */
  readonly folder: string;
}

export interface Discovered {
  /** Every POLICY.md but the one at the root. */
  readonly policies: readonly PolicyPath[];
  readonly instructions: readonly InstructionPath[];
  /** The files named POLICY.md that belong to someone else. */
  readonly foreign: readonly string[];
}

/** The instruction files that the hosts read. One in a host's own folder governs that folder's parent. */
const INSTRUCTION_NAMES = [/(?:\.agents\/)?AGENTS\.md/, ...HOST_INFO.flatMap((host) => host.instructionFiles)];
const INSTRUCTION_FILE = new RegExp(`(?:^|/)(?:${INSTRUCTION_NAMES.map(({ source }) => source).join("|")})$`);

/** A cheap prefilter, which runs on every file of a repository. */
const MAY_BE_SOURCE = /\.(?:mdc?|cursorrules|toml)$/i;

/** The folder that an instruction file governs. One that no host knows by name governs the project. */
export function governedFolder(path: string): string {
  return path.slice(0, INSTRUCTION_FILE.exec(path)?.index ?? 0);
}

function roleOf(path: string, files: ProjectFiles, packFolders: readonly string[]): PolicyPath["role"] {
  if (packFolders.some((folder) => pathWithin(folder, path) !== undefined)) return "pack";
  return files.has(`${folderName(path)}/SKILL.md`) ? "skill" : "folder";
}

/** Adds the files that these import, each of which governs the folder of the first file that imports it. */
function withImports(
  roots: readonly InstructionPath[],
  files: ProjectFiles,
  isWanted: (path: string) => boolean,
): InstructionPath[] {
  const all = new Map(roots.map((each) => [each.path, each]));
  // A file that git ignores may be private, and would give candidates that no other clone has.
  const listed = once(() => new Set(files.list()));
  for (const { path, folder } of all.values()) {
    const file = readableFile(files, path);
    for (const imported of file ? importsOf(file) : []) {
      if (!all.has(imported) && listed().has(imported) && isWanted(imported))
        all.set(imported, { path: imported, folder });
    }
  }
  return [...all.values()];
}

/** Reports a ban in a file that is not read: a miscased `policy.md`, or a nested akili-code.toml. */
function bansInUnreadFile(path: string, files: ProjectFiles): Diagnostic[] {
  const name = baseName(path);
  const isMiscased = name !== POLICY_FILE && name.toLowerCase() === POLICY_FILE.toLowerCase();
  const isNested = name === TEAM_FILE && path !== TEAM_FILE && !files.has(`${folderName(path)}/${POLICY_DOCUMENT}`);
  // Where the file system ignores case, the root's `policy.md` is read.
  const isRead = path === name && files.has(POLICY_FILE) && !files.list().includes(POLICY_FILE);
  const file = (isMiscased && !isRead) || isNested ? readableFile(files, path) : undefined;
  if (!file) return [];
  const ban = isNested ? readTeamFile(file).value.layers[0]?.spanOf([]) : findBanInFrontmatter(file);
  return ban ? [misplacedBan({ belongsIn: `a file named ${POLICY_FILE}` }, ban)] : [];
}

/** Finds the policy files and instruction files, according to the project's `sources` and `exclude`. */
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
  const [isSource, isExcluded] = [pathMatcher(globs("sources")), pathMatcher(globs("exclude"))];
  const hasSources = project?.layer.settings.sources !== undefined;
  const isPolicy = (path: string): boolean => baseName(path) === POLICY_FILE;
  const isWanted = (path: string): boolean => !segmentsOf(path).includes("node_modules") && !isExcluded(path);
  const found = unique(
    files.list().filter((path) => MAY_BE_SOURCE.test(path) || (hasSources && isSource(path))),
  ).filter(isWanted);

  // A pack is read even if it is ignored or excluded: only a waiver can switch off one of its rules.
  const packFolders = [PACKS_FOLDER, ...pins.map(({ path }) => path)];
  const throughLink = (path: string): string => (files.has(`${path}/${POLICY_FILE}`) ? `${path}/${POLICY_FILE}` : path);
  const packs = packFolders.flatMap((folder) => files.below(folder).map(throughLink)).filter(isPolicy);
  const sorted = sortedBy(unique([...found, ...packs]), (path) => path);
  const nested = sorted
    .filter((path) => isPolicy(path) && path !== POLICY_FILE)
    .map((path) => ({ path, role: roleOf(path, files, packFolders) }));
  const isForeign = ({ path, role }: PolicyPath): boolean => {
    const file = role === "folder" ? files.read(path) : undefined;
    return file !== undefined && isForeignPolicy(file);
  };
  const foreign = new Set(nested.filter(isForeign).map(({ path }) => path));

  const usual = sorted.filter((path) => (isPolicy(path) && !foreign.has(path)) || INSTRUCTION_FILE.test(path));
  const folders = new Set(nested.filter(({ role }) => role === "folder").map(({ path }) => path));
  const placeOf = (path: string): InstructionPath => ({
    path,
    folder: folders.has(path) ? folderName(path) : governedFolder(path),
  });
  const instructions = withImports((hasSources ? sorted.filter(isSource) : usual).map(placeOf), files, isWanted);

  const read = new Set(instructions.map(({ path }) => path));
  const hasProse = (path: string): boolean => proseOf(files.read(path) ?? { path, text: "" }).text.trim() !== "";
  const paths = usual.filter((path) => !read.has(path) && !isPolicy(path) && hasProse(path));
  if (paths.length > 0) diagnostics.push(unlistedInstructions({ paths }, project?.spanOf(["sources"], "key")));
  return {
    value: { policies: nested.filter(({ path }) => !foreign.has(path)), instructions, foreign: [...foreign] },
    diagnostics: [...diagnostics, ...found.flatMap((path) => bansInUnreadFile(path, files))],
  };
}
