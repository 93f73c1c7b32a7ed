import { UNKNOWN } from "../ir/invocation.ts";

// The hook quotes a few words on every call. Compiling a regular expression would cost more than all of that.
const PLAIN_SIGNS = "_@%+=:,./-";
const RESERVED_WORDS = " if then elif else fi case esac for select while until do done in function time coproc ";

function isPlain(character: string): boolean {
  const isBetween = (first: string, last: string): boolean => character >= first && character <= last;
  return (
    isBetween("a", "z") ||
    isBetween("A", "Z") ||
    isBetween("0", "9") ||
    PLAIN_SIGNS.includes(character) ||
    isBetween("\u00a1", "\ufefe")
  );
}

/** A reserved word or an assignment needs quotes at the start of a command. */
function isGrammar(word: string): boolean {
  return RESERVED_WORDS.includes(` ${word} `) || (word.includes("=") && /^\w+\+?=/.test(word));
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''").replaceAll("\r\n", "\r''\n")}'`;
}

/** Quotes `text` as one shell word. An unknown part becomes `"$UNKNOWN"`. */
export function quoteWord(text: string, startsCommand = false): string {
  if (text.includes(UNKNOWN)) {
    const known = text.split(UNKNOWN).map((piece, index) => piece && quoteWord(piece, startsCommand && index === 0));
    return known.join('"$UNKNOWN"');
  }
  const isBare = text !== "" && text.split("").every(isPlain) && !(startsCommand && isGrammar(text));
  return isBare ? text : singleQuoted(text);
}

/** A script that runs exactly this command. */
export function scriptOf(argv: readonly string[]): string {
  return argv.map((word, index) => quoteWord(word, index === 0)).join(" ");
}
