import { capabilityDefinition } from "../kinds/capability/rule.ts";
import { coChangeDefinition } from "../kinds/co-change/rule.ts";
import { commandDefinition } from "../kinds/command/rule.ts";
import { contentDefinition } from "../kinds/content/rule.ts";
import { diffClassDefinition } from "../kinds/diff-class/rule.ts";
import { messageDefinition } from "../kinds/message/rule.ts";
import { pathDefinition } from "../kinds/protected-path/rule.ts";
import { checkDefinition } from "../kinds/required-check/rule.ts";
import type { Action } from "./action.ts";
import type { KindDefinition } from "./kind.ts";
import type { Access, CheckMoment, Rule, RuleKind, RuleOf, RuleSource } from "./rule.ts";
import type { ChangeKind, MessageKind } from "./written.ts";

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
  readonly access?: OneOrMany<Access | ChangeKind>;
  readonly capability?: OneOrMany<string>;
  readonly except?: OneOrMany<string>;
  readonly when_changed?: OneOrMany<string>;
  readonly checks?: OneOrMany<string>;
  readonly at?: OneOrMany<CheckMoment>;
  readonly when_all_changed?: OneOrMany<string>;
  readonly skip_checks?: OneOrMany<string>;
  readonly also_change?: OneOrMany<string>;
  readonly in?: OneOrMany<string>;
  readonly forbid?: OneOrMany<string>;
  readonly forbid_regex?: OneOrMany<string>;
  readonly forbid_import?: OneOrMany<string>;
  readonly where?: "anywhere" | "code" | "comments";
  readonly text_of?: OneOrMany<MessageKind>;
  readonly require_regex?: OneOrMany<string>;
  readonly conventional?: true | OneOrMany<string>;
  readonly condition?: string;
  readonly inside_scripts?: boolean;
  readonly reason?: string;
}

export const DEFINITIONS: { readonly [Kind in RuleKind]: KindDefinition<RuleOf<Kind>> } = {
  command: commandDefinition,
  protected_path: pathDefinition,
  required_check: checkDefinition,
  diff_class: diffClassDefinition,
  capability: capabilityDefinition,
  content: contentDefinition,
  message: messageDefinition,
  co_change: coChangeDefinition,
};

export function definitionOf({ kind }: Pick<Rule, "kind">): KindDefinition<Rule> {
  return DEFINITIONS[kind];
}

/** The canonical spec of a rule. Lowering it gives the same rule again. */
export function specOf(rule: Rule): RuleSpec {
  return {
    id: rule.id,
    kind: rule.kind,
    ...definitionOf(rule).toSpec(rule),
    condition: rule.condition?.text,
    inside_scripts: rule.insideScripts,
    action: definitionOf(rule).label ? undefined : rule.action,
    priority: rule.priority === 0 ? undefined : rule.priority,
    reason: rule.reason,
  };
}

export function storedForm(rule: Rule): RuleSpec & { readonly source: RuleSource } {
  return { ...specOf(rule), source: rule.source };
}
