import type { Span } from "../base/source.ts";
import type { CapabilityRule } from "../kinds/capability/rule.ts";
import type { CoChangeRule } from "../kinds/co-change/rule.ts";
import type { CommandRule } from "../kinds/command/rule.ts";
import type { ContentRule } from "../kinds/content/rule.ts";
import type { DiffClassRule } from "../kinds/diff-class/rule.ts";
import type { MessageRule } from "../kinds/message/rule.ts";
import type { PathRule } from "../kinds/protected-path/rule.ts";
import type { RequiredCheckRule } from "../kinds/required-check/rule.ts";
import type { Condition } from "./condition.ts";

export type Access = "write" | "read" | "commit";

/** When a hook asks for a required check or a co-change. */
export type CheckMoment = "commit" | "stop";

export interface DeclaredSource {
  readonly origin: "declared";
  /** Absent for a rule that a person wrote straight into policy.yaml. */
  readonly file?: string;
}

export interface SentenceSource {
  readonly origin: "compiled";
  readonly file: string;
  readonly text: string;
  /** The digest of `text`. The rule is stale once no sentence in `file` has it. */
  readonly digest: string;
  /** The digest of the rule as it was extracted, before any edit by a person. */
  readonly proposal?: string;
}

export type RuleSource = DeclaredSource | SentenceSource | { readonly origin: "builtin"; readonly file?: undefined };

export interface RuleBase {
  /** Outside the project layer, the id starts with the layer: `folder/web:dist`. */
  readonly id: string;
  /** Rules compete by priority only with those of the same layer. */
  readonly layer: string;
  readonly priority: number;
  readonly reason?: string;
  readonly condition?: Condition;
  /** The rule also applies to the existing lines of scripts and tasks. */
  readonly insideScripts?: true;
  readonly source: RuleSource;
  /** Where the rule was read. The span is never stored, and is no part of the rule's meaning. */
  readonly span?: Span;
}

export type Rule =
  | CommandRule
  | PathRule
  | RequiredCheckRule
  | DiffClassRule
  | CapabilityRule
  | ContentRule
  | MessageRule
  | CoChangeRule;

export type RuleKind = Rule["kind"];

export type RuleOf<Kind extends RuleKind> = Extract<Rule, { kind: Kind }>;
