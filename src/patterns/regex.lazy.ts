// RE2 runs in linear time on any pattern, where `RegExp` can take exponential time.
import { RE2JS } from "re2js";
import { memoised } from "../base/collections.ts";
import { messageOf } from "../base/errors.ts";

/** The limit on the size of a compiled expression, since matching time grows with it. `a{999}` has a thousand steps. */
const MOST_STEPS = 2500;
const TOO_LARGE = `with its repeats written out, the regular expression is over ${MOST_STEPS} steps`;

const regexOf = memoised((source: string) => RE2JS.compile(source));

/** Whether the expression matches anywhere in the text. */
export function matchesRegex(source: string, text: string): boolean {
  return regexOf(source).test(text);
}

/** Why the expression cannot be used, if it cannot. */
export function regexFault(source: string): string | undefined {
  try {
    return regexOf(source).programSize() > MOST_STEPS ? TOO_LARGE : undefined;
  } catch (error) {
    return messageOf(error).replace(/^error parsing regexp: /, "");
  }
}
