import { memoised } from "../../src/base/collections.ts";
import { entryFor, type Lookup, lookUp } from "./dictionary.ts";
import { constructOf } from "./lexicon/constructs.ts";
import { FILE_KINDS, PLAIN_FILE_NAMES } from "./lexicon/files.ts";
import { CAPITALISED, isDistinctProgram, isProgram, SUBCOMMANDS } from "./lexicon/programs.ts";
import { isBarePath, isCommand, isFlag } from "./shapes.ts";
import { type Tag, tagOf } from "./tokens.ts";
import { disambiguate } from "./word-classes.ts";

/** A word includes inner punctuation (`go.mod`, `test:unit`) and the dots of `./...`. */
const WORD = /\.\/\.\.\.|[^\s`"(),;—–→⇒❌⛔✅]*[^\s`"(),;—–→⇒❌⛔✅.:!?]/;
/** Code, a quotation, a word, or any other sign. A dot counts only after a space, as in `git add .`. */
const PIECE = new RegExp(String.raw`\x60[^\x60]+\x60|"[^"]*"|${WORD.source}|(?<= )\.|[^\s.]`, "g");

const noun = (text: string, sense: "code" | "name" | "unknown"): Tag => tagOf("Noun", text, sense);

/** Splits "npm/yarn" and "add/remove" into lists, and "docs-only" into two words. */
function partsOf(word: string): string[] {
  if (/\w-only$/i.test(word) && !lookUp([word])) return [word.slice(0, -"-only".length), "-only"];
  const parts = word.split("/");
  const isKnown = (part: string): boolean =>
    isDistinctProgram(part) || FILE_KINDS.has(part.toLowerCase()) || lookUp([part]) !== undefined;
  const isList = parts.length > 1 && word !== "and/or" && parts.every(isKnown);
  return isList ? parts.flatMap((part) => ["/", part]).slice(1) : [word];
}

/** A quotation is one opaque word, unless it holds a command or a path. */
function wordOfQuotation(quotation: string): string {
  const inner = quotation.slice(1, -1).replaceAll("`", "");
  const [program = "", subcommand = ""] = inner.split(" ");
  const isSurelyCommand = isCommand(inner) && (isDistinctProgram(program) || SUBCOMMANDS.has(subcommand));
  return isSurelyCommand || isBarePath(inner) ? `\`${inner}\`` : `"${inner}"`;
}

function wordsOf(piece: string): string[] {
  if (piece.length === 1 || piece[0] === "`" || !/["'/-]/.test(piece)) return [piece];
  if (piece[0] === '"') return [wordOfQuotation(piece)];
  return partsOf(/^'.+'$/.test(piece) ? piece.slice(1, -1) : piece);
}

/** The program or script that a word without backticks may name. */
function programNamed(word: string, lowerCase: string): string | undefined {
  const program = CAPITALISED.has(lowerCase) ? lowerCase : word;
  return isProgram(program) || (/^(\.|bin|scripts?)\//.test(program) && isCommand(program)) ? program : undefined;
}

/** Reads a command without backticks: a program, and the following words that look like arguments. */
function bareCommandAt(program: string, words: readonly string[], start: number): Lookup | undefined {
  const written = words[start] ?? "";
  const isArgument = (word: string, previous: string): boolean =>
    SUBCOMMANDS.has(word) ||
    isFlag(word) ||
    /^(\.|\.\/\.\.\.|[a-z]+(:[\w-]+)+)$/.test(word) ||
    (previous === "run" && /^[a-z]/.test(word) && !lookUp([word]));
  let end = start + 1;
  while (isArgument(words[end] ?? "", words[end - 1] ?? "")) end++;
  const isEnglish = program === "just" || (end === start + 1 && !isDistinctProgram(program) && program === written);
  if (isEnglish || (end === start + 1 && lookUp(words, start))) return undefined;
  return { tag: noun([program, ...words.slice(start + 1, end)].join(" "), "name"), end };
}

/** Reads a word that the lexicon does not have. */
function tagByShape(word: string): Tag {
  if (/^[a-z]+$/i.test(word)) return noun(word, PLAIN_FILE_NAMES.has(word) ? "name" : "unknown");
  if (constructOf(word)) return noun(word, "code");
  if (isBarePath(word) || isFlag(word)) return noun(word, "name");
  return /\p{L}/u.test(word) ? noun(word, "unknown") : tagOf("Filler", word);
}

/** What is known of a word, wherever it stands. */
interface Lexeme {
  readonly text: string;
  readonly lowerCase: string;
  /** Its tag, unless it starts a command or a phrase of several words. */
  readonly tag: Tag;
  readonly program: string | undefined;
  /** The second words of the phrases that it starts. */
  readonly secondWords: ReadonlyMap<string, unknown> | undefined;
}

function lexemeOf(text: string): Lexeme {
  if (text.length > 2 && text[0] === "`") {
    const tag = noun(text.slice(1, -1).replace(/^\$ /, ""), "code");
    return { text, lowerCase: text, tag, program: undefined, secondWords: undefined };
  }
  const lowerCase = text.toLowerCase();
  const entry = entryFor(lowerCase);
  const program = programNamed(text, lowerCase);
  return { text, lowerCase, tag: entry?.tag ?? tagByShape(text), program, secondWords: entry?.next };
}

const lexemesIn = memoised((piece: string) => wordsOf(piece).map(lexemeOf), 20_000);

function mayStartPhrase({ secondWords }: Lexeme, next: Lexeme | undefined): boolean {
  return !!secondWords?.size && !!next && (secondWords.has(next.lowerCase) || next.tag.class === "Filler");
}

const MAX_BRACKET_DEPTH = 3;

/** Balances the brackets, and drops those that nest too deep for the parser. */
function balanced(tags: readonly Tag[]): Tag[] {
  let depth = 0;
  const kept = tags.filter((tag) => {
    if (tag.class === "Open") return ++depth <= MAX_BRACKET_DEPTH;
    return tag.class !== "Close" || (depth > 0 && depth-- <= MAX_BRACKET_DEPTH);
  });
  for (let open = Math.min(depth, MAX_BRACKET_DEPTH); open > 0; open--) kept.push(tagOf("Close", ")"));
  return kept;
}

/** `unwrap()` and `type: ignore` are code even without backticks. Code spans are matched too, so that they are skipped. */
const BARE_CODE = /`[^`]*`|(?<![\w.:])([\w.:]{2,60}!?\(\)|(?:# ?)?type: ignore\b)/g;

/** Gives quotation marks, signs and calls one spelling each. */
function normalised(sentence: string): string {
  if (!/[“”‘’]|🚫|force push|\(\)|: ignore/i.test(sentence)) return sentence;
  return sentence
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replaceAll("🚫", "⛔")
    .replace(/(?<![\w-])force push/gi, "force-push")
    .replace(BARE_CODE, (match, code?: string) => (code ? `\`${code}\`` : match));
}

/** Gives each word or phrase of a sentence its class and its sense. */
export function tagsOf(sentence: string): Tag[] {
  const lexemes: Lexeme[] = [];
  for (const piece of normalised(sentence).match(PIECE) ?? []) lexemes.push(...lexemesIn(piece));
  const words = lexemes.map(({ text }) => text);
  const tags: Tag[] = [];
  for (let index = 0; index < lexemes.length;) {
    const lexeme = lexemes[index] as Lexeme;
    const command = lexeme.program ? bareCommandAt(lexeme.program, words, index) : undefined;
    const longer = command ?? (mayStartPhrase(lexeme, lexemes[index + 1]) ? lookUp(words, index) : undefined);
    const { tag } = longer ?? lexeme;
    if (tag.class !== "Filler") tags.push(tag);
    index = longer?.end ?? index + 1;
  }
  return disambiguate(/[()]/.test(sentence) ? balanced(tags) : tags);
}
