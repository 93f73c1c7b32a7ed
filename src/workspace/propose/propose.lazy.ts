// `policy propose` on a real project: the brief, the verification of an answer, and a round trip through a host.
import { writeProposals } from "../../../targets/policy-yaml/document.ts";
import { withWholeFile } from "../../backend/edits.ts";
import { unique, uniqueBy } from "../../base/collections.ts";
import { isUserError, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { type FileChange, filesAfter, isChanged, type ProjectFiles } from "../../base/project-files.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { inOneLine } from "../../diagnostics/place.ts";
import { type Candidate, meaningOf } from "../../instructions/adoption/candidates.ts";
import { type Review, review } from "../../instructions/adoption/review.ts";
import { type Answer, parseAnswer } from "../../instructions/proposals/answer.ts";
import { briefOf, repairBriefOf } from "../../instructions/proposals/brief.ts";
import { repoFactsOf, scriptsIn } from "../../instructions/repo-facts.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { GITIGNORE, GITIGNORE_TEXT, PROPOSALS } from "../../ir/files.ts";
import type { Rejection, StoredProposals } from "../../ir/proposals.ts";
import { type LoadedSources, readPolicy } from "../../read-policy.ts";
import { verify } from "../../verify.ts";
import { candidateReporter, type FoundCandidate, placedIn } from "../compile-report.ts";
import { requireFiles } from "../sync-project.ts";
import { planAndWrite } from "../write-plan.ts";

function readAndReview(files: ProjectFiles, chosen: readonly string[]): { sources: LoadedSources; reviewed: Review } {
  requireFiles(files, chosen);
  const { value: sources, diagnostics } = readPolicy(files, { sources: chosen });
  if (hasErrors(diagnostics)) {
    const errors = placedIn(files, diagnostics).filter(({ severity }) => severity === "error");
    throw new UserError("invalid_policy", ["the policy has errors:", ...errors.map(inOneLine)].join("\n"));
  }
  return { sources, reviewed: review(sources.document, sources.prose) };
}

export interface Brief {
  readonly brief: string;
  /** The instruction files whose text it holds. */
  readonly files: readonly string[];
}

/** `chosen` are the instruction files to ask about, in place of the usual ones. */
export function writeBrief(root: string, chosen: readonly string[]): Brief {
  const files = projectFilesAt(root);
  const { sources, reviewed } = readAndReview(files, chosen);
  const { prose } = sources;
  const asked = prose.files.filter(({ path, text }) => prose.sources.has(path) && text.trim() !== "");
  if (asked.length === 0) {
    throw new UserError("no_instructions", "there are no instructions to read; write an AGENTS.md, or name a file");
  }
  const scripts = unique(["", ...asked.map(({ folder }) => folder)]).flatMap((folder) => scriptsIn(files, folder));
  const brief = briefOf(asked, reviewed, scripts);
  if (Buffer.byteLength(brief) > LIMITS.briefBytes) {
    throw new UserError("too_large", `the brief would be larger than ${LIMITS.briefBytes} bytes; name fewer files`);
  }
  return { brief, files: asked.map(({ path }) => path) };
}

/**
 * The changes that store the proposals, and re-include their file in `.agentkit/.gitignore` so that it is committed.
 */
function proposalChanges(files: ProjectFiles, stored: StoredProposals): FileChange[] {
  const [present, ignores] = [files.read(PROPOSALS), files.read(GITIGNORE)];
  if (present?.error || (!present && stored.proposals.length + stored.rejected.length === 0)) return [];
  const proposals = {
    path: PROPOSALS,
    before: present?.saved,
    after: withWholeFile(present, writeProposals(stored), true).value,
  };
  const exception = "!/proposals.yaml";
  if (ignores?.error || ignores?.text.split("\n").includes(exception)) return [proposals];
  const text = `${(ignores?.text ?? GITIGNORE_TEXT).trimEnd()}\n${exception}\n`;
  return [{ path: GITIGNORE, before: ignores?.saved, after: withWholeFile(ignores, text, true).value }, proposals];
}

export interface Verified {
  readonly accepted: readonly FoundCandidate[];
  /** `index` counts the answer's proposals from 0. */
  readonly rejected: readonly (Rejection & { readonly index: number })[];
  /** The ids of the candidates that the answer rejects, and which are now doubtful. */
  readonly doubted: readonly string[];
  readonly unknownIds: readonly string[];
  readonly changes: readonly FileChange[];
}

/** An accepted proposal as `compile` will show it: under the id of its candidate, or of the rule that it repeats. */
function asReviewed({ candidates, doubtful, dismissed, document }: Review): (accepted: Candidate) => Candidate {
  const byMeaning = new Map([...dismissed, ...doubtful, ...candidates].map((each) => [meaningOf(each.rule), each]));
  const ruleIds = new Map(document.policy.rules.map((rule) => [meaningOf(rule), rule.id]));
  return (accepted) => {
    const meaning = meaningOf(accepted.rule);
    const id = ruleIds.get(meaning) ?? accepted.rule.id;
    return byMeaning.get(meaning) ?? { ...accepted, rule: { ...accepted.rule, id } };
  };
}

/** Verifies an answer and stores what it accepts. It changes no rule and no target. */
async function takeAnswer(root: string, answer: Answer, chosen: readonly string[]): Promise<Verified> {
  return planAndWrite(root, () => {
    const files = projectFilesAt(root);
    const { sources, reviewed } = readAndReview(files, chosen);
    const { results, doubted, unknownIds, stored } = verify(answer, sources, reviewed, repoFactsOf(files));
    const changes = proposalChanges(files, stored);
    const after = readAndReview(filesAfter(files, changes), chosen).reviewed;
    const accepted = results.flatMap((result) => (result.rejection ? [] : result.candidate)).map(asReviewed(after));
    return {
      accepted: accepted.map(candidateReporter(files, after.stale)),
      rejected: results.flatMap(({ rejection }, index) => (rejection ? { index, ...rejection } : [])),
      doubted: doubted.map(({ id }) => id),
      unknownIds,
      changes,
      plan: { changes },
    };
  });
}

export function takeAnswerText(root: string, text: string, from: string, chosen: readonly string[]): Promise<Verified> {
  return takeAnswer(root, parseAnswer(text, from), chosen);
}

export interface Agent {
  readonly name: string;
  /** Gives the text of the agent's answer. `round` counts from 1. */
  ask(prompt: string, round: number): Promise<string>;
}

/**
 * Asks an agent, and once more about the proposals that the verifier rejects. The first answer is stored before the
 * second is asked for, so a failed repair loses nothing. After a repair, `rejected` holds what was rejected again.
 */
export async function takeAnswerFrom(
  root: string,
  agent: Agent,
  brief: string,
  chosen: readonly string[],
): Promise<Verified & { readonly repairError?: string }> {
  const from = `what ${agent.name} answered`;
  const answer = parseAnswer(await agent.ask(brief, 1), from);
  const first = await takeAnswer(root, answer, chosen);
  if (first.rejected.length === 0) return first;

  const rejected = first.rejected.map(({ index, ...why }) => ({ ...why, proposal: answer.proposals[index] }));
  try {
    const { proposals } = parseAnswer(await agent.ask(repairBriefOf(brief, rejected), 2), from);
    const second = await takeAnswer(root, { proposals, reject: [] }, chosen);
    return {
      ...first,
      accepted: uniqueBy([...first.accepted, ...second.accepted], ({ id }) => id),
      rejected: proposals.length > 0 ? second.rejected : first.rejected,
      changes: uniqueBy([...first.changes, ...second.changes].filter(isChanged), ({ path }) => path),
    };
  } catch (error) {
    if (!isUserError(error)) throw error;
    return { ...first, repairError: error.message };
  }
}
