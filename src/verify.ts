// The verifier: checks an agent's answer, and computes the new contents of proposals.yaml. It writes nothing.
import { objectsTo } from "./analysis/candidates.ts";
import { findConflicts } from "./analysis/conflicts.ts";
import { uniqueBy } from "./base/collections.ts";
import { showRequest } from "./engine/show-request.ts";
import { adopting } from "./instructions/adoption/amend.ts";
import { type Candidate, meaningOf } from "./instructions/adoption/candidates.ts";
import type { Review } from "./instructions/adoption/review.ts";
import type { Answer } from "./instructions/proposals/answer.ts";
import { type ProposalResult, proposalReader, type ReadProposal } from "./instructions/proposals/read-proposal.ts";
import { proposedCandidates } from "./instructions/proposals/stored.ts";
import type { Conflict } from "./ir/decision.ts";
import type { PolicyDocument } from "./ir/document.ts";
import type { RepoFacts } from "./ir/instructions.ts";
import type { RejectedCandidate, Rejection, StoredProposals } from "./ir/proposals.ts";
import type { LoadedSources } from "./read-policy.ts";

export interface Verification {
  /** One for each proposal of the answer, in its order. */
  readonly results: readonly ProposalResult[];
  /** The candidates that the answer rejects. */
  readonly doubted: readonly RejectedCandidate[];
  /** The ids in the answer's `reject` that no candidate has. */
  readonly unknownIds: readonly string[];
  readonly stored: StoredProposals;
}

function failedExample({ candidate: { rule }, stops, allows }: ReadProposal): Rejection | undefined {
  const missed = stops.find((request) => !objectsTo(rule, request));
  if (missed) return { code: "example_fails", reason: `the rule does not stop ${showRequest(missed)}` };
  const stopped = allows.find((request) => objectsTo(rule, request));
  return stopped && { code: "example_fails", reason: `the rule stops ${showRequest(stopped)}` };
}

/** The conflict of each candidate with the policy. Conflicts between candidates are left to `adopt`. */
function conflictsWith(document: PolicyDocument, candidates: readonly Candidate[]): Map<Candidate, Conflict> {
  const taken = new Set(document.policy.rules.map(({ id }) => id));
  const conflicts = new Map<Candidate, Conflict>();
  for (const candidate of candidates) {
    const id = taken.has(candidate.rule.id) ? `${candidate.rule.id}-proposed` : candidate.rule.id;
    const { policy } = adopting(document, [{ rule: { ...candidate.rule, id } }]);
    const sameLayer = policy.rules.filter(({ layer }) => layer === candidate.rule.layer);
    const conflict = findConflicts({ ...policy, rules: sameLayer }).find(({ rules }) => rules.includes(id));
    if (conflict) conflicts.set(candidate, conflict);
  }
  return conflicts;
}

const isAccepted = (result: ProposalResult): result is ReadProposal => !result.rejection;

function verifyProposals(answer: Answer, loaded: LoadedSources, reviewed: Review, repo: RepoFacts): ProposalResult[] {
  const { files, sources } = loaded.prose;
  const quotable = files.filter(({ path }) => sources.has(path));
  const tried = answer.proposals.map(proposalReader(quotable, repo, loaded.lowerEntry)).map((result) => {
    const rejection = result.rejection ?? failedExample(result);
    return rejection ? { rejection } : result;
  });
  // Leave out stale rules, so that they cannot conflict with the proposals that replace them.
  const { document, stale } = reviewed;
  const outdated = new Set(stale.map(({ rule }) => rule.id));
  const rules = document.policy.rules.filter(({ id }) => !outdated.has(id));
  const meanings = new Set(rules.map(meaningOf));
  const fresh = tried.flatMap((each) =>
    each.rejection || meanings.has(meaningOf(each.candidate.rule)) ? [] : each.candidate,
  );
  const conflicts = conflictsWith({ ...document, policy: { ...document.policy, rules } }, fresh);
  return tried.map((result) => {
    const conflict = isAccepted(result) && conflicts.get(result.candidate);
    return conflict ? { rejection: { code: "conflict", reason: conflict.detail } } : result;
  });
}

/** Adds an answer to the stored proposals. Entries about sentences or candidates that are gone are dropped. */
export function verify(answer: Answer, loaded: LoadedSources, reviewed: Review, repo: RepoFacts): Verification {
  const { prose, proposals: before, lowerEntry } = loaded;
  const results = verifyProposals(answer, loaded, reviewed, repo);
  const accepted = results.filter(isAccepted);
  const confirmed = new Set(accepted.map(({ candidate }) => candidate.rule.source.proposal));

  const byId = new Map([...reviewed.candidates, ...reviewed.doubtful].map(({ rule }) => [rule.id, rule.source]));
  const doubted = answer.reject.flatMap(({ id, reason }) => {
    const source = byId.get(id);
    return source && !confirmed.has(source.proposal)
      ? { id, file: source.file, proposal: source.proposal, reason }
      : [];
  });

  const kept = [...proposedCandidates(before.proposals, prose.files, lowerEntry)];
  const proposals = [...kept.map(([proposal, candidate]) => ({ proposal, candidate })), ...accepted];
  const extractedSet = new Set(prose.found.map(({ rule }) => rule.source.proposal));
  const stillRejected = before.rejected.filter(
    ({ proposal }) => extractedSet.has(proposal) && !confirmed.has(proposal),
  );
  return {
    results,
    doubted,
    unknownIds: answer.reject.map(({ id }) => id).filter((id) => !byId.has(id)),
    stored: {
      proposals: uniqueBy(proposals, ({ candidate }) => candidate.rule.source.proposal).map(({ proposal }) => proposal),
      rejected: uniqueBy([...stillRejected, ...doubted], ({ proposal }) => proposal),
    },
  };
}
