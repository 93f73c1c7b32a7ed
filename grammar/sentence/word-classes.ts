// Many English words belong to two classes. These rules choose between them, from left to right.
import { OTHER_VERBS } from "./lexicon/content-words.ts";
import { LAYERS } from "./lexicon/languages.ts";
import { isPath } from "./shapes.ts";
import { type Tag, tagOf } from "./tokens.ts";

interface Neighbours {
  /** The previous word, whose class is already chosen. */
  readonly previous?: Tag;
  readonly beforePrevious?: Tag;
  readonly next?: Tag;
  /** The clause already has a verb. */
  readonly afterVerb: boolean;
}

const is = (tag: Tag | undefined, ...classes: Tag["class"][]): boolean => !!tag && classes.includes(tag.class);
const ENDS_VERB_PHRASE = new Set<Tag["class"]>(["Separator", "Link", "Mood", "Conjunction", "Open"]);
const opensClause = (previous?: Tag): boolean => !previous || is(previous, "Separator", "Open", "Conjunction", "Mood");
const isName = (tag?: Tag): boolean => tag?.sense === "code" || tag?.sense === "name";
const NEGATIONS = new Set(["never", "do not", "don't", "dont"]);
const takesVerb = ({ text }: Tag): boolean => NEGATIONS.has(text);

/** Whether a verb is used as a noun or adjective: "each commit", "generated files"; not "After any change run". */
function verbIsNoun(verb: Tag, { previous, beforePrevious, next, afterVerb }: Neighbours): boolean {
  // "a commit or push"
  if (verb.sense === "push" && previous?.sense === "or" && beforePrevious?.sense === "commit") {
    return is(beforePrevious, "Noun");
  }
  // "Views and stores must not…"
  if (LAYERS.has(verb.text) && opensClause(previous) && is(next, "Conjunction", "Mood")) return true;
  if (previous?.sense === "article") return true;
  if (is(previous, "Preposition")) return verb.form !== "ing" || previous?.sense !== "from";
  if (previous?.sense === "finish" && verb.form === "ing") return true;
  if (verb.text === "requires" || verb.text === "needs") return false;
  if (verb.form === "plain" && (verb.sense === "run" || verb.text === "use")) return false;
  if (verb.form === "ed" && next?.sense === "file" && previous?.sense !== "reader") return true;
  if (is(previous, "Verb")) return previous?.text !== "try";
  return afterVerb && is(previous, "Noun", "Determiner", "Close");
}

/** Whether "to" gives a purpose ("to regenerate the types") and not a place ("to main", "changes to Go files"). */
function toIsPurpose({ previous, next }: Neighbours): boolean {
  if (!previous || (is(next, "Verb") && previous.text !== "changes")) return true;
  if (previous?.sense === "edit" || previous?.sense === "push" || previous?.sense === "forcePush") return false;
  return next?.sense === "unknown" || next?.sense === "verify";
}

/** Whether a word's position makes it a verb: "After a change, verify with `x`", "…, recompile the stubs". */
function nounIsVerb({ sense, text }: Tag, { previous, next }: Neighbours): boolean {
  // "Never mock `git`"
  if (previous && takesVerb(previous)) return (sense === "unknown" || sense === "verify") && !text.endsWith("s");
  if (previous?.sense !== "comma") return false;
  if (OTHER_VERBS.has(text) && isName(next)) return true;
  const takesMeans = sense === "verify" && (next?.sense === "with" || next?.sense === "by");
  return takesMeans || ((sense === "verify" || sense === "unknown") && is(next, "Determiner"));
}

/** Whether an unknown word is a coordinated verb, as "log" is in "Never commit or log secrets". */
function isSecondVerb({ sense }: Tag, { previous, beforePrevious, next }: Neighbours): boolean {
  const isJoined = previous?.sense === "or" || previous?.sense === "comma";
  const followsVerb = beforePrevious?.class === "Verb" && beforePrevious.form === "plain";
  return sense === "unknown" && isJoined && followsVerb && is(next, "Noun", "Determiner", "Conjunction");
}

