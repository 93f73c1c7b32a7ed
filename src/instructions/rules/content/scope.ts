// Finds the files that a ban on code applies to: its language, and the places that its sentence or headings name.
import { ASPECTS, type ProjectLanguage, LANGUAGES, LAYERS } from "../../../../grammar/sentence/lexicon/languages.ts";
import { libraryOf } from "../../../../grammar/sentence/lexicon/libraries.ts";
import { isPath } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier, Phrase, Word } from "../../../../grammar/sentence/syntax.ts";
import type { Directive } from "../../meaning/directive.ts";
import { namesInBrackets } from "../../meaning/names.ts";
import { type DirectiveGroup, groupsAbove, mainDirectives, parseStatement } from "../../meaning/parsed-statement.ts";
import {
  isName,
  modifierText,
  only,
  phrasesIn,
  phrasesUnder,
  some,
  sourceText,
  wordsIn,
  wordsOf,
  wordsUnder,
} from "../../meaning/words.ts";
import type { Statement } from "../../outline/statement.ts";

const ALL_LANGUAGES: readonly ProjectLanguage[] = Object.values(LANGUAGES);
const groupsOf = (field: "extensions" | "names"): string => ALL_LANGUAGES.map((each) => `(${each[field]})`).join("|");
/** It has a group for the extensions of each language, and then one for the names of each. */
const LANGUAGE_SIGN = new RegExp(
  `[\\w*]\\.(?:${groupsOf("extensions")})\\b|(?<![\\w-])(?:${groupsOf("names")})(?![\\w+#])`,
  "gi",
);

const languageOfSign = ([, ...groups]: RegExpExecArray): number => groups.findIndex(Boolean) % ALL_LANGUAGES.length;

/** The languages that a text shows, less those that it shows only in passing. */
export function languagesIn(text: string): ProjectLanguage[] {
  if (text.search(LANGUAGE_SIGN) < 0) return [];
  const found = Array.from(text.matchAll(LANGUAGE_SIGN), languageOfSign);
  const counts = ALL_LANGUAGES.map((_, language) => found.filter((each) => each === language).length);
  return ALL_LANGUAGES.filter((_, language) => (counts[language] ?? 0) > Math.max(...counts) / 5);
}

const TESTS = /^(?:tests?|testing|specs?|unit|e2e|integration)$/i;
const PRODUCTION = /^(?:production|prod|non-test|shipped|runtime|application|app)$/i;
const LIBRARY = /^(?:library|lib)$/i;
/** Words that add nothing to a place: "when writing new modules". */
const ANY_CODE = /^(?:new|committed|writing|adding|working|write|add|modules?|paths?|cases?|suites?|final|layer)$/i;

const isLayer = ({ text }: Word): boolean => LAYERS.has(text.toLowerCase());

/** The folder of the layer that a phrase names. Two such words name neither: "server components". */
function layerFolders({ words }: Phrase): string[] | undefined {
  const layers = words.filter(isLayer).map(({ text }) => `${text.toLowerCase()}/`);
  if (layers.join() === "ui/,components/") return ["components/"];
  return layers.length > 1 ? undefined : layers;
}

/** The paths that some words name, and whether they name the tests or the production code. */
interface Place {
  readonly paths: readonly string[];
  readonly code?: "tests" | "production" | "library";
  /** The earlier sentence that names the place. */
  readonly dependsOn?: Statement;
}

/** The place that a subject or a modifier names. Undefined if it has a word that no glob expresses. */
function placeOf(phrases: readonly Phrase[], words: readonly Word[]): Place | undefined {
  const bracketed = phrases.flatMap(namesInBrackets);
  const named = [...words.filter(isName).map(({ text }) => text), ...bracketed];
  const layers = phrases.map(layerFolders);
  if (named.length === 0 && layers.includes(undefined)) return undefined;
  const paths =
    named.length > 0
      ? named.map((name) => (LAYERS.has(name) ? `${name}/` : name))
      : layers.flatMap((each) => each ?? []);
  const rest = words.filter((word) => !isName(word));
  const isExpressed = (word: Word): boolean =>
    only([word], "article", "pointer", "file", "repository", "reader") ||
    isLayer(word) ||
    (paths.length > 0 && /^(?:packages?|crates?|logic)$/.test(word.text)) ||
    [TESTS, PRODUCTION, LIBRARY, ANY_CODE].some((pattern) => pattern.test(word.text)) ||
    languagesIn(word.text).length > 0;
  // In "the server (`api/`)", the path says what the words mean.
  if (!paths.every((path) => isPath(path) && /[./]/.test(path)) || (bracketed.length === 0 && !rest.every(isExpressed)))
    return undefined;
  const has = (pattern: RegExp): boolean => rest.some(({ text }) => pattern.test(text));
  if (has(TESTS) && has(PRODUCTION)) return { paths };
  return { paths, code: has(TESTS) ? "tests" : has(LIBRARY) ? "library" : has(PRODUCTION) ? "production" : undefined };
}

