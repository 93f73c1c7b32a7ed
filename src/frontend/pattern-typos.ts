// Typing errors that a pattern would take literally, so that its rule would silently match nothing.
import { LIMITS } from "../base/limits.ts";
import type { ParseError } from "../base/errors.ts";

const AS_A_LIST = "give each pattern as an item of a list";

const TYPOS: readonly (Pick<ParseError, "message" | "hint"> & { readonly regex: RegExp })[] = [
  { regex: /(?<!\S)[“”„‘]/, message: "this is a curly quote", hint: 'write a straight one, `"`' },
  { regex: /^`(?=.*`$)/, message: "backticks are no quotes here", hint: "leave them out" },
  { regex: /(?<!\S)[–—−](?=[a-z-])/i, message: "this is a dash, not a hyphen", hint: "write `-` or `--`" },
  { regex: /[\u200B\u2060\uFEFF]/, message: "it holds an invisible character", hint: "type it again" },
  { regex: /(?<=^[^"']*)\n/, message: "it has more than one line", hint: AS_A_LIST },
  {
    regex: /,(?=\s)(?<=^[^"']*)/,
    message: "a comma and a space would be part of the name",
    hint: `${AS_A_LIST}, and put no space in \`{a,b}\`; to mean it, write \`,?\` in a path, or quote the word of a command`,
  },
];

/** Finds a typo in a pattern. Conditions do not need this, since their grammar rejects such text. */
export function typoIn(pattern: string): ParseError | undefined {
  if (pattern.length > LIMITS.patternLength) {
    return { message: `it is longer than the limit of ${LIMITS.patternLength} characters` };
  }
  for (const { regex, message, hint } of TYPOS) {
    const offset = pattern.search(regex);
    if (offset >= 0) return { message, hint, offset, length: 1 };
  }
  return undefined;
}