function chooseClass(tag: Tag, neighbours: Neighbours): Tag | undefined {
  const { previous, next } = neighbours;
  const { text } = tag;
  if (tag.class === "Verb") return verbIsNoun(tag, neighbours) ? tagOf("Noun", text, tag.sense, tag.form) : tag;
  if (nounIsVerb(tag, neighbours) || isSecondVerb(tag, neighbours)) {
    return tagOf("Verb", text, "unknown", "plain");
  }
  // After "under", a word with a slash is a path.
  if (tag.sense === "unknown" && previous?.text === "under" && isPath(text)) return tagOf("Noun", text, "name");
  // "Run: `x`" and "NOT: `x`" read as they would without the colon.
  if (
    text === ":" &&
    isName(next) &&
    (is(previous, "Link") || previous?.sense === "run" || previous?.sense === "use")
  ) {
    return undefined;
  }
  switch (text) {
    case "to":
      return toIsPurpose(neighbours) ? tagOf("Link", text, "purpose") : tag;
    case ",":
      // Drop the commas that the fillers left in "Never, ever run" and "Do not, under any circumstances, run".
      return previous && takesVerb(previous) && opensClause(neighbours.beforePrevious) ? undefined : tag;
    case "where":
      return is(previous, "Noun") ? tagOf("Link", text, "relative") : tag;
    case "as":
      return previous?.sense === "comma" ? tagOf("Link", text, "because") : tag;
    case "with":
    case "via":
      // "with `a`, not with `b`"
      return previous?.sense === "not" || previous?.sense === "insteadOf" ? undefined : tag;
    case "or":
      return previous ? tag : tagOf("Marker", text, "hedge");
    case "that":
      return is(previous, "Noun", "Close") ? tagOf("Link", text, "relative") : tag;
    case "not":
      return is(previous, "Be", "Mood") ? tagOf("Mood", text, "denied") : tag;
    case "no":
      return opensClause(previous) ? tag : tagOf("Noun", text, "unknown");
    case "using":
      return opensClause(previous) || is(previous, "Link") ? tagOf("Verb", text, "use", "ing") : tag;
    case "file":
      return is(previous, "Mood", "Conjunction") && (next?.sense === "issue" || next?.sense === "article")
        ? tagOf("Verb", text, "create", "plain")
        : tag;
    default:
      // "the required checks", "the recommended way"
      return tag.class === "Mood" && previous?.sense === "article" ? tagOf("Noun", text, "thing") : tag;
  }
}

/** Rewrites "Leave `x` alone" and "Keep `x` untouched" as "Never edit `x`". */
function withSplitVerbJoined(tags: readonly Tag[]): readonly Tag[] {
  if (!/^(leave|keep)$/i.test(tags[0]?.text ?? "")) return tags;
  const rest = tags.slice(1);
  const end = rest.findIndex(
    (tag) => !is(tag, "Noun", "Determiner", "Conjunction", "Preposition") || tag.sense === "unknown",
  );
  if (!["alone", "untouched"].includes(rest[end]?.text ?? "")) return tags;
  return [tagOf("Mood", "never", "never"), tagOf("Verb", "edit", "edit", "plain"), ...rest.toSpliced(end, 1)];
}

export function disambiguate(written: readonly Tag[]): Tag[] {
  const tags = withSplitVerbJoined(written);
  const settled: Tag[] = [];
  let afterVerb = false;
  for (let index = 0; index < tags.length; index++) {
    const tag = chooseClass(tags[index] as Tag, {
      previous: settled.at(-1),
      beforePrevious: settled.at(-2),
      next: tags[index + 1],
      afterVerb,
    });
    if (!tag) continue;
    settled.push(tag);
    if (tag.class === "Verb") afterVerb = true;
    else if (ENDS_VERB_PHRASE.has(tag.class)) afterVerb = false;
  }
  return settled;
}
