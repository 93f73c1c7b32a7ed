import { joined, quoted } from "../base/text.ts";
import { conflict, deadRule, undecided } from "../diagnostics/catalogue/analysis.ts";
import type { Diagnostic, Label } from "../diagnostics/diagnostic.ts";
import { showRequest } from "../engine/show-request.ts";
import type { Conflict } from "../ir/decision.ts";
import type { Request } from "../ir/request.ts";
import { definitionOf } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";

export interface Finding {
  /** The rule that the finding is about. */
  readonly rule: Rule;
  readonly diagnostic: Diagnostic;
  readonly conflict?: Conflict;
  readonly ambiguous?: { readonly rules: readonly string[]; readonly witness: Request };
}

/** A label at each rule's source, with its action. */
export function labelsOf(rules: readonly Rule[]): Label[] {
  return rules.flatMap((rule) => {
    const step = definitionOf(rule).label ?? rule.action;
    const text = rule.kind === "command" && rule.action === "rewrite" ? `rewrite to ${rule.rewrite?.text}` : step;
    return rule.span ? { span: rule.span, text } : [];
  });
}

export function namesOf(rules: readonly Rule[]): string {
  return joined(rules.map(({ id }) => quoted(id)));
}

interface ConflictFacts {
  /** The rule that loses comes first. */
  readonly rules: readonly [Rule, ...Rule[]];
  readonly witness: Request;
  readonly detail: string;
  /** Says what happens to the witness, given the witness in words. */
  readonly evidence: (witness: string) => string;
  readonly fix: string;
}

export function conflictOf({ rules, witness, detail, evidence, fix }: ConflictFacts): Finding {
  return {
    rule: rules[0],
    diagnostic: conflict({ detail, evidence: evidence(showRequest(witness)), fix }, ...labelsOf(rules)),
    conflict: { rules: rules.map(({ id }) => id), kinds: rules.map(({ kind }) => kind), detail, witness },
  };
}

/** The warning for what would be a conflict between rules of one layer and priority. */
export function deadRuleOf({ rules, witness, detail, evidence, fix }: ConflictFacts): Finding {
  const diagnostic = deadRule({ detail, evidence: evidence(showRequest(witness)), fix }, ...labelsOf(rules));
  return { rule: rules[0], diagnostic };
}

/** Turns a check's answer into findings. `whether` words the question, for the diagnostic if it is undecided. */
export function findingsOf(
  answer: Finding | undefined | "undecided",
  whether: string,
  ...rules: [Rule, ...Rule[]]
): Finding[] {
  if (answer !== "undecided") return answer ? [answer] : [];
  return [{ rule: rules[0], diagnostic: undecided({ whether }, ...labelsOf(rules)) }];
}
