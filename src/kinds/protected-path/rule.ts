import { joined } from "../../base/text.ts";
import type { Action } from "../../ir/action.ts";
import { alternatives, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { Glob } from "../../ir/patterns.ts";
import type { Access, RuleBase } from "../../ir/rule.ts";

export interface PathRule extends RuleBase {
  readonly kind: "protected_path";
  readonly action: Exclude<Action, "rewrite">;
  readonly paths: readonly Glob[];
  readonly except: readonly Glob[];
  readonly access: readonly Access[];
}

const VERBS: Readonly<Record<Access, string>> = { read: "read", write: "edit", commit: "commit" };

export const pathDefinition: KindDefinition<PathRule> = {
  reads: "call",
  toSpec: (rule) => ({ paths: textsOf(rule.paths), except: textsOf(rule.except), access: rule.access }),
  describe({ access, paths }, quote) {
    const verbs = access.map((each) => VERBS[each]);
    return `${joined(verbs, "or")} ${alternatives(paths, quote)}`;
  },
};
