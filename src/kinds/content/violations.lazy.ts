// Loaded only when a rule's text may be in the added lines.
import { groupBy } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import type { Match } from "../../engine/verdict.ts";
import { shownSource } from "../../ir/decision.ts";
import { describeTexts } from "../../ir/kind.ts";
import { NOT_JUDGED, type Revision } from "../../ir/written.ts";
import { type Language, languageOf } from "../../languages/languages.ts";
import type { ContentRule } from "./rule.ts";
import { FileVersion } from "./file-version.ts";

type ContentMatch = Match & { readonly rule: ContentRule };

/** The files that a diff deletes are one earlier version of every file that it creates, and are lexed only once. */
const parsedVersions = new WeakMap<Revision["earlier"][number], Map<Language | undefined, FileVersion>>();

function parsed(version: Revision["earlier"][number], file: string, language: Language | undefined): FileVersion {
  const byLanguage = parsedVersions.get(version) ?? new Map<Language | undefined, FileVersion>();
  const source = byLanguage.get(language) ?? new FileVersion(file, version() ?? "", language);
  parsedVersions.set(version, byLanguage.set(language, source));
  return source;
}

/** A file that is not source code is probably an image or data, so the rule only warns that it was not judged. */
function notJudged(rule: ContentRule, file: string, problem: string, isSource: boolean): ContentMatch {
  return {
    rule: isSource ? rule : { ...rule, action: "warn" },
    certain: false,
    pattern: rule.forbids[0]?.text ?? "",
    subject: `${quoted(file)}, which is ${problem} and ${NOT_JUDGED}`,
    at: { file },
  };
}

/** The lines among `added` that break a rule, and that no earlier version had as often in the same way. */
export function findViolations(
  rules: readonly ContentRule[],
  file: string,
  revision: Revision,
  added: readonly number[],
): ContentMatch[] {
  const { text, earlier, problem, isFragment } = revision;
  const language = languageOf(file, text);
  if (problem && !(problem === "binary" && language)) {
    return rules.filter(({ action }) => action !== "allow").map((rule) => notJudged(rule, file, problem, !!language));
  }
  const source = new FileVersion(file, text, language);

  return rules.flatMap((rule) => {
    const breaches = (version: FileVersion, line: string): number =>
      version
        .indexesByLine()
        .get(line)
        ?.filter((index) => version.patternAt(index, rule)).length ?? 0;
    const found = added.flatMap((index) => {
      const pattern = source.patternAt(index, rule);
      return pattern ? { index, pattern } : [];
    });
    const fresh = [...groupBy(found, ({ index }) => source.lines[index]?.trim() ?? "")].flatMap(([line, own]) => {
      const count = breaches(source, line);
      // A later version may need git, and is read only if the line is still new.
      const surplus = earlier.reduce(
        (left, version) => (left > 0 ? Math.min(left, count - breaches(parsed(version, file, language), line)) : 0),
        own.length,
      );
      return surplus > 0 ? own.slice(-surplus) : [];
    });
    return fresh
      .toSorted((a, b) => a.index - b.index)
      .map(({ index, pattern }) => {
        const at = isFragment ? { file } : { file, line: index + 1 };
        const subject = `adding ${describeTexts([pattern], quoted)} to ${quoted(shownSource(at))}`;
        return { rule, certain: true, pattern: pattern.text, subject, at };
      });
  });
}
