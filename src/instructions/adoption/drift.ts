import { groupBy, memoised } from "../../base/collections.ts";
import { digestOf } from "../../base/digest.ts";
import { sourceChanged, sourceMissing } from "../../diagnostics/catalogue/drift.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { type Drift, driftOf } from "../../ir/decision.ts";
import type { Sentence } from "../../ir/instructions.ts";
import type { Rule } from "../../ir/rule.ts";
import { type AdoptedRule, type Candidate, type ExtractedRule, isAdopted, subjectOf } from "./candidates.ts";
import type { InstructionFile } from "./instruction-files.ts";

/** Above this many pairs, texts are not compared: the cost is quadratic, and the result is only a hint. */
const MAX_PAIRS = 250_000;

/** The least similarity at which two texts count as wordings of one instruction. */
const MIN_SIMILARITY = 0.5;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}

/** Dice's coefficient. */
function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return (2 * shared) / (a.size + b.size);
}

/** Pairs each old text with its most similar new one, best matches first, using each text at most once. */
function pairBySimilarity<Old, New>(olds: ReadonlyMap<Old, string>, news: ReadonlyMap<New, string>): Map<Old, New> {
  const pairs = new Map<Old, New>();
  if (olds.size === 0 || olds.size * news.size > MAX_PAIRS) return pairs;
  const newWords = Array.from(news, ([item, text]) => ({ item, words: wordsOf(text) }));
  const scored = [...olds].flatMap(([old, text]) => {
    const oldWords = wordsOf(text);
    return newWords
      .map(({ item, words }) => ({ old, item, score: similarity(oldWords, words) }))
      .filter(({ score }) => score >= MIN_SIMILARITY);
  });
  const taken = new Set<New>();
  for (const { old, item } of scored.toSorted((a, b) => b.score - a.score)) {
    if (pairs.has(old) || taken.has(item)) continue;
    pairs.set(old, item);
    taken.add(item);
  }
  return pairs;
}

/** An adopted rule whose sentence is no longer in its file. */
export interface Stale extends Drift {
  readonly rule: AdoptedRule;
  /** The sentence that most likely replaced the rule's own. */
  readonly now?: Pick<Rule, "span"> & { readonly text: string };
  /** `sync` if a sentence still gives the same rule, `adopt` if one gives a replacement, and otherwise `drop`. */
  readonly remedy: "sync" | "adopt" | "drop";
  readonly replacement?: ExtractedRule;
}

export interface DriftResult {
  /** Every rule. Each adopted one has the current span and wording of its sentence. */
  readonly rules: readonly Rule[];
  readonly stale: readonly Stale[];
}

function sentenceOf({ source, span }: ExtractedRule): Stale["now"] {
  return { text: source.text, span };
}

/** The reason of a reworded rule. One that a person wrote is kept, and one from the old sentence is replaced. */
function reasonAfter(rule: AdoptedRule, extracted: ExtractedRule): string | undefined {
  const isOwnReason = rule.reason !== undefined && !rule.source.text.includes(rule.reason.replace(/\.$/, "").slice(1));
  return isOwnReason ? rule.reason : extracted.reason;
}

function reworded(rule: AdoptedRule, extracted: ExtractedRule): Rule {
  return { ...rule, reason: reasonAfter(rule, extracted), source: extracted.source, span: extracted.span };
}

/** The replacement for a stale rule, with the priority and the reason that a person gave that rule. */
export function inPlaceOf(rule: AdoptedRule, extracted: ExtractedRule): ExtractedRule {
  return { ...extracted, priority: rule.priority, reason: reasonAfter(rule, extracted) };
}

function texts<R extends AdoptedRule>(rules: readonly R[]): Map<R, string> {
  return new Map(rules.map((rule) => [rule, rule.source.text]));
}

