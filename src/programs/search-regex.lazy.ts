// A search pattern comes from the agent. RE2 runs in linear time, where `RegExp` can take exponential time.
import { RE2JS } from "re2js";

/** Tests whether the expression matches anywhere in a text. Undefined for one that RE2 cannot read. */
export function regexTest(source: string): ((text: string) => boolean) | undefined {
  try {
    const regex = RE2JS.compile(source);
    return (text) => regex.test(text);
  } catch {
    return undefined;
  }
}
