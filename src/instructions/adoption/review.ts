import { once, uniqueBy } from "../../base/collections.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import type { Unrecognized } from "../../ir/instructions.ts";
import { type Candidate, type ExtractedRule, isAdopted, meaningOf } from "./candidates.ts";
import { inPlaceOf, type Stale, findDrift } from "./drift.ts";
import type { InstructionFile } from "./instruction-files.ts";

/** The current contents of the instruction files. */
export interface Prose {
  readonly files: readonly InstructionFile[];
  /** Every rule that the grammar finds or an agent has proposed, adopted or not. */
  readonly found: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
  /** The files to take candidates from. Any other is read only because a rule was adopted from it. */
  readonly sources: ReadonlySet<string>;
}

/** The candidates and the drift of a policy. A candidate's id is unused, or is that of the rule that it replaces. */
export interface Review {
  readonly document: PolicyDocument;
  readonly stale: readonly Stale[];
  /** The sure and the proposed candidates that are neither adopted nor dropped. */
  readonly candidates: readonly Candidate[];
  readonly doubtful: readonly Candidate[];
  readonly dismissed: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
}

/** Makes ids unique with a suffix from the rule's digest. Unlike a counter, it survives edits elsewhere in the file. */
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
 * Tells which extracted rules a person has adopted or dismissed. Another release of the grammar may extract a different
 * rule from the same sentence, so a stored digest that matches nothing falls back to the id and source.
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

/** Compares a policy with its instruction files: which rules have drifted, and which candidates are new. */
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
  // When two candidates have the same rule or id, the sure one wins.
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