const excludes = ({ link, text }: Modifier): boolean => link === "except" || text.startsWith("outside");

/** These say where or when code runs, which may be from any folder. */
const AT_RUN_TIME = /^(?:\w+ (?:the )?(?:server|client|ui)(?: code)?|at runtime)$/i;

function placeOfModifier(modifier: Modifier): Place | undefined {
  if (AT_RUN_TIME.test(modifierText(modifier))) return undefined;
  const place = placeOf(phrasesUnder([modifier]), wordsUnder([modifier]));
  // "for" mostly gives a purpose, and "to" or "from" something else than a place.
  if (modifier.link === "for")
    return place?.code ||
      wordsUnder([modifier]).some((word) => isLayer(word) && word.text.endsWith("s")) ||
      languagesIn(modifierText(modifier)).length > 0
      ? place
      : undefined;
  // The tagger takes the "to" of "Never add `x` to tests" for a purpose.
  if (modifier.link === "purpose") return modifierText(modifier) === "to tests" ? place : undefined;
  return excludes(modifier) || ["in", "to", "when", "on", "from"].includes(modifier.link) ? place : undefined;
}

/** The labels and headings above a ban, nearest first. A lead-in that is a full sentence names no topic. */
function topicsAbove(group: DirectiveGroup): Directive[] {
  const isLabel = (above: DirectiveGroup): boolean =>
    above.separator === "colon" ||
    (above.statement === group.statement
      ? above === parseStatement(above.statement).groups[0]
      : ["heading", "item"].includes(above.statement.layout));
  const firsts = groupsAbove(group)
    .filter(isLabel)
    .flatMap((above) => mainDirectives(above).slice(0, 1));
  return firsts.filter(({ modality }) => modality === "mention");
}

