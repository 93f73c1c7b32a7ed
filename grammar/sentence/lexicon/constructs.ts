// Constructs that instruction files often ban. An entry gives what the sentence leaves out: the language,
// and a pattern that does not match a harmless use of the same word.
import { groupBy, once } from "../../../src/base/collections.ts";
import { LANGUAGES } from "./languages.ts";
import { phrasesIn, words } from "./notation.ts";
import { MARKUP, STYLING } from "./styling.ts";

export interface Construct {
  /** The ways to write it in backticks, separated by commas, without arguments or comment markers. */
  readonly code: string;
  /** Its English names, in the notation of `phrasesIn`. They stand for the first spelling in `code`. */
  readonly english?: string;
  /** Absent if it occurs in every language. */
  readonly files?: readonly string[];
  /** Files that need it: a framework requires it there, or they wrap it for the rest of the code. */
  readonly except?: readonly string[];
  /** An RE2 pattern for all its spellings. Without one, each spelling is matched as it is written. */
  readonly regex?: string;
  readonly where?: "comments" | "anywhere";
  /** Word stems for its main purposes, which do not narrow a ban: "Never use `print` for logging". */
  readonly purposes?: string;
  /** It is often banned in one part of a project only. */
  readonly isLocal?: true;
  /** It occurs in prose too, so a ban may be about the agent's replies unless it speaks of code. */
  readonly isInProse?: true;
  /** Its name is a common word, which means the construct only where the sentence or its heading matches this. */
  readonly nearby?: RegExp;
}

const { javascript, python, rust, go, java, kotlin, swift, cpp, csharp, ruby, php, dart } = LANGUAGES;
const [JS, PY] = [javascript.files, python.files];
const TS = ["*.ts", "*.tsx", "*.vue", "*.svelte"];

const ANGULAR = ["*.ts", "*.html"];

const NEED_DEFAULT_EXPORT = ["*.config.*", "*.stories.*", "*.{vue,svelte}", "pages/", "app/", "routes/"];
const CONFIGURATION = ["env.*", "config.*", "settings.*", "*.config.*", "config/"];

export const EMOJI = String.raw`[\x{2600}-\x{27BF}\x{2B00}-\x{2BFF}\x{23E9}-\x{23FA}\x{1F300}-\x{1FAFF}]`;

/** The start of a line, as far as no comment has begun. */
const BEFORE_COMMENT = "^(?:[^/*<]|/[^/*]|<[^!])*<?";

const LOGGING = "log debug output print diagnos";
const SILENCING = "suppress silenc bypass ignor hid fix skip work get around mak satisf err warn type lint";

/** A call of a global function, and not of a method with its name. */
export const call = (name: string): string => String.raw`(?:^|[^.\w$])${name}\(`;

function suppression(code: string, files: readonly string[]): Construct {
  return { code, files, where: "comments", purposes: SILENCING };
}

