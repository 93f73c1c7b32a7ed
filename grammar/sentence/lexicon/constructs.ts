// The constructs that instruction files often ban, and the ways to look one up.
import { groupBy, once } from "../../../src/base/collections.ts";
import { call, CONFIGURATION, type Construct, LOGGING, SILENCING, suppression, TYPING, WAITING } from "./construct.ts";
import { JAVASCRIPT } from "./javascript-constructs.ts";
import { LANGUAGES } from "./languages.ts";
import { phrasesIn, words } from "./notation.ts";
import { MARKUP, STYLING } from "./styling.ts";

const { javascript, python, rust, go, java, kotlin, swift, cpp, csharp, ruby, php, dart } = LANGUAGES;
const [JS, PY] = [javascript.files, python.files];

export const EMOJI = String.raw`[\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}\x{23E9}-\x{23FA}\x{1F300}-\x{1FAFF}]`;

/** The start of a line, as far as no comment has begun. */
const BEFORE_COMMENT = "^(?:[^/*<]|/[^/*]|<[^!])*<?";

const CONSTRUCTS: readonly Construct[] = [
  ...STYLING,
  ...JAVASCRIPT,
  suppression("type: ignore, noqa, pyright: ignore, pragma: no cover", PY),
  { ...suppression("pylint: disable", PY), english: "pylint disable|disables" },
  { code: '"""', english: "docstrings", files: PY, regex: String.raw`^\s*"""\w`, where: "anywhere", isLocal: true },
  suppression("nolint", go.files),
  suppression("rubocop:disable", ruby.files),
  suppression("swiftlint:disable", swift.files),
  { code: "@pytest.mark.skip", files: PY, purposes: SILENCING },
  { code: "#[ignore]", files: rust.files, purposes: SILENCING },
  { code: "@SuppressWarnings, @Disabled", files: java.files, purposes: SILENCING },
  { code: "#pragma warning disable", files: csharp.files, purposes: SILENCING },
  { code: "eval", files: [...JS, ...PY, ...php.files, ...ruby.files], regex: call("eval") },
  {
    code: "print",
    english: "print statement|statements|calls",
    files: [...PY, ...swift.files, ...dart.files],
    regex: call("print"),
    purposes: LOGGING,
  },
  { code: "except", english: "bare except|excepts", files: PY, regex: String.raw`\bexcept *:` },
  {
    code: "import *",
    english: "wildcard|star import|imports",
    files: [...PY, ...java.files, ...kotlin.files],
    regex: String.raw`\bimport (?:[\w. ]+\.)?\*`,
  },
  { code: "from .", english: "relative import|imports", files: PY, regex: String.raw`^\s*from \.` },
  {
    code: "=[]",
    english: "mutable default arguments|args",
    files: PY,
    regex: String.raw`\bdef .*= ?(?:\[\]|\{\})[,)]`,
  },
  { code: "class Test", english: "class-based tests, test classes", files: PY, regex: String.raw`^class Test\w*[:(]` },
  {
    code: "inline import",
    english:
      "inline|local|lazy|deferred|function-level|function-local|in-function imports, imports inside|in|within functions|methods, imports inside|in|within function|method bodies",
    files: PY,
    // Four spaces may be a block under `if TYPE_CHECKING:` or `try:`.
    regex: String.raw`^ {8,}(?:import \w|from \S+ import )`,
    isLocal: true,
  },
  { code: "except: pass", files: PY, regex: String.raw`\bexcept(?: Exception)?: *pass\b` },
  { code: "assert", files: PY, regex: String.raw`^\s*assert\b`, isLocal: true },
  { code: "Optional, Union, List, Dict, Tuple, Set", files: PY, purposes: TYPING },
  { code: "Any", files: PY, purposes: TYPING },
  { code: "@dataclass, @pytest.mark.asyncio", files: PY, isLocal: true },
  { code: "os.path", files: PY, purposes: "path file" },
  { code: "os.system, datetime.utcnow, shell=True, breakpoint, getattr, hasattr", files: PY },
  { code: "unwrap", files: rust.files, regex: String.raw`\.unwrap\(\)`, purposes: "err" },
  { code: "expect", files: rust.files, regex: String.raw`\.expect\(`, purposes: "err" },
  {
    code: "#[allow, #[allow], #[allow()], [allow()], #[allow(...)]",
    files: rust.files,
    regex: String.raw`#!?\[allow\(`,
    purposes: SILENCING,
  },
  { code: "let _ =", files: rust.files, purposes: "err fallible result" },
  { code: "use *", english: "wildcard|glob|star import|imports", files: rust.files, regex: String.raw`^use .*::\*;` },
  { code: "unsafe", english: "unsafe code|blocks|rust", files: rust.files },
  { code: "panic, panics", files: [...rust.files, ...go.files], regex: String.raw`\bpanic!?\(`, purposes: "err" },
  { code: "todo!, unimplemented!, unreachable!, dbg!, println!, eprintln!", files: rust.files, purposes: LOGGING },
  {
    code: "fmt.Println, fmt.Printf, fmt.Print, log.Printf, log.Println, log.Fatal, interface{}",
    files: go.files,
    purposes: LOGGING,
  },
  { code: "init", files: go.files, regex: String.raw`^func init\(` },
  { code: "@Autowired", english: "field injection", files: java.files, except: ["test/"], purposes: "field inject" },
  { code: "System.out, System.out.println, printStackTrace", files: java.files, purposes: LOGGING },
  { code: "!!, GlobalScope, LiveData, runBlocking", files: kotlin.files },
  { code: "var", files: [...csharp.files, ...java.files], regex: String.raw`\bvar \w+ (?:=|in|:) ` },
  { code: ".Result", files: csharp.files, regex: String.raw`Async\([^()]*\)\.Result\b` },
  { code: "try!, as!", files: swift.files },
  {
    code: "force unwrap, !",
    english: "force unwraps|unwrapping, force-unwraps, force-unwrapping",
    files: swift.files,
    regex: String.raw`[)\]]!(?:[^=]|$)|\w![.,)]|= [\w.]+!$`,
  },
  { code: "using namespace, using namespace std, using namespace std;, goto, NULL", files: cpp.files },
  { code: "malloc", files: cpp.files, regex: call("malloc"), isLocal: true },
  { code: "new", files: cpp.files, regex: String.raw`(?:=|return) new \w`, nearby: /`new`\W+(?:or |and )?`delete`/ },
  { code: "async void, Console.WriteLine", files: csharp.files, purposes: LOGGING },
  { code: "== null, != null", files: csharp.files },
  { code: "#region", english: "code regions, region directives", files: [...csharp.files, ...JS], where: "anywhere" },
  {
    code: "namespace {",
    english: "block-scoped namespaces",
    files: csharp.files,
    regex: String.raw`^namespace [\w.]+ *\{?$`,
  },
  { code: "dd, var_dump", files: php.files, regex: call("(?:dd|var_dump)"), purposes: LOGGING },
  { code: "env", files: php.files, regex: call("env"), except: CONFIGURATION, isLocal: true },
  { code: "Date.now, new Date, Math.random, setTimeout, localStorage", files: JS, isLocal: true },
  { code: "useEffect, useState, useMemo, useCallback", files: JS, isLocal: true },
  { code: "process.env", files: JS, except: CONFIGURATION, isLocal: true },
  { code: "os.environ, os.getenv", files: PY, except: CONFIGURATION, isLocal: true },
  { code: "fetch", files: JS, regex: call("fetch"), isLocal: true },
  { code: "asyncio.run, except Exception", files: PY, isLocal: true },
  { code: "time.sleep", files: PY, isLocal: true, purposes: WAITING },
  { code: "time.Sleep", files: go.files, isLocal: true, purposes: WAITING },
  { code: "Thread.sleep", files: [...java.files, ...kotlin.files], isLocal: true, purposes: WAITING },
  {
    code: "Arrange",
    regex: String.raw`^\s*(?://|#) ?(?:Arrange|Act|Assert)(?: ?[&/+] ?\w+)?$`,
    where: "anywhere",
    nearby: /\bcomments\b/,
  },
  {
    code: "separator comment",
    english: "decorative? section separator|separators|dividers comments?, banner|separator|divider comments",
    regex: "^\\s*(?://|#) ?[-=─]{3,}",
    where: "anywhere",
  },
  { code: "trailing space", english: "trailing whitespace|spaces", regex: String.raw`[ \t]$`, where: "anywhere" },
  { code: "TODO, FIXME", english: "todo comments, todos", where: "comments" },
  { code: "tabs", regex: String.raw`^\t`, where: "anywhere", nearby: /\bspaces?\b|indent/i },
  {
    code: "home folder",
    english: "hardcoded|hard-coded absolute|user-specific|machine-specific paths",
    regex: String.raw`["'](?:/Users/|/home/|C:\\+Users\\)\w`,
    where: "anywhere",
  },
  { code: "SELECT *", where: "anywhere" },
  { code: "emoji", english: "emoji, emojis", regex: EMOJI, where: "anywhere", isInProse: true },
  {
    code: "—",
    english: "em dash|dashes, em-dash, em-dashes, emdash, emdashes",
    regex: "—",
    where: "anywhere",
    isInProse: true,
  },
  {
    code: "non-ASCII",
    english: "non-ascii characters|text, unicode symbols",
    regex: String.raw`[^\x00-\x7F]`,
    where: "anywhere",
    isInProse: true,
  },
  {
    code: "visible emoji",
    english: "visible emoji, emoji icons",
    files: MARKUP,
    regex: BEFORE_COMMENT + EMOJI,
    where: "anywhere",
  },
  { code: "visible —", english: "visible em dash", files: MARKUP, regex: `${BEFORE_COMMENT}—`, where: "anywhere" },
  {
    code: "comments",
    english: "code comments",
    regex: "(?:^|\\s)(?://|#) [A-Za-z][a-z]+ [a-z]",
    where: "comments",
    isLocal: true,
    nearby: /\bcod(?:e|ing)\b(?! review)/i,
  },
];

