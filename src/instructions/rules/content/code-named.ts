// Finds the pieces of code that a ban names.
import {
  BARE_NAMES,
  constructOf,
  LINT_COMMENTS,
  SUPPRESSIONS,
} from "../../../../grammar/sentence/lexicon/constructs.ts";
import { LAYERS } from "../../../../grammar/sentence/lexicon/languages.ts";
import { ALSO_ENGLISH, libraryOf } from "../../../../grammar/sentence/lexicon/libraries.ts";
import type { Modifier, Phrase, Sense, Word } from "../../../../grammar/sentence/syntax.ts";
import type { Directive } from "../../meaning/directive.ts";
import { type DirectiveGroup, groupsAbove, mainDirectives } from "../../meaning/parsed-statement.ts";
import { isName, linked, only, phrasesIn, phrasesUnder, some, sourceText, wordsOf } from "../../meaning/words.ts";
import { RETIRED } from "./module-pattern.ts";
import { languagesIn } from "./scope.ts";

/** A piece of code that a ban names. */
export interface BannedCode {
  readonly code: string;
  /** The words of its phrase that may narrow the ban. */
  readonly restrictive: readonly Word[];
  /** It is given as an example of what is banned, or as the means to it, so it may also be the fix. */
  readonly isIndirect?: boolean;
  /** The sentence names only what the code does, so it counts only in the languages of the project. */
  readonly isImplied?: boolean;
  readonly isModule?: boolean;
}

interface CodeNamed {
  readonly all: readonly BannedCode[];
  /** The modifiers that were used to find the code. */
  readonly used: readonly Modifier[];
}

/** Verbs whose object is code that goes into a file. */
const WRITING: readonly Sense[] = [
  "use",
  "add",
  "write",
  "create",
  "supply",
  "put",
  "commit",
  "hold",
  "appear",
  "read",
];

/** Other such verbs, which the dictionary does not know. */
const ALSO_WRITING = /^(?:instantiate|declare|reintroduce|re-introduce|scatter|nest|emit)$/;

/** Senses that do not narrow the code beside them: "any new `print` calls". */
const DESCRIPTIVE: readonly Sense[] = [
  "article",
  "syntax",
  "construct",
  "novel",
  "describing",
  "bare",
  "comment",
  "tag",
];

function isDescriptive(word: Word): boolean {
  const isListed =
    /^(?:uses?|custom|stray|leftover|hardcoded|tests|code|escape|hatch(?:es)?|chains|variants|debug(?:ging)?|explicit|left|behind|dialogs|decorators|tags|hooks?|set|stdlib|callers|temporary|mid-file|tailwind|variant|modifier)$/i.test(
      word.text,
    );
  return isListed || only([word], ...DESCRIPTIVE, "dependency") || languagesIn(word.text).length > 0;
}

/** `as` alone is too common a word. */
const AS_CASTS = /^`as` (?:type )?(?:casts|casting|assertions)$/;

/** Several methods in one word: `console.log/warn`. */
const CONSOLE_METHODS = /^console\.\w+(?:\/\w+)+$/;
const PANICKING = /^(?:unwrap|expect|panic)(?:\/(?:unwrap|expect|panic))+$/;

/** An identifier whose shape no English word has: `t.Fatal`, `useEffect`. */
const IDENTIFIER = /^(?:[a-z]+\.[A-Z]\w+|[a-z]{2,}(?:[A-Z][a-z]{2,})+)$/;

const unquoted = (text: string): string => text.replace(/^"(\w+)"$/, "$1");

function spellingsOf({ text, sense }: Word): string[] {
  if (PANICKING.test(text)) return text.split("/");
  if (!CONSOLE_METHODS.test(text)) return [sense === "code" ? text : unquoted(text)];
  return text
    .split(/[./]/)
    .slice(1)
    .map((method) => `console.${method}`);
}

function codeWords({ words }: Phrase): Word[] {
  const constructs = words.filter(({ sense }) => sense === "construct");
  if (words.some(isName)) return words.filter(isName);
  const isBare = ({ text }: Word): boolean =>
    CONSOLE_METHODS.test(text) ||
    PANICKING.test(text) ||
    text === '"any"' ||
    (words.length === 1 && (BARE_NAMES.has(unquoted(text)) || IDENTIFIER.test(text)));
  return constructs.length > 0 ? constructs : words.filter(isBare);
}

/** The code in the brackets after a phrase, unless they hold a clause: "no HTML controls (`<a>`, `<button>`, etc.)". */
function examplesOf({ asides }: Phrase): Word[] {
  const [clause] = asides[0]?.clauses ?? [];
  if (!clause || clause.verbs.length + clause.moods.length > 0 || clause.modifiers.some(({ link }) => link !== "like"))
    return [];
  const isLibrary = ({ text }: Word): boolean => !!libraryOf(text) && !ALSO_ENGLISH.has(text);
  return phrasesIn(clause).flatMap((phrase) =>
    phrase.words.length !== 1 ? [] : phrase.words.every(isLibrary) ? phrase.words : codeWords(phrase),
  );
}

