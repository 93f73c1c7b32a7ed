import { baseName } from "../../base/paths.ts";
import { type EvalContext, holds, shownPath } from "../../engine/context.ts";
import { globChoices, pathKeys, rulesOf, WRITTEN_RULES } from "../../engine/index-keys.ts";
import type { KindMatcher } from "../../engine/matchers.ts";
import { AGENTS_FILE, OUR_FOLDER, POLICY_FILE } from "../../ir/files.ts";
import type { Truth } from "../../patterns/condition.ts";
import { globMatching, type ResolvedPath } from "../../patterns/glob.ts";
import { mayMatch } from "../../patterns/words.ts";
import type { ContentRule } from "./rule.ts";
import { findViolations } from "./violations.lazy.ts";

/** These files state the rules, and so hold the forbidden text. A rule reaches one only by naming it. */
function statesRule({ source }: ContentRule, path: string): boolean {
  return (
    [POLICY_FILE, AGENTS_FILE].includes(baseName(path)) || path === source.file || path.startsWith(`${OUR_FOLDER}/`)
  );
}

/** The content rules whose patterns cover a file. */
export function contentRulesFor(context: EvalContext, location: ResolvedPath): ContentRule[] {
  const path = shownPath(location);
  return rulesOf(context.ruleIndex, "content", pathKeys(location)).filter((rule) => {
    const globs = statesRule(rule, path) ? rule.in.filter(({ text }) => text.endsWith(baseName(path))) : rule.in;
    return globMatching(globs, location) && !globMatching(rule.except, location);
  });
}

/** How often each line occurs. Lines are compared without the white space around them, so to indent one adds nothing. */
function lineCounts(lines: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const line of lines) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1);
  return counts;
}

/** The indexes of the lines that occur more often than in `before`, outside the start and end that are unchanged. */
function addedLines(lines: readonly string[], before: string | undefined): number[] {
  const old = before?.split("\n") ?? [];
  const shortest = Math.min(lines.length, old.length);
  let [head, tail] = [0, 0];
  while (head < shortest && lines[head] === old[head]) head += 1;
  while (head + tail < shortest && lines.at(-1 - tail) === old.at(-1 - tail)) tail += 1;

  const changed = lines.slice(head, lines.length - tail);
  const [counts, oldCounts] = [lineCounts(changed), lineCounts(old.slice(head, old.length - tail))];
  const isAdded = (line: string): boolean => (counts.get(line) ?? 0) > (oldCounts.get(line) ?? 0);
  return changed.flatMap((line, index) => (isAdded(line.trim()) ? head + index : []));
}

function mayMatchIn(rules: readonly ContentRule[], text: string): ContentRule[] {
  const lowerCased = text.toLowerCase();
  return rules.filter(({ forbids }) => forbids.some((pattern) => mayMatch(pattern, lowerCased)));
}

export const contentMatcher: KindMatcher<ContentRule> = {
  indexKeys: (rule) => [...globChoices(rule.in), [WRITTEN_RULES]],
  match(context, subject) {
    if (subject.kind !== "text") return [];
    const file = shownPath(subject.location);
    const truthOf = (rule: ContentRule): Truth => holds(rule.condition, context, { path: file });
    const covering = contentRulesFor(context, subject.location).filter((rule) => truthOf(rule) !== false);
    const rules = subject.written === undefined ? covering : mayMatchIn(covering, subject.written);
    if (rules.length === 0) return [];

    const revision = subject.revision();
    const lines = revision.text.split("\n");
    const added = addedLines(lines, revision.earlier[0]?.());
    const candidates = revision.problem ? rules : mayMatchIn(rules, added.map((index) => lines[index]).join("\n"));
    const matches = candidates.length === 0 ? [] : findViolations(candidates, file, revision, added);
    return matches.map((match) => ({ ...match, certain: match.certain && truthOf(match.rule) === true }));
  },
};