const CONSTRUCTS: readonly Construct[] = [
  ...STYLING,
  {
    code: "any",
    english: "any type|types, type any, explicit any, explicit-any",
    files: TS,
    regex: String.raw`\bas any\b|[:<>,|&=\[]\s*any\s*(?:[^\w\s(:.]|$)`,
    purposes: SILENCING,
  },
  { code: "as any, as unknown as, as never", files: TS, purposes: SILENCING },
  {
    code: "non-null assertion, !",
    english: "non-null assertion|assertions",
    files: TS,
    regex: String.raw`[\w)\]]!(?:[.;,)\[]|$)`,
  },
  { code: "enum, enums", english: "typescript|ts enum|enums", files: TS, regex: String.raw`\benum \w+ *\{` },
  { code: "interface, interfaces", files: TS, regex: String.raw`^(?:export )?interface \w` },
  {
    code: "type, types, type aliases",
    files: TS,
    regex: String.raw`^(?:export )?type \w+ = \{$`,
    purposes: "object shape prop",
    nearby: /\binterfaces?`? (?:over|instead of|rather than)|\binterfaces?`?,? \(?not /i,
  },
  {
    code: "type assertion",
    english: "type assertion|assertions|casts|casting",
    files: TS,
    regex: String.raw`(?:[)\]]|[=(] ?[\w.]+) as [A-Z]`,
    purposes: SILENCING,
  },
  {
    code: "semicolons",
    files: ["*.ts", "*.tsx", "*.js", "*.jsx", "*.mjs"],
    regex: ";$",
    nearby: /quotes|spaces?\b|indent|prettier|biome|formatt|trailing comma|code style/i,
  },
  { code: "namespace", files: TS, regex: String.raw`^(?:export )?namespace \w` },
  {
    code: "nested ternary",
    english: "nested ternary|ternaries operators?",
    files: JS,
    regex: String.raw` \? [^?,;(){}]+ : [^?,;{}]+ \? `,
  },
  { code: "var", files: JS, regex: String.raw`\bvar [\w{\[]` },
  { code: "require", english: "commonjs", files: JS, except: ["*.cjs", "*.config.js"], regex: call("require") },
  { code: "==", english: "loose equality", files: JS, regex: String.raw`[^=!]== *(?:[^=n ]|n[^u])` },
  {
    code: "catch {}",
    english: "empty catch block|blocks?",
    files: [...JS, ...java.files, ...kotlin.files, ...csharp.files],
    regex: String.raw`\bcatch *(?:\([^()]*\))? *\{ *\}`,
    where: "anywhere",
  },
  { code: "alert", files: JS, regex: String.raw`(?:^|[^.\w$]|window\.)alert\(` },
  { code: "then", english: "promise chains", files: JS, regex: String.raw`\.then\(` },
  {
    code: "../, ../*",
    english: "relative parent? import|imports, relative import paths, parent-relative imports",
    files: JS,
    regex: String.raw`\bfrom ["']\.\./`,
    purposes: "import",
    where: "anywhere",
  },
  {
    code: "relative paths",
    english: "relative paths",
    files: JS,
    regex: String.raw`\bfrom ["']\.\./`,
    purposes: "import",
    where: "anywhere",
    nearby: /\bimports?\b|\balias/i,
  },
  {
    code: "../../",
    english: "deep|long relative import|imports|paths",
    purposes: "import",
    files: JS,
    regex: String.raw`\bfrom ["']\.\./\.\./`,
    where: "anywhere",
  },
  {
    code: "../../../",
    english: "very deep relative imports",
    files: JS,
    regex: String.raw`\bfrom ["']\.\./\.\./\.\./`,
    where: "anywhere",
  },
  { code: "import * as", english: "namespace|wildcard|star import|imports", files: JS },
  {
    code: "extends Component",
    english: "class|class-based component|components",
    files: JS,
    except: ["*ErrorBoundary*", "*error-boundary*"],
    regex: String.raw`\bextends (?:React\.)?(?:Pure)?Component\b`,
  },
  {
    code: `"use client", 'use client', use client`,
    files: JS,
    regex: `^["']use client["']`,
    where: "anywhere",
    isLocal: true,
  },
  { code: "/**", english: "jsdoc comments", files: JS, regex: String.raw`^\s*/\*\*`, where: "anywhere", isLocal: true },
  { code: "import, await import", english: "dynamic imports", files: JS, regex: call("import") },
  { code: "export default", english: "default export|exports", files: JS, except: NEED_DEFAULT_EXPORT, isLocal: true },
  { code: "class, classes", files: JS, regex: String.raw`^(?:export )?(?:default |abstract )?class \w`, isLocal: true },
  {
    code: "export *",
    english: "wildcard|star exports|re-exports, barrel file|files|exports|re-exports, barrels",
    files: JS,
  },
  { code: "console.log, console.debug, console.info, console.warn, console.error", files: JS, purposes: LOGGING },
  {
    code: "console.logs, Console.log",
    english: "console log|logs",
    files: JS,
    regex: String.raw`\bconsole\.log\(`,
    purposes: LOGGING,
  },
  { code: "console", files: JS, regex: String.raw`\bconsole\.\w+\(`, purposes: LOGGING },
  { code: "only, it.only, test.only, describe.only", files: JS, regex: String.raw`\b(?:it|test|describe)\.only\b` },
  { code: "skip, it.skip, test.skip, describe.skip", files: JS, regex: String.raw`\b(?:it|test|describe)\.skip\b` },
  { code: "debugger, React.FC, dangerouslySetInnerHTML, innerHTML, forEach, forwardRef, waitForTimeout", files: JS },
  { code: "*ngIf, *ngFor, *ngSwitch, ngClass, ngStyle", files: ANGULAR, where: "anywhere" },
  { code: "standalone: true", files: ["*.ts"], purposes: "decorator" },
  { code: "@NgModule", english: "ngmodule, ngmodules", files: ["*.ts"] },
  {
    code: "constructor injection",
    english: "constructor injection",
    files: ["*.ts"],
    regex: String.raw`\bconstructor\((?:private|protected|public|readonly) `,
    nearby: /\binject\b/,
  },
  { code: "export let, on:click", files: ["*.svelte"] },
  suppression("@ts-ignore, @ts-nocheck, @ts-expect-error, ts-ignore, eslint-disable, biome-ignore", JS),
  suppression("type: ignore, noqa, pyright: ignore, pylint: disable, pragma: no cover", PY),
  suppression("nolint", go.files),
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
  { code: "assert", files: PY, regex: String.raw`^\s*assert\b`, isLocal: true },
  { code: "Optional, Union, List, Dict, Tuple, Set", files: PY, purposes: "typing" },
  { code: "Any, os.path, os.system, datetime.utcnow, shell=True, breakpoint, getattr, hasattr", files: PY },
  { code: "unwrap", files: rust.files, regex: String.raw`\.unwrap\(\)`, purposes: "err" },
  { code: "expect", files: rust.files, regex: String.raw`\.expect\(`, purposes: "err" },
  {
    code: "#[allow, #[allow()], #[allow(...)]",
    files: rust.files,
    regex: String.raw`#!?\[allow\(`,
    purposes: SILENCING,
  },
  { code: "use *", english: "wildcard|glob|star import|imports", files: rust.files, regex: String.raw`^use .*::\*;` },
  { code: "unsafe", english: "unsafe code|blocks|rust", files: rust.files },
  { code: "panic, panics", files: [...rust.files, ...go.files], regex: String.raw`\bpanic!?\(`, purposes: "err" },
  { code: "todo!, unimplemented!, unreachable!, dbg!, println!, eprintln!", files: rust.files, purposes: LOGGING },
  { code: "fmt.Println, fmt.Printf, log.Fatal, interface{}", files: go.files, purposes: LOGGING },
  { code: "init", files: go.files, regex: String.raw`^func init\(` },
  { code: "@Autowired", english: "field injection", files: java.files, except: ["test/"] },
  { code: "System.out, System.out.println, printStackTrace", files: java.files, purposes: LOGGING },
  { code: "!!, GlobalScope", files: kotlin.files },
  { code: "try!, as!", files: swift.files },
  {
    code: "force unwrap, !",
    english: "force unwraps|unwrapping, force-unwraps, force-unwrapping",
    files: swift.files,
    regex: String.raw`[)\]]!(?:[^=]|$)|\w![.,)]|= [\w.]+!$`,
  },
  { code: "using namespace, using namespace std, goto", files: cpp.files },
  { code: "#region, async void, Console.WriteLine", files: csharp.files, purposes: LOGGING },
  { code: "dd, var_dump", files: php.files, regex: call("(?:dd|var_dump)"), purposes: LOGGING },
  { code: "env", files: php.files, regex: call("env"), except: CONFIGURATION, isLocal: true },
  { code: "Date.now, new Date, Math.random, setTimeout, localStorage", files: JS, isLocal: true },
  { code: "useEffect, useState, useMemo, useCallback", files: JS, isLocal: true },
  { code: "process.env", files: JS, except: CONFIGURATION, isLocal: true },
  { code: "os.environ, os.getenv", files: PY, except: CONFIGURATION, isLocal: true },
  { code: "fetch", files: JS, regex: call("fetch"), isLocal: true },
  { code: "time.sleep, asyncio.run, except Exception", files: PY, isLocal: true },
  { code: "TODO, FIXME", english: "todo comments, todos", where: "comments" },
  { code: "SELECT *", where: "anywhere" },
  { code: "emoji", english: "emoji, emojis", regex: EMOJI, where: "anywhere", isInProse: true },
  { code: "—", english: "em dash|dashes, em-dash, em-dashes", regex: "—", where: "anywhere", isInProse: true },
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
  { style: /^function(?:al)? (?:react )?components$/i, construct: "class components" },
  { style: /^strict equality$/i, construct: "loose equality" },
  { style: /^constructor injection$/i, construct: "field injection" },
];

/** The comments that silence each kind of finding. */
export const SUPPRESSIONS: readonly { readonly silences: RegExp; readonly codes: readonly string[] }[] = [
  { silences: /^(?:es)?lint(?:er|ing)? (?:rule|warning|error)s?$/i, codes: ["eslint-disable", "noqa", "nolint"] },
  { silences: /^(?:type|typescript|mypy) errors?$/i, codes: ["@ts-ignore", "type: ignore"] },
];

/** A name for the comments that silence a linter: "lint suppressions". */
export const LINT_COMMENTS = /^(?:inline )?(?:es)?lint(?:er)?[- ](?:disable|ignore|suppression)s?(?: comments)?$/i;

/** Constructs that are recognised without backticks, if they stand alone: "Avoid enums". */
export const BARE_NAMES = words(`any enums classes interfaces types var eval print unwrap expect panic panics semicolons
  gradients comments Union List Dict useEffect useMemo useCallback forwardRef localStorage innerHTML`);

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
  const bare = code.replace(COMMENT_MARKER, "").replace(/^from \S+ (?=import \*)|^: ?|^\.(?=\w)|^typing\./, "");
  const withoutArguments = bare.replace(
    /(?<=.)(?:\((?:[a-z]*|\.\.\.|…)\)?;?|\[[\w., …]*\]|\.\*|:| \{\}|(?<= as) [A-Z]\w*)$/,
    "",
  );
  const spellings = [code, bare, withoutArguments, withoutArguments.replace(/!$/, "")];
  // The keyword `import` alone is not a dynamic import.
  if (code === "import") return undefined;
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
