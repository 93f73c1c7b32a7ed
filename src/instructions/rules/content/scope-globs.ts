// Converts the scope of a ban on code to the globs of its rule.
import { ENTRY_POINTS, LAYERS, SUPPORT_FILES, TEST_FILES } from "../../../../grammar/sentence/lexicon/languages.ts";
import { unique } from "../../../base/collections.ts";
import type { RuleDraft, SentenceContext } from "../extraction.ts";
import { exists, globOf, joinPaths } from "../path-text.ts";
import type { CodePattern } from "./code-pattern.ts";
import type { ContentScope } from "./scope.ts";

/** Prose quotes the code that it bans, so no rule applies to it. */
const PROSE = ["*.md", "*.mdx"];

const LEFT_OUT = {
  tests: [],
  not_tests: TEST_FILES,
  production: [...TEST_FILES, ...SUPPORT_FILES],
  library: [...TEST_FILES, ...SUPPORT_FILES, ...ENTRY_POINTS],
};

/** The `in` and `except` of a rule. */
export function globsOfScope(
  { paths, excluded, code }: ContentScope,
  { files = [], except: usual = [] }: CodePattern,
  context: SentenceContext,
): Pick<RuleDraft, "in" | "except"> {
  const language = files.length > 1 ? `*.{${files.map((glob) => glob.slice("*.".length)).join(",")}}` : files[0];
  const isAtAnyDepth = (glob: string): boolean =>
    /^[\w.-]+\/$/.test(glob) && (LAYERS.has(glob.slice(0, -1)) || !exists(glob, context));
  const inLanguage = (glob: string): string =>
    language && !/\.[\w{},]+$/.test(glob)
      ? joinPaths(isAtAnyDepth(glob) ? `**/${glob}` : glob, `**/${language}`)
      : glob;
  const isAllTests = paths.length === 0 && code === "tests";
  const everywhere = isAllTests ? TEST_FILES : [language ?? "**"];
  const except = unique([
    ...excluded.map((path) => globOf(path, context)),
    ...usual,
    ...(code ? LEFT_OUT[code] : []),
    ...(!language || isAllTests ? PROSE : []),
  ]);
  return {
    in: paths.length > 0 ? paths.map((path) => inLanguage(globOf(path, context))) : everywhere,
    ...(except.length > 0 && { except }),
  };
}
