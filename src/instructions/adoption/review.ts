import { once, uniqueBy } from "../../base/collections.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import type { Unrecognized } from "../../ir/instructions.ts";
import { inPlaceOf, type Stale, findDrift } from "./drift.ts";
import type { InstructionFile } from "./instruction-files.ts";
import { type Candidate, type ExtractedRule, isAdopted, meaningOf } from "./candidates.ts";

/** What the instruction files say today. */
export interface Prose {
  readonly files: readonly InstructionFile[];
  /** All that the grammar finds and that agents have proposed, whether or not it is a rule already. */
  readonly found: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
  /** The files to take candidates from. Any other is read only because a rule was adopted from it. */
  readonly sources: ReadonlySet<string>;
}

/** The id of each candidate here is free, or is that of the rule that it replaces. */
export interface Review {
  readonly document: PolicyDocument;
  readonly stale: readonly Stale[];
  /** The sure and the proposed candidates that await a person's answer. */
  readonly candidates: readonly Candidate[];
  readonly doubtful: readonly Candidate[];
  readonly dismissed: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
}

/** A suffix made from the rule itself, unlike a counter, survives edits elsewhere in the file. */
function uniqueNamer(taken: Set<string>): (candidate: Candidate) => Candidate {
  return (candidate) => {
    const { rule, replaces } = candidate;
    const suffixed = [4, 16].map((length) => `${rule.id}-${rule.source.proposal.slice(-length)}`);
    const id = [rule.id, ...suffixed].find((each) => each === replaces || !taken.has(each)) ?? rule.id;
    taken.add(id);
    return { ...candidate, rule: { ...rule, id } };
  };
}

/**
 * Tells which offers a person has adopted or dismissed. Another release of the grammar may spell a sentence's rule
 * differently, so an answer whose digest no offer has any more holds for the offer with the same id and source.
 */
function decisionsIn(
  { policy, dismissed }: PolicyDocument,
  { found }: Prose,
): Record<"isNew" | "isDismissed", (extracted: ExtractedRule) => boolean> {
  const extractedSet = new Set<unknown>(found.map(({ rule }) => rule.source.proposal));
  const keyOf = (id: string, source: string, digest?: string): unknown =>
    extractedSet.has(digest) ? digest : `${id} ${source}`;
  const adopted = new Set(
    policy.rules.filter(isAdopted).map(({ id, source }) => keyOf(id, source.digest, source.proposal)),
  );
  const dropped = new Set(dismissed.map(({ id, file, proposal }) => keyOf(id, file, proposal)));
  const meanings = once(() => new Set(policy.rules.map(meaningOf)));
  return {
    isNew: (extracted) =>
      !adopted.has(extracted.source.proposal) &&
      !adopted.has(keyOf(extracted.id, extracted.source.digest)) &&
      !meanings().has(meaningOf(extracted)),
    isDismissed: ({ id, source }) => dropped.has(source.proposal) || dropped.has(keyOf(id, source.file)),
  };
}

/** Sets the rules of a policy against the sentences: which have drifted, and which sentences are no rule yet. */
export function review(document: PolicyDocument, prose: Prose): Review {
  const { policy } = document;
  const { isNew, isDismissed } = decisionsIn(document, prose);
  const isUnadopted = (extracted: ExtractedRule): boolean => isNew(extracted) && !isDismissed(extracted);
  const { rules, stale } = findDrift(policy.rules, prose.files, prose.found, isUnadopted);

  const replaced = new Map(stale.map(({ replacement, rule }) => [replacement, rule]));
  const replacing = prose.found.flatMap((candidate) => {
    const old = replaced.get(candidate.rule);
    return old ? { ...candidate, rule: inPlaceOf(old, candidate.rule), replaces: old.id } : [];
  });
  const fresh = prose.found.filter(({ rule }) => prose.sources.has(rule.source.file) && isNew(rule));
  // Of two candidates for one rule, or for one id, a doubtful one comes second.
  const ordered = [...replacing, ...fresh.filter(({ doubt }) => !doubt), ...fresh.filter(({ doubt }) => doubt)];
  const named = uniqueBy(ordered, ({ rule }) => rule.source.proposal).map(
    uniqueNamer(new Set(rules.map(({ id }) => id))),
  );
  const open = named.filter(({ rule }) => !isDismissed(rule));

  const proposedAt = new Set(prose.found.filter(({ proposed }) => proposed).map(({ rule }) => rule.span));
  return {
    document: { ...document, policy: { ...policy, rules } },
    stale,
    candidates: open.filter(({ doubt }) => !doubt),
    doubtful: open.filter(({ doubt }) => doubt),
    dismissed: named.filter(({ rule }) => isDismissed(rule)),
    unrecognized: prose.unrecognized.filter(
      ({ sentence: { span } }) => prose.sources.has(span.file) && !proposedAt.has(span),
    ),
  };
}