/** Words that stand around the name of a library or a layer: "any React imports", "the UI layer". */
const AROUND_MODULE = /^(?:a|the|any|imports?|dependency|dependencies|deps|library|package|framework|layer|code|SDK)$/;

/** The libraries or layers that a phrase names without backticks: "Material UI", "React/Vue imports". */
function modulesIn({ words }: Phrase, isImported: boolean): BannedCode[] {
  if (words.length > 4 || some(words, "code")) return [];
  const texts = words.map(({ text }) => text);
  const saysImport = isImported || texts.at(-1) === "imports";
  const names = texts.filter((text) => !AROUND_MODULE.test(text)).join(" ");
  return names.split("/").flatMap((name): BannedCode[] => {
    if (libraryOf(name) && !ALSO_ENGLISH.has(name)) return [{ code: name, restrictive: [] }];
    const isLayer = saysImport && name === names && LAYERS.has(name.toLowerCase());
    return isLayer ? [{ code: name.toLowerCase(), restrictive: [], isModule: true }] : [];
  });
}

/** The construct that opens a list with slashes, which the tagger keeps as one word: "hardcoded colors/spacing". */
function firstOfSlashList(words: readonly Word[]): BannedCode[] {
  const [code = "", ...others] = words.some(({ text }) => text.includes("/")) ? sourceText(words).split("/") : [];
  const isNamed = others.length > 0 && (code.includes(" ") || BARE_NAMES.has(code)) && constructOf(code);
  return isNamed ? [{ code, restrictive: [] }] : [];
}

/** The one piece of code that a phrase stands for, or else the examples in its brackets. */
function codeIn(phrase: Phrase, isImported = false): BannedCode[] {
  const { words } = phrase;
  // A barrel file is known by what it exports, and no pattern shows an import of one.
  if (isImported && words.some(({ text }) => text.startsWith("barrel"))) return [];
  const modules = modulesIn(phrase, isImported);
  if (modules.length > 0) return modules;
  if (LINT_COMMENTS.test(sourceText(words))) return impliedBy("lint rules");
  if (AS_CASTS.test(sourceText(words))) return [{ code: "type assertion", restrictive: [] }];
  const [code, ...others] = codeWords(phrase);
  if (!code) {
    const examples = examplesOf(phrase).map(({ text }) => ({ code: text, restrictive: [], isIndirect: true }));
    return [...firstOfSlashList(words), ...examples];
  }
  // "`try`/`except`" is not about a bare `except`.
  if (others.length > 0 || (code.text === "except" && !some(words, "bare"))) return [];
  const saysModule = words.some(({ text, sense }) => sense === "dependency" || /^(?:imports|module)$/.test(text));
  // "`init()` functions" are that construct. "`to_json` functions" may be declarations and not calls.
  const isKind = ({ text }: Word): boolean => /^(?:functions|methods)$/.test(text) && !!constructOf(code.text);
  const restrictive = words.filter((word) => word !== code && !isDescriptive(word) && !isKind(word));
  return spellingsOf(code).map((each) => ({
    code: each,
    restrictive,
    isModule: isImported || (saysModule && code.sense === "code"),
  }));
}

function codeUnder(used: readonly Modifier[], role: Pick<BannedCode, "isIndirect" | "isModule">): CodeNamed {
  return {
    all: phrasesUnder(used).flatMap((phrase) => codeIn(phrase, role.isModule).map((each) => ({ ...each, ...role }))),
    used,
  };
}

/** Reads "Never import `a`" and "Never import from `a`". In "Never import `a` from `b`", "from `b`" narrows the ban. */
function modulesNamed({ objects, modifiers }: Directive): CodeNamed {
  const from = linked(modifiers, "from").slice(0, 1);
  if (from.length > 0 && only(wordsOf(objects), "file", "article")) return codeUnder(from, { isModule: true });
  return { all: objects.flatMap((phrase) => codeIn(phrase, true)), used: [] };
}

/**
 * Reads "Never use `legacy/`", "Never use anything from `ui/`", and "Never use icons from `a`" if `a` is a known
 * library.
 */
function modulesUsed({ objects, modifiers }: Directive): CodeNamed {
  const named = objects.flatMap((phrase) => codeIn(phrase, true));
  if (named.length > 0) return { all: named.filter(({ code }) => code.includes("/") && RETIRED.test(code)), used: [] };
  const { all, used } = codeUnder(linked(modifiers, "from").slice(0, 1), { isModule: true });
  const isAnything = /^(?:anything|code|components)$/.test(sourceText(wordsOf(objects)));
  return { all: all.filter(({ code }) => isAnything || libraryOf(code)), used };
}

/** The phrases before a ban that has no words of its own: "`goto`: never". */
function labelOf(group: DirectiveGroup): Phrase[] {
  const [label] = groupsAbove(group);
  if (label?.statement !== group.statement || group.statement.layout === "row") return [];
  return mainDirectives(label).flatMap(({ modality, objects }) => (modality === "mention" ? objects : []));
}

