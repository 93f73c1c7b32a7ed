import { joined } from "../../base/text.ts";
import type { Action } from "../../ir/action.ts";
import { alternatives, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { Glob } from "../../ir/patterns.ts";
import type { Access, RuleBase } from "../../ir/rule.ts";
import { CHANGE_KINDS, type ChangeKind } from "../../ir/written.ts";

export interface PathRule extends RuleBase {
  readonly kind: "protected_path";
  readonly action: Exclude<Action, "rewrite">;
  readonly paths: readonly Glob[];
  readonly except: readonly Glob[];
  readonly access: readonly (Access | ChangeKind)[];
}

export const GERUNDS: Readonly<Record<Access | ChangeKind, string>> = {
  write: "writing",
  read: "reading",
  commit: "committing",
  create: "creating",
  modify: "modifying",
  delete: "deleting",
};

export function isChangeKind(access: Access | ChangeKind): access is ChangeKind {
  return (CHANGE_KINDS as readonly string[]).includes(access);
}

/** The access of the effects that can match: `create`, `modify` and `delete` are all writes. */
export function basicAccess(access: Access | ChangeKind): Access {
  return isChangeKind(access) ? "write" : access;
}

export function guardsAccess(rule: PathRule, access: Access): boolean {
  return rule.access.some((each) => basicAccess(each) === access);
}

export const pathDefinition: KindDefinition<PathRule> = {
  reads: "call",
  // A rule that bans both reading and committing protects secrets, which git does not track.
  files: ({ paths, except, access }) =>
    access.includes("read") && access.includes("commit") ? undefined : { globs: paths, except },
  toSpec: (rule) => ({ paths: textsOf(rule.paths), except: textsOf(rule.except), access: rule.access }),
  describe({ access, paths }, quote) {
    const verbs = access.map((each) => (each === "write" ? "edit" : each));
    return `${joined(verbs, "or")} ${alternatives(paths, quote)}`;
  },
};
