import { uniqueBy } from "../../base/collections.ts";
import { once } from "../../base/once.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import type { Unrecognized } from "../../ir/instructions.ts";
import { inPlaceOf, type Stale, traceRules } from "./drift.ts";
import type { InstructionFile } from "./instruction-files.ts";
import { isAdopted, meaningOf, type Offer } from "./offers.ts";

/** What the instruction files say today. */
export interface Prose {
  readonly files: readonly InstructionFile[];
  readonly offers: readonly Offer[];
  readonly unrecognized: readonly Unrecognized[];
  /** The files to take candidates from. Any other is read only because a rule was adopted from it. */
  readonly sources: ReadonlySet<string>;
}

export interface Candidate {
  /** Its id is free, or is that of the rule that it replaces. */
  readonly rule: Offer;
  /** The id of the stale rule whose place it takes. */
  readonly replaces?: string;
}

export interface Review {
  readonly document: PolicyDocument;
  readonly stale: readonly Stale[];
  /** Those that await a person's answer. */
  readonly candidates: readonly Candidate[];
  readonly dismissed: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
}

/** A suffix made from the rule itself, unlike a counter, survives edits elsewhere in the file. */
function namer(taken: Set<string>): (offer: Offer, replaces?: string) => Candidate {
  return (offer, replaces) => {
    const suffixed = [4, 16].map((length) => `${offer.id}-${offer.source.proposal.slice(-length)}`);
    const id = [offer.id, ...suffixed].find((each) => each === replaces || !taken.has(each)) ?? offer.id;
    taken.add(id);
    return { rule: { ...offer, id }, replaces };
  };
}

/** Sets the rules of a policy against the sentences: which have drifted, and which sentences are no rule yet. */
export function review(document: PolicyDocument, prose: Prose): Review {
  const { policy, dismissed } = document;
  const adopted = new Set(policy.rules.filter(isAdopted).map(({ source }) => source.proposal));
  const meanings = once(() => new Set(policy.rules.map(meaningOf)));
  const isNew = (offer: Offer): boolean => !adopted.has(offer.source.proposal) && !meanings().has(meaningOf(offer));
  const dropped = new Set(dismissed.map(({ proposal }) => proposal));
  const isDismissed = ({ source }: Offer): boolean => dropped.has(source.proposal);

  const { rules, stale } = traceRules(
    policy.rules,
    prose.files,
    prose.offers,
    (each) => isNew(each) && !isDismissed(each),
  );
  const replaced = new Map(stale.map(({ replacement, rule }) => [replacement, rule]));
  const open = uniqueBy(
    [
      ...prose.offers.filter((offer) => replaced.has(offer)),
      ...prose.offers.filter((offer) => prose.sources.has(offer.source.file) && isNew(offer)),
    ],
    ({ source }) => source.proposal,
  );
  const name = namer(new Set(rules.map(({ id }) => id)));
  const named = open.map((offer) => {
    const old = replaced.get(offer);
    return old ? name(inPlaceOf(old, offer), old.id) : name(offer);
  });
  return {
    document: { ...document, policy: { ...policy, rules } },
    stale,
    candidates: named.filter(({ rule }) => !isDismissed(rule)),
    dismissed: named.filter(({ rule }) => isDismissed(rule)),
    unrecognized: prose.unrecognized.filter(({ sentence }) => prose.sources.has(sentence.span.file)),
  };
}
