import { uniqueBy } from "../base/collections.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { Checked } from "../diagnostics/diagnostic.ts";
import type { PolicyDocument, PolicyTest } from "../ir/document.ts";
import { folderOf } from "../ir/layer.ts";
import { readInstructionFiles, withoutLinkedCopies } from "./adoption/instruction-files.ts";
import { isAdopted, offersOf } from "./adoption/offers.ts";
import type { Prose } from "./adoption/review.ts";
import { governedFolder } from "./discovery.ts";
import { lowerPolicy } from "./lower-policy.ts";
import { readProject } from "./read-project.ts";

export interface Reading {
  readonly document: PolicyDocument;
  readonly tests: readonly PolicyTest[];
  readonly prose: Prose;
}

/** The whole front end. `chosen` are the instruction files to take candidates from, in place of the usual ones. */
export function readPolicy(files: ProjectFiles, chosen: readonly string[] = []): Checked<Reading> {
  const project = readProject(files);
  const { declared, stored, instructions } = project.value;
  const lowered = lowerPolicy(declared);
  const { policy, lowerEntry } = lowered.value;

  const usual = withoutLinkedCopies(instructions, files);
  const wanted = [
    ...usual,
    ...policy.rules.filter(isAdopted).map(({ source, layer }) => ({ path: source.file, folder: folderOf(layer) })),
    ...chosen.map((path) => ({ path, folder: governedFolder(path) })),
  ];
  const read = readInstructionFiles(
    uniqueBy(wanted, ({ path }) => path),
    files,
  );
  const offered = read.value.map((file) => offersOf(file, lowerEntry));
  const prose = {
    files: read.value,
    offers: offered.flatMap(({ offers }) => offers),
    unrecognized: offered.flatMap(({ unrecognized }) => unrecognized),
    sources: new Set(chosen.length > 0 ? chosen : usual.map(({ path }) => path)),
  };
  return {
    value: {
      document: { policy, dismissed: stored.dismissed, comments: stored.comments },
      tests: declared.tests,
      prose,
    },
    diagnostics: [...project.diagnostics, ...lowered.diagnostics, ...read.diagnostics],
  };
}