/** Styles that have one alternative, so that to demand the style is to ban the construct. */
export const OPPOSITES: readonly { readonly style: RegExp; readonly construct: string }[] = [
  { style: /^named exports$/i, construct: "default exports" },
  { style: /^absolute imports$/i, construct: "relative imports" },
  {
    style: /^(?:the )?(?:(?:path )?alias )?`@\/?\*?`(?: path| import)?(?: alias(?:es)?| imports)?$/i,
    construct: "relative imports",
  },
  { style: /^(?:esm|es6? modules)$/i, construct: "commonjs" },
  { style: /^(?:react )?function(?:al)? (?:react )?components$/i, construct: "class components" },
  { style: /^(?:the )?composition api$/i, construct: "options api" },
  { style: /^`#!\[(?:forbid|deny)\(unsafe_code\)\]`$/, construct: "unsafe code" },
  { style: /^(?:the )?`node:` (?:prefix|protocol)$/, construct: "unprefixed built-in imports" },
  { style: /^(?:top|module)-level imports$/i, construct: "inline imports" },
  { style: /^file-scoped namespace(?:s| declarations)$/i, construct: "block-scoped namespaces" },
  { style: /^ascii(?: characters)?$/i, construct: "non-ascii characters" },
  { style: /^strict equality$/i, construct: "loose equality" },
  { style: /^constructor injection$/i, construct: "field injection" },
];