/** The place that a label or a heading names: "`web/`", "Testing". */
function placeOfTopic(topic: Directive): Place[] {
  const texts = [...wordsIn(topic).map(({ text }) => text), ...phrasesIn(topic).flatMap(namesInBrackets)];
  // "CI/CD" and "@acme/ui" are not paths.
  const paths = texts.filter((text) => isPath(text) && /\/$|\/.*[./]|^src\//.test(text) && !text.endsWith(".md"));
  // "Code style and testing" is about more than tests.
  const isTests = topic.objects.length <= 1 && texts.some((text) => TESTS.test(text));
  return paths.length > 0 || isTests ? [{ paths, code: isTests ? "tests" : undefined }] : [];
}

/** Whether a heading is about only some of the tests, which no glob tells from the others. */
const namesKindOfTest = (topic: Directive): boolean =>
  /^(?:regression|snapshot|smoke|property|contract|fuzz|performance) test/i.test(sourceText(wordsIn(topic)));

/** The paths that a statement opens with: "`core/` is pure", "Keep `core/` small", "`core/` — the rules". */
function pathsDescribedBy(statement: Statement): string[] {
  const [first] = parseStatement(statement).directives;
  if (!first) return [];
  const isLabel = first.modality === "mention" && first.verbs.length === 0;
  const phrases = first.subject.length > 0 ? first.subject : isLabel ? first.objects : [];
  const names = [
    ...wordsOf(phrases)
      .filter(isName)
      .map(({ text }) => text),
    ...phrases.flatMap(namesInBrackets),
  ];
  return names.filter((name) => isPath(name) && /\/|\.(?:[jt]sx?|py|rs|go)$/.test(name) && !/^@|\.md$/.test(name));
}

/** The place of a ban with no verb, which goes on to describe what its sentence or paragraph opened with. */
function placeDescribed({ statement }: DirectiveGroup): Place[] {
  const described = [statement, ...statement.earlier.slice(-1)].map((each) => ({
    paths: pathsDescribedBy(each),
    dependsOn: each === statement ? undefined : each,
  }));
  return described.filter(({ paths }) => paths.length > 0).slice(0, 1);
}

/** Recognises "Jotai only", which is the choice of the project. "Backend only" names one part of it. */
export function namesChosenLibrary(text: string): boolean {
  return libraryOf(/^(\S+) only\b/.exec(text)?.[1] ?? "") !== undefined;
}

function isAboutAllCode(topic: Directive): boolean {
  const text = sourceText(wordsIn(topic));
  return (
    text === "" ||
    namesChosenLibrary(`${text} ${topic.modifiers.map(modifierText).join(" ")}`) ||
    languagesIn(text).length > 0 ||
    text
      .toLowerCase()
      .split(" ")
      .some((word) => ASPECTS.has(word))
  );
}

export interface ContentScope {
  /** Paths as written. Empty if the ban is not limited to any. */
  readonly paths: readonly string[];
  readonly excluded: readonly string[];
  readonly code?: Place["code"] | "not_tests";
  /** The languages that the sentence or its nearest heading names. */
  readonly languages: readonly ProjectLanguage[];
  /** The modifiers that are not places. */
  readonly remaining: readonly Modifier[];
  /** The nearest label or heading, if it may name one part of the project. */
  readonly topic?: string;
  readonly dependsOn?: Statement;
}

/** In "no `a`, no `b` outside tests", the tests may be spared from both. */
function codeOfLastInList({ objects }: Directive, { directives }: DirectiveGroup): ContentScope["code"] {
  const last = directives.findLast(
    ({ modality, verbs, attachedTo }) => modality === "never" && verbs.length === 0 && !attachedTo,
  );
  if (!last || last.objects === objects) return undefined;
  const text = last.modifiers.map(modifierText).join(" ");
  return /\b(?:outside|except)\b.*\btests?\b|\b(?:production|library|non-test)\b/.test(text) ? "not_tests" : undefined;
}

/** A package of the workspace, such as `@acme/core` or `acme-core`, is kept in a folder of its name. */
function asFolderOfPackage(word: Word): Word {
  const [, name] = (word.sense === "code" && /^(?:@[\w-]+\/)?([a-z][\w-]*)$/.exec(word.text)) || [];
  return name ? { ...word, text: `${name}/` } : word;
}

/** Undefined if the ban has a subject, as in "Tests must not use `sleep`", and that is not a place. */
export function scopeOfBan(
  ban: Directive,
  modifiers: readonly Modifier[],
  group: DirectiveGroup,
): ContentScope | undefined {
  const { subject, verbs, preferred, modality } = ban;
  const ofSubject = placeOf(subject, wordsOf(subject).map(some(verbs, "import") ? asFolderOfPackage : (word) => word));
  if (!ofSubject) return undefined;
  // All that follows an exception belongs to it, since the parser makes two modifiers of "except in tests".
  const firstException = modifiers.some(excludes) ? modifiers.findIndex(excludes) : modifiers.length;
  const placesIn = (all: readonly Modifier[]): Place[] => all.flatMap((each) => placeOfModifier(each) ?? []);
  const stated = [ofSubject, ...placesIn(modifiers.slice(0, firstException))].filter(
    ({ paths, code }) => code || paths.length > 0,
  );
  const excluded = placesIn(modifiers.slice(firstException));

  const topics = topicsAbove(group);
  const inIt = ban.modifiers.filter((each) => /^(?:to|in|into) it$/.test(modifierText(each)));
  const describes = inIt.length > 0 || (verbs.length === 0 && !preferred && modality === "never");
  const described = describes ? placeDescribed(group) : [];
  const places = stated.length > 0 ? stated : [...described, ...topics.slice(0, 2).flatMap(placeOfTopic)].slice(0, 1);
  const texts = [[...wordsOf(subject), ...wordsUnder(modifiers)], ...topics.map(wordsIn)].map(sourceText);
  const [topic] = places.length > 0 && (stated.length > 0 || !topics.slice(0, 1).some(namesKindOfTest)) ? [] : topics;
  return {
    paths: places.flatMap(({ paths }) => paths),
    excluded: excluded.flatMap(({ paths }) => paths),
    code:
      places.find(({ code }) => code)?.code ??
      (excluded.some(({ code }) => code === "tests") ? "not_tests" : undefined) ??
      (verbs.length + modifiers.length === 0 ? codeOfLastInList(ban, group) : undefined),
    languages: texts.map(languagesIn).find((found) => found.length > 0) ?? [],
    remaining: [...modifiers.filter((each) => !placeOfModifier(each)), ...(places.length > 0 ? [] : inIt)],
    topic: topic && !isAboutAllCode(topic) ? sourceText(wordsIn(topic)) : undefined,
    dependsOn: places[0]?.dependsOn,
  };
}
