import { uniqueBy } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { type ProjectFiles, readableFile, type SavedFile } from "../../base/project-files.ts";
import { ignoredFrontmatter, misplacedBan, skippedInstructions } from "../../diagnostics/catalogue/files.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import { findMergeMarkers, whyUnreadable } from "../../diagnostics/unreadable.ts";
import { findBanInFrontmatter, findFrontmatter, findSetting, proseOf } from "../../frontend/data/frontmatter.ts";
import type { InstructionPath } from "../../frontend/discovery.ts";
import { POLICY_FILE } from "../../ir/files.ts";
import type { Instructions } from "../../ir/instructions.ts";
import { readInstructions } from "../read-instructions.ts";
import { repoFactsOf } from "../repo-facts.ts";

export interface InstructionFile extends InstructionPath, Instructions {
  /** The file's text, with our own block and a policy's frontmatter blanked out. */
  readonly text: string;
}

const NO_INSTRUCTIONS: Instructions = { sentences: () => [], specs: [], unrecognized: [], recommended: () => [] };

/** Reports merge markers and misplaced settings. A POLICY.md is skipped: it was checked as a policy. */
function diagnosticsOf(file: SavedFile): Diagnostic[] {
  if (baseName(file.path) === POLICY_FILE) return [];
  const frontmatter = findFrontmatter(file.text);
  const setting = frontmatter === "unclosed" ? undefined : findSetting(file, frontmatter.start, frontmatter.end, true);
  const ban = findBanInFrontmatter(file);
  const misplaced = ban
    ? misplacedBan({ belongsIn: `a ${POLICY_FILE}` }, ban)
    : setting && ignoredFrontmatter({ file: file.path }, setting);
  return [findMergeMarkers(file), misplaced].filter((problem) => problem !== undefined);
}

/** Removes each symbolic link whose target is listed, or is the target of an earlier link. */
export function withoutLinkedCopies(paths: readonly InstructionPath[], files: ProjectFiles): InstructionPath[] {
  const realPathOf = ({ path }: InstructionPath): string => readableFile(files, path)?.realPath ?? path;
  const originalsFirst = [...paths.filter((each) => realPathOf(each) === each.path), ...paths];
  const kept = new Set(uniqueBy(originalsFirst, realPathOf));
  return paths.filter((each) => kept.has(each));
}

/** Reads instruction files. A missing file is skipped, and an unreadable one is an error only if it `isNeeded`. */
export function readInstructionFiles(
  paths: readonly InstructionPath[],
  files: ProjectFiles,
  isNeeded: (path: string) => boolean,
): Checked<readonly InstructionFile[]> {
  const repo = repoFactsOf(files);
  const results = paths.flatMap((place): Checked<InstructionFile>[] => {
    const { path, folder } = place;
    const file = files.read(path);
    if (!file) return [];
    const asWarningIfUnneeded = (problem: Diagnostic): Diagnostic =>
      isNeeded(path) ? problem : skippedInstructions({ path, cause: problem.message }, ...problem.labels);
    if (file.error) {
      const diagnostics = baseName(path) === POLICY_FILE ? [] : [asWarningIfUnneeded(whyUnreadable(file))];
      return [{ value: { ...place, ...NO_INSTRUCTIONS, text: "" }, diagnostics }];
    }
    const prose = proseOf(file);
    const read = prose.text.trim() === "" ? undefined : readInstructions(prose, folder, repo);
    const diagnostics = [...diagnosticsOf(file), ...(read?.diagnostics.map(asWarningIfUnneeded) ?? [])];
    return [{ value: { ...place, ...(read?.value ?? NO_INSTRUCTIONS), text: prose.text }, diagnostics }];
  });
  return { value: results.map(({ value }) => value), diagnostics: results.flatMap(({ diagnostics }) => diagnostics) };
}
