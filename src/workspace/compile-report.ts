// A compilation as plain data, with offsets turned into lines: what the commands and the library report.
import { BACK_END } from "../../targets/back-end.ts";
import type { Analysis } from "../analysis/analyse.ts";
import { describeRule } from "../backend/describe.ts";
import { memoised } from "../base/collections.ts";
import { type FileChange, isChanged, type ProjectFiles } from "../base/project-files.ts";
import { positionsIn, type Span } from "../base/source.ts";
import { quoted } from "../base/text.ts";
import type { Compilation } from "../compile.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { type PlacedDiagnostic, placeDiagnostics } from "../diagnostics/place.ts";
import type { Removal } from "../frontend/upkeep/removals.ts";
import { type Candidate, isAdopted } from "../instructions/adoption/candidates.ts";
import type { Stale } from "../instructions/adoption/drift.ts";
import type { Conflict, Drift } from "../ir/decision.ts";
import { isLocalLayer } from "../ir/layer.ts";
import { activeRules } from "../ir/policy.ts";
import { type RuleSpec, specOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { HOST_NAMES, type HostName, mergeSettings, type Mode } from "../ir/settings.ts";

/** How many of the policy's non-`allow` rules a host enforces. */
export interface HostCoverage {
  readonly host: HostName;
  readonly hook: boolean;
  /** Why the hook will not run, although it is wired. */
  readonly obstacle?: string;
  readonly binding: number;
  readonly partly_binding: number;
  /** What a person must do before the hook runs, where this run wires it. */
  readonly trust_step?: string;
}

/** The counts that `compile` prints. The first four count sentences. */
export interface CompileSummary {
  readonly adopted: number;
  readonly awaiting_adoption: number;
  readonly doubtful: number;
  readonly advice_only: number;
  readonly rules: number;
  readonly objecting_rules: number;
  readonly mode: Mode;
  readonly hosts: readonly HostCoverage[];
}

function sentenceCount(rules: readonly Rule[]): number {
  return new Set(rules.filter(isAdopted).map(({ source }) => `${source.file} ${source.digest}`)).size;
}

function summaryOf(compilation: Compilation): CompileSummary {
  const { document, candidates, doubtful, unrecognized, generated, plan } = compilation;
  const { policy } = document;
  const rules = activeRules(policy).filter(({ layer }) => !isLocalLayer(layer));
  const objecting = rules.filter(({ action }) => action !== "allow");
  const { hooks, targets, mode } = mergeSettings(policy.layers);
  const changed = new Set(plan?.changes.filter(isChanged).map(({ path }) => path));
  const coverageOf = (host: HostName): HostCoverage => {
    const emission = generated?.emissions.find(({ target }) => target.name === host);
    const wiring = generated?.wirings.find((each) => each.host === host);
    const hook = hooks.includes(host) && wiring?.obstacle === undefined;
    const levels = hook ? [] : objecting.map((rule) => emission?.enforcementOf(rule).level);
    return {
      host,
      hook,
      obstacle: wiring?.obstacle,
      binding:
        hook && mode === "enforce"
          ? objecting.length
          : levels.filter((level) => level === "exact" || level === "stricter").length,
      partly_binding: levels.filter((level) => level === "partial").length,
      trust_step: wiring?.paths.some((path) => changed.has(path)) ? wiring.trustStep : undefined,
    };
  };
  // Nothing is known about a target that `--target` left out of this run.
  const isKnown = (host: HostName): boolean =>
    !targets.includes(host) || generated?.emissions.some(({ target }) => target.name === host) === true;
  // A host that has no native rules is listed once it is wired.
  const isListed = (host: HostName): boolean =>
    hooks.includes(host) || BACK_END.targets.some(({ name }) => name === host);
  return {
    adopted: sentenceCount(rules),
    awaiting_adoption: sentenceCount(candidates.map(({ rule }) => rule)),
    doubtful: sentenceCount(doubtful.map(({ rule }) => rule)),
    advice_only: new Set(unrecognized.map(({ sentence }) => sentence.span)).size,
    rules: rules.length,
    objecting_rules: objecting.length,
    mode,
    hosts: HOST_NAMES.filter((host) => isListed(host) && isKnown(host)).map(coverageOf),
  };
}

export interface FoundCandidate {
  readonly id: string;
  readonly rule: RuleSpec;
  /** The rule in words. */
  readonly summary: string;
  readonly quote: string;
  readonly file: string;
  readonly line: number;
  readonly found_by: "grammar" | "agent";
  /** For an agent's proposal, the words of the rule that the file does not have. */
  readonly new_words?: readonly string[];
  /** For a doubtful candidate, why it is so, and the words of the sentence that the rule does not account for. */
  readonly reason?: string;
  readonly unaccounted?: readonly string[];
  /** The stale rule that this candidate replaces, and that rule's sentence. */
  readonly replaces?: { readonly id: string; readonly quote: string };
}

export interface UnrecognizedSentence {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly reason: string;
  readonly part?: string;
  readonly suggestion?: string;
}

/** `was` and `now` are the rule's sentence, or for `target_moved` the path of a file that it covered. */
export interface StaleRule {
  readonly rule: string;
  readonly state: Drift["state"] | "target_moved";
  readonly detail: string;
  readonly was: string;
  readonly now?: string;
  readonly remedy: Stale["remedy"] | "edit";
}

export interface CompileReport {
  readonly diagnostics: readonly PlacedDiagnostic[];
  readonly conflicts: readonly Conflict[];
  readonly ambiguous: Analysis["ambiguous"];
  readonly stale: readonly StaleRule[];
  /** What leaves policy.yaml because its source no longer has it. */
  readonly removed: readonly Removal[];
  readonly candidates: readonly FoundCandidate[];
  readonly doubtful: readonly FoundCandidate[];
  readonly unrecognized: readonly UnrecognizedSentence[];
  /** Empty after an error. */
  readonly changes: readonly FileChange[];
  readonly summary: CompileSummary;
}

export function lineFinder(files: ProjectFiles): (span: Span | undefined) => number {
  const positionsOf = memoised((file: string) => positionsIn(files.read(file)?.text ?? ""));
  return (span) => (span ? positionsOf(span.file)(span.start).line : 1);
}

export function placedIn(files: ProjectFiles, diagnostics: readonly Diagnostic[]): PlacedDiagnostic[] {
  return placeDiagnostics(diagnostics, (file) => files.read(file)?.text);
}

export function candidateReporter(
  files: ProjectFiles,
  stale: readonly Stale[],
): (candidate: Candidate) => FoundCandidate {
  const lineOf = lineFinder(files);
  const oldQuotes = new Map(stale.map(({ rule }) => [rule.id, rule.source.text]));
  return ({ rule, doubt, proposed, replaces }) => ({
    id: rule.id,
    rule: specOf(rule),
    summary: describeRule(rule, quoted),
    quote: rule.source.text,
    file: rule.source.file,
    line: lineOf(rule.span),
    found_by: proposed ? "agent" : "grammar",
    new_words: proposed?.newWords,
    reason: doubt?.reason,
    unaccounted: doubt?.words,
    replaces: replaces === undefined ? undefined : { id: replaces, quote: oldQuotes.get(replaces) ?? "" },
  });
}

export function staleRulesOf({ stale, moved = [] }: Compilation): StaleRule[] {
  return [
    ...stale.map(({ rule, state, detail, now, remedy }) => {
      return { rule: rule.id, state, detail, was: rule.source.text, now: now?.text, remedy };
    }),
    ...moved.map(({ rule, detail, move }): StaleRule => {
      return { rule: rule.id, state: "target_moved", detail, was: move.from, now: move.to, remedy: "edit" };
    }),
  ];
}

export function compileReportOf(compilation: Compilation, files: ProjectFiles): CompileReport {
  const { analysis, stale } = compilation;
  const lineOf = lineFinder(files);
  const found = candidateReporter(files, stale);
  return {
    diagnostics: placedIn(files, compilation.diagnostics),
    conflicts: analysis?.conflicts ?? [],
    ambiguous: analysis?.ambiguous ?? [],
    stale: staleRulesOf(compilation),
    removed: compilation.plan ? compilation.removed : [],
    candidates: compilation.candidates.map(found),
    doubtful: compilation.doubtful.map(found),
    unrecognized: compilation.unrecognized.map(({ sentence: { span, text }, reason, part, suggestion }) => {
      return { file: span.file, line: lineOf(span), text, reason, part, suggestion };
    }),
    changes: compilation.plan?.changes ?? [],
    summary: summaryOf(compilation),
  };
}
