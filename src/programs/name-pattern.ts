// The wildcards of the shell and of `find -name`. A policy's path patterns have their own dialect, in `src/patterns`.

/** Tests one character, or is `*`. */
type Step = "*" | ((character: string) => boolean);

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
    if (plain === "*" || (text.endsWith(")") && text.length > 2)) return "*";
    return (character) => character === (escaped ?? text);
  });
}

/** Backtracks only to the last `*`, so the time is at most the product of the lengths. */
function matchesSteps(steps: readonly Step[], characters: readonly string[]): boolean {
  let [step, star, resume] = [0, -1, 0];
  for (let at = 0; at < characters.length;) {
    const current = steps[step];
    if (current === "*") [star, resume, step] = [step, at, step + 1];
    else if (current?.(characters[at] ?? "")) [step, at] = [step + 1, at + 1];
    else if (star < 0) return false;
    else [step, at, resume] = [star + 1, resume + 1, resume + 1];
  }
  return steps.slice(step).every((left) => left === "*");
}

/** A backslash makes the next character literal. An extended glob is exact if it is the whole pattern, else a `*`. */
export function nameMatcher(pattern: string): (name: string) => boolean {
  const [, operator, alternatives] = GROUP.exec(pattern) ?? [];
  const choices = (alternatives?.split("|") ?? [pattern]).map(stepsOf);
  return (name) => choices.some((steps) => matchesSteps(steps, Array.from(name))) !== (operator === "!");
}

export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]()]/g, "\\$&");
}
