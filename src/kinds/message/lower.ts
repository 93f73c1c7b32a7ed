import type { Parsed } from "../../base/errors.ts";
import { ALL_BUT_REWRITE, chosen, type KindSyntax } from "../../frontend/rule-fields.ts";
import { parseRegex, parseText } from "../../frontend/text-pattern.ts";
import { MESSAGE_KINDS, type MessageKind } from "../../ir/written.ts";
import type { MessageRule } from "./rule.ts";

function parseType(text: string): Parsed<string> {
  return /^[\w-]+$/.test(text) ? { value: text } : { error: { message: "it must be one word, such as `feat`" } };
}

/** git refuses a branch name with the `: ` of a Conventional Commit, so such a rule would stop every new branch. */
function parseConventionalKind(kind: string): Parsed<MessageKind> {
  const hint = "give branches a rule of their own, such as `require_regex: ^(feat|fix)/`";
  return kind === "branch"
    ? { error: { message: "no branch name can be `conventional`", hint } }
    : { value: kind as MessageKind };
}

export const messageSyntax: KindSyntax<MessageRule> = {
  needs: [["text_of"], ["forbid", "forbid_regex", "require_regex", "conventional"]],
  allows: ["inside_scripts"],
  actions: ALL_BUT_REWRITE,
  globs: [],
  lower: ({ spec, each }) => ({
    textOf: chosen(
      spec.conventional ? each("text_of", "kind of message", parseConventionalKind) : spec.text_of,
      MESSAGE_KINDS,
      [],
    ),
    forbids: [...each("forbid", "text", parseText), ...each("forbid_regex", "regular expression", parseRegex)],
    requires: each("require_regex", "regular expression", parseRegex),
    conventional:
      spec.conventional === true
        ? []
        : spec.conventional === undefined
          ? undefined
          : each("conventional", "type", parseType),
  }),
};
