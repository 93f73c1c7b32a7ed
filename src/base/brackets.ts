const MOST_UNCLOSED = 1000;

/** The shell parser searches to the end for each bracket that is left open, so a script with many is not given to it. */
export function hasManyUnclosedBrackets(script: string): boolean {
  if (script.length <= MOST_UNCLOSED) return false;
  const count = (sign: string): number => script.split(sign).length;
  return count("(") - count(")") > MOST_UNCLOSED || count("${") - count("}") > MOST_UNCLOSED;
}
