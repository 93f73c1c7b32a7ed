import { memoised } from "../../src/base/collections.ts";
import { type Lookup, lookUp, startsPhrase } from "./dictionary.ts";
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

function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const piece of text.match(PIECE) ?? []) {
    if (piece.length === 1 || piece[0] === "`" || !/["'/-]/.test(piece)) words.push(piece);
    else if (piece[0] === '"') words.push(wordOfQuotation(piece));
    else words.push(...partsOf(/^'.+'$/.test(piece) ? piece.slice(1, -1) : piece));
  }
  return words;
}

/** Reads a command without backticks: a program, and the following words that look like arguments. */
function bareCommandAt(words: readonly string[], start: number): Lookup | undefined {
  const written = words[start] ?? "";
  const program = CAPITALISED.has(written.toLowerCase()) ? written.toLowerCase() : written;
  if (!isProgram(program) && !(/^(\.|bin|scripts?)\//.test(program) && isCommand(program))) return undefined;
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
  if (/[^a-z]/i.test(word) && constructOf(word)) return noun(word, "code");
  if (isBarePath(word) || isFlag(word)) return noun(word, "name");
  return /\p{L}/u.test(word) ? noun(word, "unknown") : tagOf("Filler", word);
}

/** The tag of a plain English word, unless a phrase of the lexicon starts with it. Undefined for any other word. */
const plainWord = memoised((word: string): Tag | "in lexicon" | undefined => {
  if (!/^[A-Za-z]+$|^[,:;()—]$/.test(word) || isProgram(word.toLowerCase()) || PLAIN_FILE_NAMES.has(word))
    return undefined;
  return startsPhrase(word) ? "in lexicon" : noun(word, "unknown");
}, 20_000);

function tagAt(words: readonly string[], start: number): Lookup {
  const word = words[start] ?? "";
  const end = start + 1;
  if (word.length > 2 && word[0] === "`") return { tag: noun(word.slice(1, -1).replace(/^\$ /, ""), "code"), end };
  const plain = plainWord(word);
  if (plain === "in lexicon") return lookUp(words, start) ?? { tag: noun(word, "unknown"), end };
  if (plain) return { tag: plain, end };
  return bareCommandAt(words, start) ?? lookUp(words, start) ?? { tag: tagByShape(word), end };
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
  const words = wordsOf(normalised(sentence));
  const tags: Tag[] = [];
  for (let index = 0; index < words.length;) {
    const { tag, end } = tagAt(words, index);
    if (tag.class !== "Filler") tags.push(tag);
    index = end;
  }
  return disambiguate(/[()]/.test(sentence) ? balanced(tags) : tags);
}
