import { groupBy } from "../../base/collections.ts";
import { holds, shownPath } from "../../engine/context.ts";
import { CHECK_RULES, globChoices, pathKeys, rulesOf } from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import { globMatching } from "../../patterns/glob.ts";
import type { RequiredCheckRule } from "./rule.ts";

export const checkMatcher: KindMatcher<RequiredCheckRule> = {
  indexKeys: (rule) => [...globChoices(rule.whenChanged), [CHECK_RULES]],
  match(context, subject) {
    if (subject.kind !== "diff") return [];
    const { changed, moment, description } = subject;
    const hits = changed.flatMap((location) =>
      rulesOf(context.ruleIndex, "required_check", pathKeys(location)).flatMap((rule) => {
        const [glob, path] = [globMatching(rule.whenChanged, location), shownPath(location)];
        if (!glob || (moment && !rule.at.includes(moment))) return [];
        const truth = holds(rule.condition, context, { path });
        return truth === false ? [] : { rule, certain: truth === true, pattern: glob.text, path };
      }),
    );
    return Array.from(
      groupBy(hits, ({ rule }) => rule),
      ([rule, own]) => ({
        rule,
        certain: own.some(({ certain }) => certain),
        pattern: own[0]?.pattern ?? "",
        subject: description,
        changed: own.map(({ path }) => path),
      }),
    );
  },
};
