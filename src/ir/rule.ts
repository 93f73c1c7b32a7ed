import type { Span } from "../base/source.ts";
import type { Action } from "./action.ts";
import type { Condition } from "./condition.ts";
import type { CapabilityPattern, CommandPattern, Glob } from "./patterns.ts";

export type Access = "write" | "read" | "commit";

/** When a hook asks for a required check. */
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
  /** Of `text`. The sentence is still there while one in `file` has this digest. */
  readonly digest: string;
  /** Of the rule that the sentence gave, before any edit by a person. */
  readonly proposal?: string;
}

export type RuleSource = DeclaredSource | SentenceSource | { readonly origin: "builtin"; readonly file?: undefined };

interface RuleBase {
  /** Outside the project layer it starts with the layer: `folder/web:dist`. */
  readonly id: string;
  /** Rules compete by priority only with those of the same layer. */
  readonly layer: string;
  readonly priority: number;
  readonly reason?: string;
  readonly condition?: Condition;
  readonly source: RuleSource;
  /** Where it was read. It is never stored, and is no part of the rule's meaning. */
  readonly span?: Span;
}

export interface Rewrite {
  readonly text: string;
  readonly words: readonly string[];
  /** Matches a command that is already in the new form. */
  readonly pattern: CommandPattern;
}

export interface CommandRule extends RuleBase {
  readonly kind: "command";
  readonly action: Action;
  readonly commands: readonly CommandPattern[];
  readonly except: readonly CommandPattern[];
  /** Present when the action is `rewrite`. With another action it is a suggestion. */
  readonly rewrite?: Rewrite;
}

export interface PathRule extends RuleBase {
  readonly kind: "protected_path";
  readonly action: Exclude<Action, "rewrite">;
  readonly paths: readonly Glob[];
  readonly except: readonly Glob[];
  readonly access: readonly Access[];
}

export interface Check {
  readonly name: string;
  /** Running any one of these is running the check. */
  readonly commands: readonly CommandPattern[];
}

export interface RequiredCheckRule extends RuleBase {
  readonly kind: "required_check";
  readonly action: "warn" | "block";
  readonly whenChanged: readonly Glob[];
  readonly checks: readonly Check[];
  readonly at: readonly CheckMoment[];
}

export interface DiffClassRule extends RuleBase {
  readonly kind: "diff_class";
  /** A diff class objects to nothing. */
  readonly action: "allow";
  readonly whenAllChanged: readonly Glob[];
  readonly skipChecks: readonly string[];
}

export interface CapabilityRule extends RuleBase {
  readonly kind: "capability";
  readonly action: Exclude<Action, "rewrite">;
  readonly capabilities: readonly CapabilityPattern[];
  readonly except: readonly CapabilityPattern[];
}

export type Rule = CommandRule | PathRule | RequiredCheckRule | DiffClassRule | CapabilityRule;

export type RuleKind = Rule["kind"];
