import type { TextPattern } from "../ir/patterns.ts";

/** Any character outside ASCII that has a case counts as a letter. A Unicode class would be slow to compile. */
function isWordCharacter(character = ""): boolean {
  return /\w/.test(character) || character.toLowerCase() !== character.toUpperCase();
}

/**
 * Whether `text` has `word` at a start that `accepts` takes. At an end that is a letter, a digit or `_`, the word must
 * be whole.
 */
export function findsWord(word: string, text: string, accepts: (start: number) => boolean = () => true): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const isJoined =
      (isWordCharacter(word[0]) && isWordCharacter(text[at - 1])) ||
      (isWordCharacter(word.at(-1)) && isWordCharacter(text[at + word.length]));
    if (!isJoined && accepts(at)) return true;
  }
  return false;
}

/** The last run of letters and digits in a module's name. */
export function lastWordOf(module: string): string {
  return module.match(/[A-Za-z\d]+/g)?.at(-1) ?? "";
}

/** False only if the pattern cannot match the text, which is given in lower case. */
export function mayMatch({ hints }: TextPattern, lowerCased: string): boolean {
  return hints.some((hint) => lowerCased.includes(hint));
}
