import { uniqueBy } from "../base/collections.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { Checked } from "../diagnostics/diagnostic.ts";
import type { PolicyDocument, PolicyTest } from "../ir/document.ts";
import { folderOf } from "../ir/layer.ts";
import type { StoredProposals } from "../ir/proposals.ts";
import { readInstructionFiles, withoutLinkedCopies } from "./adoption/instruction-files.ts";
import { isAdopted, offersOf } from "./adoption/offers.ts";
import type { Prose } from "./adoption/review.ts";
import { governedFolder, type InstructionPath } from "./discovery.ts";
import { type Lowered, lowerPolicy } from "./lower-policy.ts";
import { proposedCandidates, readProposals, withRejections } from "./proposals/stored.ts";
import { readProject } from "./read-project.ts";

export interface Reading {
  readonly document: PolicyDocument;
  readonly tests: readonly PolicyTest[];
  readonly prose: Prose;
  readonly proposals: StoredProposals;
  readonly lowerEntry: Lowered["lowerEntry"];
}

/** The whole front end. `chosen` are the instruction files to take candidates from, in place of the usual ones. */
export function readPolicy(files: ProjectFiles, chosen: readonly string[] = []): Checked<Reading> {
  const project = readProject(files);
  const { declared, stored, instructions } = project.value;
  const lowered = lowerPolicy(declared);
  const { policy, lowerEntry } = lowered.value;

  const proposals = readProposals(files);
  const placeOf = (path: string): InstructionPath => ({ path, folder: governedFolder(path) });
  // A file that an agent was asked about stays a source, also if no host knows it by name.
  const usual = [
    ...withoutLinkedCopies(instructions, files),
    ...proposals.value.proposals.map(({ file }) => placeOf(file)),
  ];
  const wanted = [
    ...usual,
    ...policy.rules.filter(isAdopted).map(({ source, layer }) => ({ path: source.file, folder: folderOf(layer) })),
    ...chosen.map(placeOf),
  ];
  const read = readInstructionFiles(
    uniqueBy(wanted, ({ path }) => path),
    files,
  );
  const offered = read.value.map((file) => offersOf(file, lowerEntry));
  const proposed = proposedCandidates(proposals.value.proposals, read.value, lowerEntry).values();
  const prose = {
    files: read.value,
    found: withRejections([...offered.flatMap(({ candidates }) => candidates), ...proposed], proposals.value),
    unrecognized: offered.flatMap(({ unrecognized }) => unrecognized),
    sources: new Set(chosen.length > 0 ? chosen : usual.map(({ path }) => path)),
  };
  return {
    value: {
      document: { policy, dismissed: stored.dismissed, comments: stored.comments },
      tests: declared.tests,
      prose,
      proposals: proposals.value,
      lowerEntry,
    },
    diagnostics: [...project.diagnostics, ...lowered.diagnostics, ...proposals.diagnostics, ...read.diagnostics],
  };
}