/** The comments that do what "Never disable lint rules" or "Do not suppress type errors" forbids. */
function suppressionsOf({ verbs, objects }: Directive): BannedCode[] {
  if (!verbs.some(({ text }) => /^(?:disabl|suppress|silenc)/.test(text))) return [];
  return objects.flatMap(({ words }) => impliedBy(sourceText(words.filter(({ sense }) => sense !== "article"))));
}

/** The comments that silence a kind of finding. */
function impliedBy(findings: string): BannedCode[] {
  const found = SUPPRESSIONS.filter(({ silences }) => silences.test(findings));
  return found.flatMap(({ codes }) => codes.map((code) => ({ code, restrictive: [], isImplied: true })));
}

/** The constructs that a verb names together with its object: "hard-code colors", "catch bare `Exception`". */
function namedWithVerb({ verbs, objects }: Directive): BannedCode[] {
  const verb = verbs.at(-1)?.text ?? "";
  const texts = /^(?:hard-?cod|catch)/.test(verb) ? objects.map(({ words }) => sourceText(words)) : [];
  const isFound = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  if (verb.startsWith("catch"))
    return isFound(/^(?:a )?(?:(?:bare|broad|generic) )?`Exception`$/)
      ? [{ code: "except Exception", restrictive: [], isImplied: true }]
      : [];
  if (isFound(/^(?:any |an? )?(?:absolute|user-specific|machine-specific) paths?$/))
    return [{ code: "hardcoded absolute paths", restrictive: [] }];
  return isFound(/^(?:any |a )?(?:hex|(?:hex )?colou?rs?)(?: values?| codes?)?(?:\/\S+)?$/)
    ? [{ code: "hardcoded colors", restrictive: [] }]
    : [];
}

export function codeNamed(ban: Directive, group: DirectiveGroup): CodeNamed {
  const { verbs, objects, modifiers } = ban;
  const first = (...links: Modifier["link"][]): Modifier[] => linked(modifiers, ...links).slice(0, 1);
  // "Never silence an error with `# noqa`", "Do not cast to `any`"
  if (some(verbs, "silence", "skip")) {
    const means = codeUnder(first("with", "by", "to"), { isIndirect: true });
    return means.all.length > 0 ? means : { all: suppressionsOf(ban), used: [] };
  }
  if (some(verbs, "import")) return modulesNamed(ban);
  const sources = some(verbs, "use") ? modulesUsed(ban) : undefined;
  if (sources?.all.length) return sources;
  // "Never log with `console.log`"
  if (objects.length === 0 && /^(?:log|debug)$/.test(verbs[0]?.text ?? "")) return codeUnder(first("with"), {});
  // "Never panic"
  if (objects.length === 0 && verbs[0]?.text === "panic")
    return { all: [{ code: "panic", restrictive: [], isImplied: true }], used: [] };
  const withVerb = namedWithVerb(ban);
  if (withVerb.length > 0) return { all: withVerb, used: [] };
  if (verbs.length > 0 && !some(verbs, ...WRITING) && !verbs.some(({ text }) => ALSO_WRITING.test(text)))
    return { all: [], used: [] };
  // "No use of `eval`", "No imports from `lodash`"
  if (objects.length === 0 && some(verbs, "use") && modifiers[0]?.link === "of") return codeUnder(first("of"), {});
  const head = objects.flatMap(codeWords).length === 0 ? (wordsOf(objects).at(-1)?.text ?? "") : "";
  if (
    /^(?:uses?|usages?|calls|imports?|dependency|dependencies)$/.test(head) &&
    modifiers.length > 0 &&
    wordsOf(objects).slice(0, -1).every(isDescriptive)
  ) {
    const under = codeUnder(first("of", "to", "from", "on"), { isModule: /^(?:import|depend)/.test(head) });
    if (under.all.length > 0) return under;
  }
  // In "There are no plugins; do not add any", the word is a pronoun.
  if (some(verbs, "add", "create", "write") && sourceText(wordsOf(objects)) === "any") return { all: [], used: [] };
  const phrases = objects.length + verbs.length + modifiers.length === 0 && !ban.preferred ? labelOf(group) : objects;
  // In "Never use foreign keys (`add_foreign_key`)", the brackets can only hold what is banned.
  const isDirect = verbs[0]?.text === "use" && !ban.preferred;
  const named = phrases
    .flatMap((phrase) => codeIn(phrase))
    .map((each) => (isDirect && each.isIndirect && !constructOf(each.code) ? { ...each, isIndirect: false } : each));
  const examples = codeUnder(first("like"), { isIndirect: true }).all;
  // In "functions that panic, like `unwrap()`", the clause describes the example and does not narrow it.
  const isOnlyExamples = named.length === 0 && modifiers[1]?.link === "like";
  return { all: [...named, ...examples], used: isOnlyExamples ? linked(modifiers.slice(0, 1), "relative") : [] };
}

/** Makes the code the object of a ban, and the files that may not hold it the subject. */
export function withCodeAsObject(ban: Directive): Directive {
  const { subject, verbs, objects } = ban;
  // "`x` must not appear in `web/`"
  return some(verbs, "appear") ? { ...ban, subject: [], objects: [...subject, ...objects] } : ban;
}
