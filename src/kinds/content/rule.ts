import type { Action } from "../../ir/action.ts";
import { alternatives, describeTexts, isOnly, type KindDefinition, patternsOfKind, textsOf } from "../../ir/kind.ts";
import type { Glob, TextPattern } from "../../ir/patterns.ts";
import type { RuleBase } from "../../ir/rule.ts";

export interface ContentRule extends RuleBase {
  readonly kind: "content";
  readonly action: Exclude<Action, "rewrite">;
  readonly in: readonly Glob[];
  readonly except: readonly Glob[];
  readonly forbids: readonly TextPattern[];
  /** It does not apply to imports, which are always code. */
  readonly where: "anywhere" | "code" | "comments";
}

export const contentDefinition: KindDefinition<ContentRule> = {
  reads: "text",
  files: ({ in: globs, except }) => ({ globs, except }),
  toSpec: ({ in: globs, except, forbids, where }) => ({
    in: textsOf(globs),
    except: textsOf(except),
    forbid: textsOf(patternsOfKind(forbids, "text")),
    forbid_regex: textsOf(patternsOfKind(forbids, "regex")),
    forbid_import: textsOf(patternsOfKind(forbids, "import")),
    where: where === "anywhere" ? undefined : where,
  }),
  describe({ in: globs, forbids, where }, quote) {
    const files = isOnly(globs, "**") ? "any file" : alternatives(globs, quote);
    return `add ${describeTexts(forbids, quote)} to ${where === "anywhere" ? "" : `the ${where} of `}${files}`;
  },
};
