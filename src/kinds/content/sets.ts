// An added line is modelled as its code, a string literal, a comment and a module that it imports. Each may be empty.
import { all, any, type Formula, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { inGlobs, pathInputs, typedPath } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { forbiddenSet, ONE_LINE, plainlyAbout } from "../../analysis/solver/sets/texts.ts";
import { globSet } from "../../analysis/solver/texts/glob-set.ts";
import { oneOf, wildcardSet } from "../../analysis/solver/texts/text-set.ts";
import { CWD, PATH, textVariable } from "../../analysis/solver/variables/text.ts";
import { groupBy, once } from "../../base/collections.ts";
import type { TextPattern } from "../../ir/patterns.ts";
import { type Language, languageOf, LANGUAGES } from "../../languages/languages.ts";
import type { ContentRule } from "./rule.ts";

const IN_CODE = textVariable("code", "", ONE_LINE);
const IN_STRING = textVariable("string", "", ONE_LINE);
const IN_COMMENT = textVariable("comment", "", ONE_LINE);
const MODULE = textVariable("module", "", ONE_LINE);

function inLanguages(languages: readonly Language[]): Formula {
  return any(languages.flatMap(({ extensions }) => extensions.map((each) => is(PATH, globSet(["**", `*.${each}`])))));
}

const isLexed = once(() => inLanguages(LANGUAGES));

const bySeparator = once(() =>
  Array.from(groupBy(LANGUAGES, ({ imports }) => imports?.separator)).flatMap(([separator, languages]) =>
    separator === undefined ? [] : { separator, files: inLanguages(languages) },
  ),
);

function importing(module: string): Formula {
  const below = (separator: string): Formula => is(MODULE, wildcardSet([module + separator, ""]));
  return any(
    bySeparator().map(({ separator, files }) => all([any([is(MODULE, oneOf([module])), below(separator)]), files])),
  );
}

function linesMatching(pattern: TextPattern, where: ContentRule["where"]): Formula {
  if (pattern.kind === "import") return importing(pattern.text);
  const set = forbiddenSet(pattern, false);
  const anywhere = any([IN_CODE, IN_COMMENT, IN_STRING].map((part) => is(part, set)));
  return where === "anywhere"
    ? anywhere
    : any([is(where === "code" ? IN_CODE : IN_COMMENT, set), all([anywhere, not(isLexed())])]);
}

export const contentSets: KindSets<ContentRule> = {
  inputNames: () => ["path"],
  inputs: pathInputs(PATH, ["path"]),
  requests: (rule, { precision }) =>
    all([
      inGlobs(PATH, rule.in, precision),
      not(inGlobs(PATH, rule.except, "exact")),
      any(rule.forbids.map((pattern) => linesMatching(pattern, rule.where))),
      plainlyAbout(precision, rule.forbids),
    ]),
  witness(model) {
    const path = valueOf(model, PATH);
    const language = languageOf(path);
    const [module, code, string, comment] = [MODULE, IN_CODE, IN_STRING, IN_COMMENT].map((part) =>
      valueOf(model, part),
    );
    const parts = [
      module && language?.imports?.example(module),
      code,
      string && `"${string}"`,
      comment && `${language?.comment ?? "#"} ${comment}`,
    ];
    return { path: typedPath(path, valueOf(model, CWD)), added: parts.filter(Boolean).join(" ") };
  },
  globs: (rule) => rule.in,
  narrowsWhenPlain: () => true,
  atoms: (rule) =>
    rule.in.flatMap((glob) => rule.forbids.map((pattern) => ({ ...rule, in: [glob], forbids: [pattern] }))),
  excepted: (rule) => ({ ...rule, in: rule.except, except: [] }),
};