/** Pairs each lost rule with a new one on the same subject, or else with one of its kind and a similar sentence. */
function replacementsFor(
  lost: readonly AdoptedRule[],
  unadopted: readonly ExtractedRule[],
): Map<AdoptedRule, ExtractedRule> {
  const bySubject = groupBy(unadopted, subjectOf);
  const replacements = new Map<AdoptedRule, ExtractedRule>();
  for (const rule of lost) {
    const extracted = bySubject.get(subjectOf(rule))?.shift();
    if (extracted) replacements.set(rule, extracted);
  }
  const left = groupBy([...bySubject.values()].flat(), ({ kind }) => kind);
  const unpaired = groupBy(
    lost.filter((rule) => !replacements.has(rule)),
    ({ kind }) => kind,
  );
  const alike = [...unpaired].flatMap(([kind, rules]) => [
    ...pairBySimilarity(texts(rules), texts(left.get(kind) ?? [])),
  ]);
  return new Map([...replacements, ...alike]);
}

/** Finds the successors of the sentences that are gone from one file. `unadopted` are that file's candidates. */
function matchLostRules(
  lost: readonly AdoptedRule[],
  unadopted: readonly ExtractedRule[],
  unused: readonly Sentence[],
): Stale[] {
  const replacements = replacementsFor(lost, unadopted);
  const successors = pairBySimilarity(texts(lost), new Map(unused.map((sentence) => [sentence, sentence.text])));
  return lost.map((rule) => {
    const replacement = replacements.get(rule);
    const now = replacement ? sentenceOf(replacement) : successors.get(rule);
    const remedy = replacement ? "adopt" : "drop";
    return { ...driftOf(rule.source.file, "source_changed"), rule, now, remedy, replacement };
  });
}

/** Compares each adopted rule with the current sentences. */
export function findDrift(
  rules: readonly Rule[],
  files: readonly InstructionFile[],
  found: readonly Candidate[],
  isUnadopted: (extracted: ExtractedRule) => boolean,
): DriftResult {
  const fileAt = new Map(files.map((file) => [file.path, file]));
  const sentencesIn = memoised(
    (path: string) =>
      new Map(
        fileAt
          .get(path)
          ?.sentences()
          .toReversed()
          .map((each) => [digestOf(each.text), each]),
      ),
  );
  const byProposal = groupBy(found, ({ rule }): string | undefined => rule.source.proposal);
  const stale: Stale[] = [];
  const lost: AdoptedRule[] = [];

  const traced = rules.map((rule) => {
    if (!isAdopted(rule)) return rule;
    const { file, digest, proposal } = rule.source;
    const sentence = sentencesIn(file).get(digest);
    if (sentence) return { ...rule, span: sentence.span };
    const drift = driftOf(file, fileAt.has(file) ? "source_changed" : "source_missing");
    const alike = byProposal.get(proposal) ?? [];
    const sure = alike.filter(({ doubt }) => !doubt).map((each) => each.rule);
    const same = sure.find(({ source }) => source.file === file) ?? sure[0];
    // A new wording that makes the rule doubtful, such as an added condition, must be adopted again.
    const replacement = alike.find((each) => each.rule.source.file === file)?.rule;
    if (same) stale.push({ ...drift, rule, now: sentenceOf(same), remedy: "sync" });
    else if (replacement) stale.push({ ...drift, rule, now: sentenceOf(replacement), remedy: "adopt", replacement });
    else if (fileAt.has(file)) lost.push(rule);
    else stale.push({ ...drift, rule, remedy: "drop" });
    return same ? reworded(rule, same) : rule;
  });

  const inUse = new Set(traced.map(({ span }) => `${span?.file}:${span?.start}`));
  const unadopted = lost.length > 0 ? found.map(({ rule }) => rule).filter(isUnadopted) : [];
  const unadoptedIn = groupBy(unadopted, ({ source }) => source.file);
  const changed = [...groupBy(lost, ({ source }) => source.file)].flatMap(([file, own]) => {
    const unused = [...sentencesIn(file).values()].filter(({ span }) => !inUse.has(`${file}:${span.start}`));
    return matchLostRules(own, unadoptedIn.get(file) ?? [], unused);
  });
  return { rules: traced, stale: [...stale, ...changed] };
}

export function reportStale({ rule: { id, source, span }, state, now, remedy }: Stale): Diagnostic {
  return state === "source_missing" && remedy === "drop"
    ? sourceMissing({ id, file: source.file, was: source.text }, span)
    : sourceChanged({ id, was: source.text, now: now?.text, remedy }, now?.span ?? span);
}
