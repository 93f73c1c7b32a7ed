import { memoised } from "../base/collections.ts";
import type { Conflict, RuleLocation } from "../ir/decision.ts";
import type { Rule } from "../ir/rule.ts";
import type { Settings } from "../ir/settings.ts";
import type { System } from "../ir/system.ts";
import type { RuleIndex } from "./rule-index.ts";

/** One project's policy, ready for requests. A policy that is only analysed has just the first two fields. */
export interface LoadedPolicy {
  readonly ruleIndex: RuleIndex;
  readonly system: System;
  /** A policy with conflicts answers every request with an error. */
  readonly conflicts?: readonly Conflict[];
  readonly locate?: (rule: Rule) => RuleLocation;
  /** Identifies the project. Its copies in several worktrees have the same value. */
  readonly project?: string;
  /** The policies that govern an absolute path. The first is this one, or its copy in the path's worktree. */
  readonly policiesAt?: (path: string) => readonly LoadedPolicy[];
  /** False for a policy that anyone could have left on the disk. Such a policy may object, and may not rewrite. */
  readonly mayRewrite?: () => boolean;
  /** A notice that git's copy of policy.yaml is in force, and why. */
  readonly fallback?: string;
  /** Why the policy cannot be read. It then has no rules, and whatever it governs is unresolved. */
  readonly error?: string;
}

/** The policy by itself, with each rule replaced by `change(rule)`, or left out where that is undefined. */
export function withRules(
  policy: LoadedPolicy,
  change: (rule: Rule) => Rule | undefined,
  settings: Settings = policy.ruleIndex.settings,
): LoadedPolicy {
  const changed = memoised(change);
  const rulesAt = (key: string): Rule[] => policy.ruleIndex.rulesAt(key).flatMap((rule) => changed(rule) ?? []);
  return { ...policy, ruleIndex: { settings, rulesAt }, policiesAt: undefined };
}
