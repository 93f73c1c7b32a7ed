import type { Action } from "./action.ts";
import type { Access, CheckMoment, Rule, RuleKind, RuleSource } from "./rule.ts";

export type OneOrMany<T> = T | readonly T[];

/** A rule as it is written in frontmatter and in policy.yaml, with its patterns still text. */
export interface RuleSpec {
  readonly id: string;
  readonly kind?: RuleKind;
  readonly action?: Action;
  readonly priority?: number;
  readonly command?: OneOrMany<string>;
  readonly executables?: OneOrMany<string>;
  readonly rewrite_to?: string;
  readonly paths?: OneOrMany<string>;
  readonly access?: OneOrMany<Access>;
  readonly capability?: OneOrMany<string>;
  readonly except?: OneOrMany<string>;
  readonly when_changed?: OneOrMany<string>;
  readonly checks?: OneOrMany<string>;
  readonly at?: OneOrMany<CheckMoment>;
  readonly when_all_changed?: OneOrMany<string>;
  readonly skip_checks?: OneOrMany<string>;
  readonly condition?: string;
  readonly reason?: string;
}

function texts(patterns: readonly { readonly text: string }[]): string[] | undefined {
  return patterns.length === 0 ? undefined : patterns.map(({ text }) => text);
}

function fieldsOf(rule: Rule): Partial<RuleSpec> {
  switch (rule.kind) {
    case "command":
      return { command: texts(rule.commands), except: texts(rule.except), rewrite_to: rule.rewrite?.text };
    case "protected_path":
      return { paths: texts(rule.paths), except: texts(rule.except), access: rule.access };
    case "required_check":
      return { when_changed: texts(rule.whenChanged), checks: rule.checks.map(({ name }) => name), at: rule.at };
    case "diff_class":
      return { when_all_changed: texts(rule.whenAllChanged), skip_checks: rule.skipChecks };
    case "capability":
      return { capability: texts(rule.capabilities), except: texts(rule.except) };
  }
}

/** The canonical way to write a rule. Lowering it gives the same rule again. */
export function specOf(rule: Rule): RuleSpec {
  return {
    id: rule.id,
    kind: rule.kind,
    ...fieldsOf(rule),
    condition: rule.condition?.text,
    action: rule.kind === "diff_class" ? undefined : rule.action,
    priority: rule.priority === 0 ? undefined : rule.priority,
    reason: rule.reason,
  };
}

export function storedForm(rule: Rule): RuleSpec & { readonly source: RuleSource } {
  return { ...specOf(rule), source: rule.source };
}
