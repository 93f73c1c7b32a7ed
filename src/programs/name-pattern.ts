// The wildcards of the shell and of `find -name`. A policy's path patterns have their own dialect, in `src/patterns`.

/** Tests one character. */
type Step = (character: string) => boolean;

const STAR: Step = () => true;

const STEP = /\\(.)|\[([!^]?)(\]?(?:\[:\w+:\]|[^\]/]){0,100})\]|[?*+@!]\([^()]*\)|(.)/gsu;
const GROUP = /^([@!])\(([^()]*)\)$/;

function inSet(set: string, character: string): boolean {
  // A named class is taken to hold everything, which can only find more paths.
  if (set.includes("[:")) return true;
  return [...set.matchAll(/(.)(?:-(.))?/gsu)].some(([, low = "", high = low]) => low <= character && character <= high);
}

function stepsOf(pattern: string): Step[] {
  return Array.from(pattern.matchAll(STEP), ([text, escaped, negation, set, plain]): Step => {
    if (set) return (character) => inSet(set, character) !== Boolean(negation);
    if (plain === "?") return () => true;
    if (plain === "*" || (text.endsWith(")") && text.length > 2)) return STAR;
    return (character) => character === (escaped ?? text);
  });
}

/** Wildcard matching that backtracks only to the last star, so the time is at most the product of the two lengths. */
export function matchesSequence<Part>(
  pattern: readonly Part[],
  items: readonly string[],
  star: Part,
  matchesOne: (part: Part, item: string) => boolean,
): boolean {
  let at = 0;
  let starAt = -1;
  let starNext = 0;
  for (let next = 0; next < items.length;) {
    const part = pattern[at];
    if (part === star) {
      starAt = at++;
      starNext = next;
    } else if (part !== undefined && matchesOne(part, items[next] ?? "")) {
      at += 1;
      next += 1;
    } else if (starAt >= 0) {
      at = starAt + 1;
      next = ++starNext;
    } else return false;
  }
  while (pattern[at] === star) at += 1;
  return at === pattern.length;
}

/** A backslash makes the next character literal. An extended glob is exact if it is the whole pattern, else a `*`. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const [, operator, alternatives] = GROUP.exec(pattern) ?? [];
  const choices = (alternatives?.split("|") ?? [pattern]).map(stepsOf);
  const passes = (step: Step, character: string): boolean => step(character);
  return (name) =>
    choices.some((steps) => matchesSequence(steps, Array.from(name), STAR, passes)) !== (operator === "!");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]()]/g, "\\$&");
}
