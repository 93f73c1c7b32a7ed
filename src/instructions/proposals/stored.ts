// Reads proposals.yaml. Agents' proposals become candidates, and their rejections make candidates doubtful.
import validate from "../../../grammar/proposals.schema.json?validator";
import { groupBy } from "../../base/collections.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import { whyUnreadable } from "../../diagnostics/unreadable.ts";
import { readStored } from "../../frontend/data/versioned.ts";
import { readYaml } from "../../frontend/data/yaml.ts";
import type { LowerEntry } from "../../frontend/lower-policy.ts";
import { PROPOSALS } from "../../ir/files.ts";
import type { Proposal, StoredProposals } from "../../ir/proposals.ts";
import type { Candidate } from "../adoption/candidates.ts";
import type { InstructionFile } from "../adoption/instruction-files.ts";
import { mentionsIn } from "./grounding.ts";
import { lowerProposal } from "./lower-proposal.ts";

export const NO_PROPOSALS: StoredProposals = { proposals: [], rejected: [] };

export function readProposals(files: ProjectFiles): Checked<StoredProposals> {
  const file = files.read(PROPOSALS);
  if (!file || file.error) return { value: NO_PROPOSALS, diagnostics: file ? [whyUnreadable(file)] : [] };
  return parseProposals(file);
}

export function parseProposals(file: SourceFile): Checked<StoredProposals> {
  const { value, diagnostics } = readStored<StoredProposals>(file, validate, readYaml);
  const { proposals = [], rejected = [] } = value.value;
  return { value: { proposals, rejected }, diagnostics };
}

/** The candidate of each proposal whose sentence is still in its file, and whose rule the verifier still accepts. */
export function proposedCandidates(
  proposals: readonly Proposal[],
  files: readonly InstructionFile[],
  lowerEntry: LowerEntry,
): Map<Proposal, Candidate> {
  const byFile = groupBy(proposals, ({ file }) => file);
  const candidates = new Map<Proposal, Candidate>();
  for (const file of files.filter(({ path }) => byFile.has(path))) {
    const [sentences, isInFile] = [groupBy(file.sentences(), ({ text }) => text), mentionsIn(file.text)];
    for (const proposal of byFile.get(file.path) ?? []) {
      const [sentence] = sentences.get(proposal.quote) ?? [];
      const lowered = sentence && lowerProposal(proposal.rule, { file, sentence, isInFile }, lowerEntry);
      if (lowered && !lowered.rejection) candidates.set(proposal, lowered.candidate);
    }
  }
  return candidates;
}

/** Makes each candidate that an agent has rejected doubtful. */
export function withRejections(candidates: readonly Candidate[], { rejected }: StoredProposals): Candidate[] {
  const reasons = new Map(rejected.map(({ proposal, reason }) => [proposal, reason]));
  return candidates.map((candidate) => {
    const reason = reasons.get(candidate.rule.source.proposal);
    if (reason === undefined) return candidate;
    return { ...candidate, doubt: { reason: `an agent rejected it${reason && `: ${reason}`}`, words: [] } };
  });
}