/** The comments and markers that silence each kind of finding. */
export const SUPPRESSIONS: readonly { readonly silences: RegExp; readonly codes: readonly string[] }[] = [
  {
    silences: /^(?:(?:es)?lint(?:er|ing)?|clippy) (?:rule|warning|error|lint)s?$/i,
    codes: ["eslint-disable", "noqa", "nolint", "#[allow", "rubocop:disable", "swiftlint:disable"],
  },
  { silences: /^(?:failing )?tests$/i, codes: ["it.skip", "@pytest.mark.skip", "#[ignore]", "@Disabled"] },
  { silences: /^(?:type|typescript|mypy) errors?$/i, codes: ["@ts-ignore", "type: ignore"] },
];

/** A name for the comments that silence a linter: "lint suppressions". */
export const LINT_COMMENTS =
  /^(?:inline |any other |other )?(?:(?:es)?lint(?:er|ing)?|clippy)(?: rule)?[- ](?:disable|ignore|suppression)s?(?: comments)?$/i;

/** Constructs that are recognised without backticks, if they stand alone: "Avoid enums". */
export const BARE_NAMES = words(`any enums classes interfaces types var eval print unwrap expect panic panics semicolons
  gradients comments tabs hex unsafe JSDoc Arrange LiveData Union List Dict innerHTML`);

export const CONSTRUCT_NAMES = CONSTRUCTS.flatMap(({ english }) => english ?? []).join(", ");

/** A construct, and the one of its spellings that a name stands for. */
export interface KnownConstruct extends Construct {
  readonly spelling: string;
}

const bySpelling = once(() => {
  const entries = CONSTRUCTS.flatMap((construct) => {
    const spellings = construct.code.split(", ").map((spelling) => ({ ...construct, spelling }));
    const english = construct.english ? phrasesIn(construct.english).map((phrase) => phrase.join(" ")) : [];
    return [
      ...spellings.map((each) => [each.spelling, each] as const),
      ...english.map((name) => [name, spellings[0]] as const),
    ];
  });
  return groupBy(entries, ([name]) => name);
});

export const COMMENT_MARKER = /^(?:\/\/+|\/\*+|#(?= |noqa)) ?| ?\*\/$/g;

/**
 * The construct that a piece of code is, in any of the ways that people write it: `.unwrap()`, `// @ts-ignore`. Where
 * languages share a name, as with "relative imports", the globs of the languages in sight decide.
 */
export function constructOf(code: string, inSight: readonly string[] = []): KnownConstruct | undefined {
  const bare = code.replace(COMMENT_MARKER, "").replace(/^from \S+ (?=import \*)|^: ?|^\.(?!env$)(?=\w)|^typing\./, "");
  const withoutArguments = bare.replace(
    /(?<=.)(?:\((?:[a-z]*|\.\.\.|…)\)?;?|\[[\w., …]*\]|\.\*|:| \{\}|(?<= as) [A-Z]\w*)$/,
    "",
  );
  const spellings = [code, bare, withoutArguments, withoutArguments.replace(/!$/, "")];
  // The keyword `import` alone is not a dynamic import.
  if (code === "import") return undefined;
  if (!spellings.some((each) => bySpelling().has(each))) return undefined;
  const found = spellings.flatMap((each) => bySpelling().get(each) ?? []).map(([, construct]) => construct);
  return found.find((each) => each?.files?.some((glob) => inSight.includes(glob))) ?? found[0];
}

/** What people call the construct that a regex of the lexicon is for. */
export function nameOfConstruct(regex: string): string | undefined {
  const { code, english } = CONSTRUCTS.find((construct) => construct.regex === regex) ?? {};
  return english ? phrasesIn(english)[0]?.join(" ") : code?.split(", ")[0];
}

/** HTML elements for which projects often have a component of their own. */
export const HTML_ELEMENTS = words("a button img input select textarea table dialog form");
