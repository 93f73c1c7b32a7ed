import { once } from "../../base/collections.ts";
import { joinPath } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import { holds, shownPath } from "../../engine/context.ts";
import { rulesOf, WRITTEN_RULES } from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import { alternatives } from "../../ir/kind.ts";
import { globMatching, type ResolvedPath } from "../../patterns/glob.ts";
import type { CoChangeRule } from "./rule.ts";

export const coChangeMatcher: KindMatcher<CoChangeRule> = {
  indexKeys: () => [[WRITTEN_RULES]],
  match(context, subject) {
    if (subject.kind !== "diff") return [];
    const { changed, git, moment = git?.moment } = subject;
    const onBranch = once(() =>
      (git?.changedOnBranch() ?? []).map((path) => context.resolvedPath(joinPath(context.system.root, path))),
    );

    return rulesOf(context.ruleIndex, "co_change", [WRITTEN_RULES]).flatMap((rule) => {
      if (moment && !rule.at.includes(moment)) return [];
      const triggers = changed.flatMap((location) => {
        const [glob, path] = [globMatching(rule.whenChanged, location), shownPath(location)];
        // What a run has pulled or put back has changed since the prompt, and is no change of the run's.
        if (!glob || globMatching(rule.except, location) || (moment === "stop" && !git?.changeOf(path))) return [];
        const truth = holds(rule.condition, context, { path });
        return truth === false ? [] : { path, pattern: glob.text, certain: truth === true };
      });
      const meets = (location: ResolvedPath): boolean => globMatching(rule.alsoChange, location) !== undefined;
      const first = triggers.find(({ certain }) => certain) ?? triggers[0];
      if (!first || changed.some(meets) || onBranch().some(meets)) return [];
      return {
        rule,
        certain: first.certain,
        pattern: first.pattern,
        subject: `changing ${quoted(first.path)} without changing ${alternatives(rule.alsoChange, quoted)}`,
        changed: triggers.map(({ path }) => path),
      };
    });
  },
};
