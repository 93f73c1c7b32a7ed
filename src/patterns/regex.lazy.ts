// RE2 runs in linear time on any pattern, where `RegExp` can take exponential time.
import { RE2JS } from "re2js";
import { memoised } from "../base/collections.ts";
import { messageOf } from "../base/errors.ts";

/** The limit on the size of a compiled expression, since matching time grows with it. `a{999}` has a thousand steps. */
const MAX_STEPS = 2500;
const MAX_LENGTH = 1000;
const TOO_LARGE = `with its repeats written out, the regular expression is over ${MAX_STEPS} steps`;

const regexOf = memoised((source: string) => RE2JS.compile(source));

/** Whether the expression matches anywhere in the text. */
export function matchesRegex(source: string, text: string): boolean {
  return regexOf(source).test(text);
}

/** Why the expression cannot be used, if it cannot. */
export function regexError(source: string): string | undefined {
  if (source.length > MAX_LENGTH) return `the regular expression is over ${MAX_LENGTH} characters`;
  try {
    return regexOf(source).programSize() > MAX_STEPS ? TOO_LARGE : undefined;
  } catch (error) {
    return messageOf(error).replace(/^error parsing regexp: /, "");
  }
}

/** Whether a match that `accepts` takes starts anywhere in the text. `accepts` is given the match's start and end. */
export function findsRegex(source: string, text: string, accepts: (start: number, end: number) => boolean): boolean {
  const matcher = regexOf(source).matcher(text);
  while (matcher.find()) if (accepts(matcher.start(), matcher.end())) return true;
  return false;
}
