// Lowers an agent's rule, which is untrusted, to a candidate. Stored proposals are lowered again at each compile.
import validate from "../../../grammar/policy.schema.json?validator";
import { isRecord, listOf } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { checkSchema } from "../../frontend/data/schema.ts";
import type { LowerEntry } from "../../frontend/lower-policy.ts";
import type { Sentence } from "../../ir/instructions.ts";
import type { Proposal, Rejection } from "../../ir/proposals.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import { type Candidate, lowerExtracted } from "../adoption/candidates.ts";
import type { InstructionFile } from "../adoption/instruction-files.ts";
import { scopeOf, withinScope } from "../file-scope.ts";
import { idOf } from "../rule-id.ts";
import { type Mentions, newWordsOf } from "./grounding.ts";

export interface ProposalSource {
  readonly file: InstructionFile;
  readonly sentence: Sentence;
  readonly isInFile: Mentions;
}

export type LoweredProposal =
  | { readonly candidate: Candidate; readonly spec: Proposal["rule"]; readonly rejection?: undefined }
  | { readonly rejection: Rejection };

export function messagesOf(diagnostics: readonly Diagnostic[]): string {
  return diagnostics.map(({ message, hint }) => (hint ? `${message} (${hint})` : message)).join("; ");
}

/** Explains how the rule could allow more than the file does, if it could. */
function looseningIn(spec: Proposal["rule"], isInFile: Mentions): string | undefined {
  if (spec.action === "allow") return "a proposal may not have the action `allow`";
  if (spec.priority !== undefined) return "a proposal may not have a `priority`";
  if (spec.rewrite_to !== undefined && !isInFile(spec.rewrite_to)) {
    return `the file does not name the replacement ${quoted(spec.rewrite_to)}`;
  }
  const skipped = listOf(spec.skip_checks).find((check) => !isInFile(check));
  return skipped && `the file does not name the check ${quoted(skipped)}, so it cannot be skipped`;
}

/** Reports a `<placeholder>` in a path. It would be literal there, so the rule would match nothing. */
function placeholderIn(spec: Proposal["rule"]): string | undefined {
  const glob = [spec.paths, spec.in, spec.when_changed, spec.when_all_changed, spec.also_change]
    .flatMap(listOf)
    .find((each) => /<[^<>]*>/.test(each));
  return glob && `${quoted(glob)} has a placeholder, which no path has; write \`*\``;
}

export function lowerProposal(
  rule: unknown,
  { file, sentence, isInFile }: ProposalSource,
  lowerEntry: LowerEntry,
): LoweredProposal {
  const invalid = (reason: string): LoweredProposal => ({ rejection: { code: "invalid_rule", reason } });
  if (!isRecord(rule)) return invalid("`rule` must be an object");
  const asFrontmatter = { value: { rules: [{ ...rule, id: "proposal" }] }, spanOf: () => sentence.span };
  const checked = checkSchema<{ rules: readonly (RuleSpec | undefined)[] }>(validate, asFrontmatter);
  const [valid] = checked.value.value.rules ?? [];
  if (!valid) return invalid(messagesOf(checked.diagnostics));

  const { id: _, ...spec } = valid;
  const loosening = looseningIn(spec, isInFile);
  if (loosening) return { rejection: { code: "loosens", reason: loosening } };
  const placeholder = placeholderIn(spec);
  if (placeholder) return invalid(placeholder);

  const action = spec.action ?? (spec.rewrite_to === undefined ? "warn" : "rewrite");
  const id = idOf({ ...spec, action });
  const { value: extracted, diagnostics } = lowerExtracted(
    { spec: { ...withinScope(spec, scopeOf(file.text)), id }, sentence },
    file,
    lowerEntry,
  );
  if (!extracted) return invalid(messagesOf(diagnostics));
  return { candidate: { rule: extracted, proposed: { newWords: newWordsOf(spec, isInFile) } }, spec };
}
