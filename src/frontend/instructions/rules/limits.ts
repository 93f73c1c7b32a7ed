// What the modifiers of a ban do to it. One that we cannot account for limits it in a way that we cannot evaluate.
import type { Link, Modifier, Sense } from "../../../../grammar/sentence/syntax.ts";
import type { Action } from "../../../ir/action.ts";
import { isConsent, type Order } from "../meaning/order.ts";
import { only, some, wordsUnder } from "../meaning/words.ts";

/** Reasons, examples and remedies leave a ban as it is. */
const REMARKS: readonly Link[] = ["because", "benefit", "like", "instead", "insteadOf", "not"];

/** "when making changes", "for any task" and "on shared repositories" rule out nothing. */
const ALWAYS: readonly Sense[] = [
  "article",
  "reader",
  "pointer",
  "edit",
  "write",
  "run",
  "use",
  "tool",
  "thing",
  "file",
];

function isIdle(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (REMARKS.includes(modifier.link)) return true;
  if (modifier.link === "on" && (words.at(-1)?.sense === "repository" || words.at(-1)?.text === "PATH")) return true;
  if (modifier.link === "in" && some(words, "file")) return false;
  const isCircumstance = ["when", "for", "in", "on", "from", "to", "purpose"].includes(modifier.link);
  return isCircumstance && only(words, ...ALWAYS, "repository", "terminal", "commit", "pullRequest");
}

function asksLeave(modifier: Modifier): boolean {
  return modifier.link === "unasked" || (["unless", "without", "until"].includes(modifier.link) && isConsent(modifier));
}

export interface Limits {
  readonly action: Extract<Action, "block" | "require_approval" | "warn">;
  /** The modifiers that are still to be accounted for. */
  readonly open: readonly Modifier[];
}

/** In "commands like `rm` in scripts" the parser gives the place to the example, though it limits the ban. */
function withPlaces(modifier: Modifier): Modifier[] {
  return [modifier, ...(modifier.link === "like" ? modifier.clauses.flatMap(({ modifiers }) => modifiers) : [])];
}

export function limitsOf(order: Order): Limits {
  const { force } = order;
  const modifiers = order.modifiers.flatMap(withPlaces);
  const leave = modifiers.findIndex(asksLeave);
  // What follows "unless asked" says by whom or for what.
  const isPartOfLeave = ({ link }: Modifier, at: number): boolean =>
    leave >= 0 && at > leave && ["by", "for", "purpose", "with"].includes(link);
  const isSoft = modifiers.some(({ link }) => link === "lastResort");
  const open = modifiers.filter(
    (modifier, at) =>
      !asksLeave(modifier) && !isPartOfLeave(modifier, at) && !isIdle(modifier) && modifier.link !== "lastResort",
  );
  if (force === "avoid" || isSoft) return { action: "warn", open };
  return { action: force === "ask" || leave >= 0 ? "require_approval" : "block", open };
}
