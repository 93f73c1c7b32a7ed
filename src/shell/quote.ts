import { UNKNOWN } from "../ir/invocation.ts";

const PLAIN = /^[\w@%+=:,./\u00a1-\ufefe-]+$/;
/** Reserved words and assignments, which need quotes at the start of a command. */
const GRAMMAR =
  /^(?:(?:if|then|elif|else|fi|case|esac|for|select|while|until|do|done|in|function|time|coproc)$|\w+\+?=)/;

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''").replaceAll("\r\n", "\r''\n")}'`;
}

/** Quotes `text` as one shell word. An unknown part becomes `"$UNKNOWN"`. */
export function quoteWord(text: string, startsCommand = false): string {
  if (text.includes(UNKNOWN)) {
    const known = text.split(UNKNOWN).map((piece, index) => piece && quoteWord(piece, startsCommand && index === 0));
    return known.join('"$UNKNOWN"');
  }
  return PLAIN.test(text) && !(startsCommand && GRAMMAR.test(text)) ? text : singleQuoted(text);
}

/** A script that runs exactly this command. */
export function scriptOf(argv: readonly string[]): string {
  return argv.map((word, index) => quoteWord(word, index === 0)).join(" ");
}
