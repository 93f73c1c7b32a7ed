import { digestOf } from "../../base/digest.ts";
import type { Proposal, Unrecognized } from "../../ir/instructions.ts";
import { folderLayer } from "../../ir/layer.ts";
import type { Rule, SentenceSource } from "../../ir/rule.ts";
import { specOf } from "../../ir/rule-spec.ts";
import type { Lowered } from "../lower-policy.ts";
import type { InstructionFile } from "./instruction-files.ts";

export type AdoptedRule = Rule & { readonly source: SentenceSource };

/** A rule that a sentence gives today. Its id may be taken. */
export type Offer = Rule & { readonly source: Required<SentenceSource> };

export interface Offered {
  readonly offers: readonly Offer[];
  readonly unrecognized: readonly Unrecognized[];
}

export function isAdopted(rule: Rule): rule is AdoptedRule {
  return rule.source.origin === "compiled";
}

/** Equal for two rules that do the same, whatever they are called and whatever reason they give. */
export function meaningOf(rule: Rule): string {
  return JSON.stringify({ ...specOf(rule), id: rule.layer, reason: undefined });
}

/** Equal for two rules about the same commands, paths or checks, whatever they do about them. */
export function subjectOf(rule: Rule): string {
  const { command, paths, capability, checks, skip_checks } = specOf(rule);
  return JSON.stringify([command, paths, capability, checks, skip_checks]);
}

export function offersOf(file: InstructionFile, lowerEntry: Lowered["lowerEntry"]): Offered {
  const layer = folderLayer(file.folder);
  const offers: Offer[] = [];
  const unrecognized = [...file.unrecognized];
  const lower = ({ spec, sentence }: Proposal): void => {
    const source = {
      origin: "compiled",
      file: file.path,
      text: sentence.text,
      digest: digestOf(sentence.text),
    } as const;
    const { value: rule, diagnostics } = lowerEntry({ spec, layer, source, spanOf: () => sentence.span });
    if (rule) offers.push({ ...rule, source: { ...source, proposal: digestOf(meaningOf(rule)) } });
    else unrecognized.push({ sentence, reason: diagnostics[0]?.message ?? "" });
  };
  file.proposals.forEach(lower);
  return { offers, unrecognized };
}
