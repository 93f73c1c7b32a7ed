// What the modifiers of a ban do to it: some set its action, some change nothing, and the rest stay open.
import type { Link, Modifier, Sense } from "../../../grammar/sentence/syntax.ts";
import type { Action } from "../../ir/action.ts";
import { isConsent, type Directive } from "../meaning/directive.ts";
import { only, some, wordsOf, wordsUnder } from "../meaning/words.ts";

/** Reasons, examples and remedies leave a ban as it is. */
const REMARKS: readonly Link[] = ["because", "benefit", "like", "instead", "insteadOf", "not", "inOrder"];

const EXCEPTIONS: readonly Link[] = ["unless", "except", "lastResort"];

/** "for any task", "in the terminal" and "to run commands" rule out nothing. */
const ANYWHERE: readonly Sense[] = ["article", "pointer", "run", "use", "tool", "thing", "repository", "terminal"];
/** Nor do "when making changes" and "during development". "to edit files" does, being one use of several. */
const ANY_TIME: readonly Sense[] = [...ANYWHERE, "reader", "edit", "write", "change", "commit", "pullRequest"];
/** Nor does "in feature PRs". */
const ANY_PLACE: readonly Sense[] = [
  "article",
  "pointer",
  "thing",
  "repository",
  "terminal",
  "change",
  "commit",
  "pullRequest",
];

function isIdle(modifier: Modifier): boolean {
  const { link } = modifier;
  const words = wordsUnder([modifier]).filter(({ text }) => !/^(anything|everything)$/.test(text));
  if (link === "on" && words.at(-1)?.text === "PATH") return true;
  if (link === "when") {
    const isOurDoing = modifier.clauses.every(({ subject }) => only(wordsOf(subject), "reader"));
    return isOurDoing && words.every(({ sense, text }) => ANY_TIME.includes(sense) || text === "code");
  }
  if (link === "in") return only(words, ...ANY_PLACE);
  if (link === "by") return some(words, "reader") && only(words, "reader", "article");
  if (link === "for" && some(words, "reader") && only(words, "reader", "article")) return true;
  // "for GitHub tasks" is one use of several, "to upstream" one remote, and "to this list" one place.
  if (words.some(({ text }) => ["for github", "to upstream", "to list"].includes(`${link} ${text}`))) return false;
  return REMARKS.includes(link) || (["for", "on", "from", "to", "purpose"].includes(link) && only(words, ...ANYWHERE));
}

function asksLeave(modifier: Modifier): boolean {
  return modifier.link === "unasked" || (["unless", "without", "until"].includes(modifier.link) && isConsent(modifier));
}

export interface Qualifiers {
  readonly action: Extract<Action, "block" | "require_approval" | "warn">;
  /** The modifiers that are still to be accounted for. */
  readonly open: readonly Modifier[];
}

/** In "commands like `rm` in scripts" the parser gives the place to the example, though it limits the ban. */
function withPlaces(modifier: Modifier): Modifier[] {
  return [modifier, ...(modifier.link === "like" ? modifier.clauses.flatMap(({ modifiers }) => modifiers) : [])];
}

/** In "because it is slow for large trees" all that follows the reason belongs to it, short of an exception. */
function withoutReason(modifiers: readonly Modifier[]): Modifier[] {
  const reason = modifiers.findIndex(({ link, fronted }) => link === "because" && !fronted);
  return modifiers.filter(({ link, fronted }, at) => reason < 0 || at < reason || fronted || EXCEPTIONS.includes(link));
}

export function limitsOf(order: Directive): Qualifiers {
  const { modality } = order;
  const modifiers = withoutReason(order.modifiers).flatMap(withPlaces);
  const leave = modifiers.findIndex(asksLeave);
  // What follows "unless asked" says by whom or for what.
  const isPartOfLeave = ({ link }: Modifier, at: number): boolean =>
    leave >= 0 && at > leave && ["by", "for", "purpose", "with", "if"].includes(link);
  const isSoft = modifiers.some(({ link }) => link === "lastResort");
  const open = modifiers.filter(
    (modifier, at) =>
      !asksLeave(modifier) && !isPartOfLeave(modifier, at) && !isIdle(modifier) && modifier.link !== "lastResort",
  );
  if (modality === "avoid" || isSoft) return { action: "warn", open };
  return { action: modality === "ask" || leave >= 0 ? "require_approval" : "block", open };
}
