import { alternatives, isOnly, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { Glob } from "../../ir/patterns.ts";
import type { CheckMoment, RuleBase } from "../../ir/rule.ts";

export interface CoChangeRule extends RuleBase {
  readonly kind: "co_change";
  readonly action: "warn" | "block";
  readonly whenChanged: readonly Glob[];
  readonly except: readonly Glob[];
  /** One path that matches any of these must change too. */
  readonly alsoChange: readonly Glob[];
  readonly at: readonly CheckMoment[];
}

export const coChangeDefinition: KindDefinition<CoChangeRule> = {
  reads: "diff",
  heading: "Before you finish:",
  files: ({ whenChanged, except }) => ({ globs: whenChanged, except }),
  toSpec: ({ whenChanged, except, alsoChange, at }) => ({
    when_changed: textsOf(whenChanged),
    except: textsOf(except),
    also_change: textsOf(alsoChange),
    at,
  }),
  describe({ whenChanged, alsoChange }, quote) {
    const change = isOnly(whenChanged, "**") ? "any change" : `changing ${alternatives(whenChanged, quote)}`;
    return `change ${alternatives(alsoChange, quote)} after ${change}`;
  },
};
