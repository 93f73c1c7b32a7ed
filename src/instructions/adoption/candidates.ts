import { digestOf } from "../../base/digest.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import type { LowerEntry } from "../../frontend/lower-policy.ts";
import type { Doubt, ExtractedSpec, Unrecognized } from "../../ir/instructions.ts";
import { folderLayer } from "../../ir/layer.ts";
import type { Rule, SentenceSource } from "../../ir/rule.ts";
import { specOf } from "../../ir/rule-spec.ts";
import type { InstructionFile } from "./instruction-files.ts";

export type AdoptedRule = Rule & { readonly source: SentenceSource };

/** A rule that a sentence gives now. Its id may clash with that of another rule. */
export type ExtractedRule = Rule & { readonly source: Required<SentenceSource> };

/** A rule that the grammar or an agent finds in a sentence, and that a person may adopt. */
export interface Candidate {
  readonly rule: ExtractedRule;
  readonly doubt?: Doubt;
  /** Present if an agent proposed the rule. `newWords` are the words of the rule that its file does not have. */
  readonly proposed?: { readonly newWords: readonly string[] };
  /** The id of the stale rule whose place it takes. */
  readonly replaces?: string;
}

export interface FileCandidates {
  readonly candidates: readonly Candidate[];
  readonly unrecognized: readonly Unrecognized[];
}

export function isAdopted(rule: Rule): rule is AdoptedRule {
  return rule.source.origin === "compiled";
}

/** A key that is equal for two rules with the same effect. It ignores the id and the reason. */
export function meaningOf(rule: Rule): string {
  return JSON.stringify({ ...specOf(rule), id: rule.layer, reason: undefined });
}

/** A key that is equal for two rules about the same commands, paths, checks or texts. It ignores the action. */
export function subjectOf(rule: Rule): string {
  const { command, paths, capability, checks, skip_checks, also_change, ...spec } = specOf(rule);
  const texts = [spec.text_of, spec.forbid, spec.forbid_regex, spec.forbid_import];
  return JSON.stringify([command, paths, capability, checks, skip_checks, also_change, ...texts]);
}

export function lowerExtracted(
  { spec, sentence }: ExtractedSpec,
  file: InstructionFile,
  lowerEntry: LowerEntry,
): Checked<ExtractedRule | undefined> {
  const source = { origin: "compiled", file: file.path, text: sentence.text, digest: digestOf(sentence.text) } as const;
  const entry = { spec, layer: folderLayer(file.folder), source, spanOf: () => sentence.span };
  const { value: rule, diagnostics } = lowerEntry(entry);
  return { value: rule && { ...rule, source: { ...source, proposal: digestOf(meaningOf(rule)) } }, diagnostics };
}

/** The grammar's candidates from one file. */
export function extractedFrom(file: InstructionFile, lowerEntry: LowerEntry): FileCandidates {
  const candidates: Candidate[] = [];
  const unrecognized = [...file.unrecognized];
  for (const extracted of file.specs) {
    const { value: rule, diagnostics } = lowerExtracted(extracted, file, lowerEntry);
    if (rule) candidates.push({ rule, doubt: extracted.doubt });
    else unrecognized.push({ sentence: extracted.sentence, reason: diagnostics[0]?.message ?? "" });
  }
  return { candidates, unrecognized };
}
