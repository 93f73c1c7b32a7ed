import { uniqueBy } from "./base/collections.ts";
import type { ProjectFiles } from "./base/project-files.ts";
import type { Checked } from "./diagnostics/diagnostic.ts";
import type { PolicyDocument, PolicyTest } from "./ir/document.ts";
import { folderOf } from "./ir/layer.ts";
import type { StoredProposals } from "./ir/proposals.ts";
import { readInstructionFiles, withoutLinkedCopies } from "./instructions/adoption/instruction-files.ts";
import { isAdopted, extractedFrom } from "./instructions/adoption/candidates.ts";
import type { Prose } from "./instructions/adoption/review.ts";
import { governedFolder, type InstructionPath } from "./frontend/discovery.ts";
import { type Lowered, lowerPolicy } from "./frontend/lower-policy.ts";
import { proposedCandidates, readProposals, withRejections } from "./instructions/proposals/stored.ts";
import { readProject } from "./frontend/read-project.ts";
import { checkAbsentSources } from "./instructions/adoption/absent-sources.ts";
import { followMovedFolders } from "./instructions/adoption/moved-folders.ts";
import { type Removal, removalsFrom } from "./frontend/upkeep/removals.ts";

export interface LoadedSources {
  readonly document: PolicyDocument;
  /** What policy.yaml holds and `document` does not. */
  readonly removed: readonly Removal[];
  readonly tests: readonly PolicyTest[];
  readonly prose: Prose;
  readonly proposals: StoredProposals;
  readonly lowerEntry: Lowered["lowerEntry"];
}

export interface ReadOptions {
  /** The instruction files to take candidates from, in place of the usual ones. */
  readonly sources?: readonly string[];
  /** Removes the rules of each absent source, instead of reporting an error. */
  readonly prunes?: boolean;
}

/** Reads all sources: the policy files, the instruction files and the stored proposals. */
export function readPolicy(
  files: ProjectFiles,
  { sources: chosen = [], prunes = false }: ReadOptions = {},
): Checked<LoadedSources> {
  const project = readProject(files);
  const { declared, stored, instructions, foreign } = project.value;
  const lowered = lowerPolicy(declared);
  const { policy, lowerEntry } = lowered.value;

  const proposals = readProposals(files);
  const placeOf = (path: string): InstructionPath => ({ path, folder: governedFolder(path) });
  // A file with stored proposals remains a source, even if no host reads a file of that name.
  const usual = [
    ...withoutLinkedCopies(instructions, files),
    ...proposals.value.proposals.map(({ file }) => placeOf(file)),
  ];
  const needed = [
    ...policy.rules.filter(isAdopted).map(({ source, layer }) => ({ path: source.file, folder: folderOf(layer) })),
    ...chosen.map(placeOf),
  ];
  const neededPaths = new Set(needed.map(({ path }) => path));
  const wanted = uniqueBy([...usual, ...needed], ({ path }) => path);
  const read = readInstructionFiles(wanted, files, (path) => neededPaths.has(path));
  const extractedSet = read.value.map((file) => extractedFrom(file, lowerEntry));
  const proposed = proposedCandidates(proposals.value.proposals, read.value, lowerEntry).values();
  const prose = {
    files: read.value,
    found: withRejections([...extractedSet.flatMap(({ candidates }) => candidates), ...proposed], proposals.value),
    unrecognized: extractedSet.flatMap(({ unrecognized }) => unrecognized),
    sources: new Set(chosen.length > 0 ? chosen : usual.map(({ path }) => path)),
  };

  const followed = followMovedFolders(
    { policy, dismissed: stored.dismissed, comments: stored.comments },
    prose,
    lowerEntry,
  );
  const { value: document, diagnostics: absent } = checkAbsentSources(
    followed.document,
    { stored, prose, files },
    prunes,
  );
  const removed = removalsFrom(stored, document.policy, followed.renamed, foreign);
  return {
    value: { document, removed, tests: declared.tests, prose, proposals: proposals.value, lowerEntry },
    diagnostics: [
      ...project.diagnostics,
      ...lowered.diagnostics,
      ...proposals.diagnostics,
      ...read.diagnostics,
      ...absent,
    ],
  };
}
