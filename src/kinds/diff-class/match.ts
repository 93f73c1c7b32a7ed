import { unique } from "../../base/collections.ts";
import { governs, holds, shownPath } from "../../engine/context.ts";
import { globChoices, pathKeys, rulesOf } from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import { globMatching } from "../../patterns/glob.ts";
import type { DiffClassRule } from "./rule.ts";

export const diffClassMatcher: KindMatcher<DiffClassRule> = {
  indexKeys: (rule) => globChoices(rule.whenAllChanged),
  match(context, subject) {
    if (subject.kind !== "diff") return [];
    const rules = unique(subject.changed.flatMap((path) => rulesOf(context.ruleIndex, "diff_class", pathKeys(path))));
    return rules.flatMap((rule) => {
      const own = subject.changed.filter((path) => governs(rule, path));
      const pattern = own[0] && globMatching(rule.whenAllChanged, own[0])?.text;
      if (pattern === undefined || !own.every((path) => globMatching(rule.whenAllChanged, path))) return [];
      const truths = own.map((path) => holds(rule.condition, context, { path: shownPath(path) }));
      return truths.includes(false)
        ? []
        : { rule, certain: truths.every(Boolean), pattern, subject: subject.description };
    });
  },
};
