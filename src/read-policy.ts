import { recommendationsStopped } from "./analysis/candidates.ts";
import { groupBy, uniqueBy } from "./base/collections.ts";
import type { ProjectFiles } from "./base/project-files.ts";
import { clipped, quoted } from "./base/text.ts";
import type { Checked } from "./diagnostics/diagnostic.ts";
import { governedFolder, type InstructionPath } from "./frontend/discovery.ts";
import { type LowerEntry, lowerPolicy } from "./frontend/lower-policy.ts";
import { readProject } from "./frontend/read-project.ts";
import { type Removal, removalsFrom } from "./frontend/upkeep/removals.ts";
import { extractedFrom, isAdopted } from "./instructions/adoption/candidates.ts";
import { readInstructionFiles, withoutLinkedCopies } from "./instructions/adoption/instruction-files.ts";
import { checkAbsentSources, followMovedFolders } from "./instructions/adoption/missing-sources.ts";
import type { Prose } from "./instructions/adoption/review.ts";
import { proposedCandidates, readProposals, withRejections } from "./instructions/proposals/stored.ts";
import type { PolicyDocument, PolicyTest } from "./ir/document.ts";
import type { RecommendedCommand } from "./ir/instructions.ts";
import { folderOf } from "./ir/layer.ts";
import type { StoredProposals } from "./ir/proposals.ts";
import type { Rule } from "./ir/rule.ts";

export interface LoadedSources {
  readonly document: PolicyDocument;
  /** What policy.yaml holds and `document` does not. */
  readonly removed: readonly Removal[];
  readonly tests: readonly PolicyTest[];
  readonly prose: Prose;
  readonly proposals: StoredProposals;
  readonly lowerEntry: LowerEntry;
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
  const prose = doubtContradictions({
    files: read.value,
    found: withRejections([...extractedSet.flatMap(({ candidates }) => candidates), ...proposed], proposals.value),
    unrecognized: extractedSet.flatMap(({ unrecognized }) => unrecognized),
    sources: new Set(chosen.length > 0 ? chosen : usual.map(({ path }) => path)),
  });

  const current = { policy, dismissed: stored.dismissed, comments: stored.comments };
  const followed = followMovedFolders(current, prose, lowerEntry);
  const present = checkAbsentSources(followed.document, { stored, prose, files }, prunes);
  const document = present.value;
  const removed = removalsFrom(stored, document.policy, followed.renamed, foreign);
  return {
    value: { document, removed, tests: declared.tests, prose, proposals: proposals.value, lowerEntry },
    diagnostics: [project, lowered, proposals, read, present].flatMap(({ diagnostics }) => diagnostics),
  };
}

const MAX_SHOWN_LENGTH = 80;

/** Marks each candidate as doubtful that would stop a command which its own file recommends. */
function doubtContradictions(prose: Prose): Prose {
  const undoubted = groupBy(
    prose.found.filter(({ doubt }) => !doubt).map(({ rule }) => rule),
    ({ source }) => source.file,
  );
  const stopped = new Map<Rule, RecommendedCommand>(
    prose.files.flatMap(({ path, recommended }) => [...recommendationsStopped(undoubted.get(path) ?? [], recommended)]),
  );
  const found = prose.found.map((candidate) => {
    const script = stopped.get(candidate.rule)?.script;
    if (script === undefined) return candidate;
    const reason = `it would stop ${quoted(clipped(script, MAX_SHOWN_LENGTH))}, which the same file says to run`;
    return { ...candidate, doubt: { reason, words: [] } };
  });
  return { ...prose, found };
}
