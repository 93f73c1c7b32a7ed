import { joined } from "../../base/text.ts";
import type { Action } from "../../ir/action.ts";
import {
  alternatives,
  describeTexts,
  type KindDefinition,
  patternsOfKind,
  type Quote,
  textsOf,
} from "../../ir/kind.ts";
import type { TextPattern } from "../../ir/patterns.ts";
import type { RuleBase } from "../../ir/rule.ts";
import type { MessageKind } from "../../ir/written.ts";

export interface MessageRule extends RuleBase {
  readonly kind: "message";
  readonly action: Exclude<Action, "rewrite">;
  readonly textOf: readonly MessageKind[];
  readonly forbids: readonly TextPattern[];
  /** Regular expressions, of which a message must match one. */
  readonly requires: readonly TextPattern[];
  /** The types of Conventional Commits that are allowed. Empty for any type, and absent if there is no such format. */
  readonly conventional?: readonly string[];
}

export const MESSAGE_NAMES: Readonly<Record<MessageKind, string>> = {
  commit: "commit message",
  pr_title: "pull request title",
  pr_body: "pull request body",
  branch: "branch name",
};

export function describeConventional(types: readonly string[], quote: Quote): string {
  return `is not ${quote("type(scope): text")}${types.length > 0 ? ` with the type ${joined(types.map(quote), "or")}` : ""}`;
}

export const messageDefinition: KindDefinition<MessageRule> = {
  reads: "text",
  toSpec: ({ textOf, forbids, requires, conventional }) => ({
    text_of: textOf,
    forbid: textsOf(patternsOfKind(forbids, "text")),
    forbid_regex: textsOf(patternsOfKind(forbids, "regex")),
    require_regex: textsOf(requires),
    conventional: conventional?.length === 0 ? true : conventional,
  }),
  describe({ textOf, forbids, requires, conventional }, quote) {
    const names = textOf.map((each) => MESSAGE_NAMES[each]);
    const problems = [
      ...(forbids.length > 0 ? [`has ${describeTexts(forbids, quote)}`] : []),
      ...(requires.length > 0 ? [`does not match ${alternatives(requires, quote)}`] : []),
      ...(conventional ? [describeConventional(conventional, quote)] : []),
    ];
    return `write a ${joined(names, "or")} that ${problems.join(", or ")}`;
  },
};
