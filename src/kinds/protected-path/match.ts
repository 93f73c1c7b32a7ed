import { holds } from "../../engine/context.ts";
import {
  anchorKey,
  COMMIT_RULES,
  floatingKey,
  globChoices,
  type KeyChoice,
  pathKeys,
  READ_RULES,
  rulesOf,
  WRITTEN_RULES,
} from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import type { Glob } from "../../ir/patterns.ts";
import { fixedPart, globMatching } from "../../patterns/glob.ts";
import { GERUNDS, guardsAccess, isChangeKind, type PathRule } from "./rule.ts";

function anchorChoices({ base, paths }: Glob): KeyChoice[] {
  return paths.flatMap((path) => {
    const [top] = fixedPart(path);
    return top === undefined ? [[floatingKey(base)]] : [[anchorKey(base)], [anchorKey(base, top)]];
  });
}

export const protectedPathMatcher: KindMatcher<PathRule> = {
  indexKeys: ({ paths, access }) => [
    ...globChoices(paths),
    ...paths.flatMap(anchorChoices),
    ...(access.includes("commit") ? [[COMMIT_RULES]] : []),
    ...(access.includes("read") ? [[READ_RULES]] : []),
    ...(access.some(isChangeKind) ? [[WRITTEN_RULES]] : []),
  ],
  match(context, subject) {
    if (subject.kind !== "file") return [];
    const { access, location, input, description } = subject;
    return rulesOf(context.ruleIndex, "protected_path", pathKeys(location)).flatMap((rule) => {
      const glob = guardsAccess(rule, access) ? globMatching(rule.paths, location) : undefined;
      if (!glob || globMatching(rule.except, location)) return [];
      const change = rule.access.includes(access) ? undefined : subject.change();
      if (!rule.access.includes(change ?? access)) return [];
      const truth = holds(rule.condition, context, input);
      const described = change ? description.replace(GERUNDS.write, GERUNDS[change]) : description;
      return truth === false ? [] : { rule, certain: truth === true, pattern: glob.text, subject: described };
    });
  },
};
