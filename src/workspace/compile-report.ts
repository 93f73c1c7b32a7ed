// A compilation as plain data, with offsets turned into lines: what the commands and the library report.
import type { Analysis } from "../analysis/analyse.ts";
import { describeRule } from "../backend/describe.ts";
import { memoised } from "../base/collections.ts";
import type { FileChange, ProjectFiles } from "../base/project-files.ts";
import { positionsIn, type Span } from "../base/source.ts";
import { quoted } from "../base/text.ts";
import type { Compilation } from "../compile.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { type PlacedDiagnostic, placeDiagnostics } from "../diagnostics/place.ts";
import type { Stale } from "../instructions/adoption/drift.ts";
import type { Candidate } from "../instructions/adoption/candidates.ts";
import type { Removal } from "../frontend/upkeep/removals.ts";
import type { Conflict, Drift } from "../ir/decision.ts";
import { type RuleSpec, specOf } from "../ir/rule-spec.ts";
import { type CompileSummary, summaryOf } from "./compile-summary.ts";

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
