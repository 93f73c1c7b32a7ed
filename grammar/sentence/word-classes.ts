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

type Choice = (tag: Tag, neighbours: Neighbours) => Tag | undefined;

/** Drops the second preposition of "with `a`, not with `b`". */
const unlessRepeated: Choice = (tag, { previous }) =>
  previous?.sense === "not" || previous?.sense === "insteadOf" ? undefined : tag;

/** The words that have a rule of their own. A rule that gives undefined drops its word. */
const CHOICES = new Map(
  Object.entries<Choice>({
    // "Run: `x`" and "NOT: `x`" read as they would without the colon.
    ":": (tag, { previous, next }) =>
      isName(next) && (is(previous, "Link") || previous?.sense === "run" || previous?.sense === "use")
        ? undefined
        : tag,
    // The fillers leave commas in "Never, ever run" and "Do not, under any circumstances, run".
    ",": (tag, { previous, beforePrevious }) =>
      previous && takesVerb(previous) && opensClause(beforePrevious) ? undefined : tag,
    to: (tag, neighbours) => (toIsPurpose(neighbours) ? tagOf("Link", "to", "purpose") : tag),
    where: (tag, { previous }) => (is(previous, "Noun") ? tagOf("Link", "where", "relative") : tag),
    as: (tag, { previous }) => (previous?.sense === "comma" ? tagOf("Link", "as", "because") : tag),
    with: unlessRepeated,
    via: unlessRepeated,
    or: (tag, { previous }) => (previous ? tag : tagOf("Marker", "or", "hedge")),
    that: (tag, { previous }) => (is(previous, "Noun", "Close") ? tagOf("Link", "that", "relative") : tag),
    not: (tag, { previous }) => (is(previous, "Be", "Mood") ? tagOf("Mood", "not", "denied") : tag),
    no: (tag, { previous }) => (opensClause(previous) ? tag : tagOf("Noun", "no", "unknown")),
    using: (tag, { previous }) =>
      opensClause(previous) || is(previous, "Link") ? tagOf("Verb", "using", "use", "ing") : tag,
    file: (tag, { previous, next }) =>
      is(previous, "Mood", "Conjunction") && (next?.sense === "issue" || next?.sense === "article")
        ? tagOf("Verb", "file", "create", "plain")
        : tag,
  }),
);

function chooseClass(tag: Tag, neighbours: Neighbours): Tag | undefined {
  const { previous } = neighbours;
  const { text } = tag;
  if (tag.class === "Verb") return verbIsNoun(tag, neighbours) ? tagOf("Noun", text, tag.sense, tag.form) : tag;
  const mayBeVerb = previous?.class === "Mood" || previous?.class === "Conjunction";
  if (mayBeVerb && (nounIsVerb(tag, neighbours) || isSecondVerb(tag, neighbours))) {
    return tagOf("Verb", text, "unknown", "plain");
  }
  // After "under", a word with a slash is a path.
  if (tag.sense === "unknown" && previous?.text === "under" && isPath(text)) return tagOf("Noun", text, "name");
  const choose = CHOICES.get(text);
  if (choose) return choose(tag, neighbours);
  // "the required checks", "the recommended way"
  return tag.class === "Mood" && previous?.sense === "article" ? tagOf("Noun", text, "thing") : tag;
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
  let previous: Tag | undefined;
  let beforePrevious: Tag | undefined;
  let afterVerb = false;
  for (let index = 0; index < tags.length; index++) {
    const tag = chooseClass(tags[index] as Tag, {
      previous,
      beforePrevious,
      next: tags.at(index + 1),
      afterVerb,
    });
    if (!tag) continue;
    settled.push(tag);
    beforePrevious = previous;
    previous = tag;
    if (tag.class === "Verb") afterVerb = true;
    else if (ENDS_VERB_PHRASE.has(tag.class)) afterVerb = false;
  }
  return settled;
}
