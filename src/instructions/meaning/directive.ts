import { OTHER_VERBS } from "../../../grammar/sentence/lexicon/content-words.ts";
import { MOODS } from "../../../grammar/sentence/lexicon/function-words.ts";
import type { Clause, Modifier, Mood, Phrase, Word } from "../../../grammar/sentence/syntax.ts";
import { maxBy } from "../../base/collections.ts";
import type { Statement } from "../outline/statement.ts";
import { isName, linked, only, some, wordsOf, wordsUnder } from "./words.ts";

/** `plain` is an imperative, `mention` only names a thing or an activity, and `stated` is a description. */
type Modality = Exclude<Mood, "denied"> | "ask" | "plain" | "mention" | "stated";

/** What one clause tells the reader, in the active voice. */
export interface Directive {
  readonly modality: Modality;
  readonly subject: readonly Phrase[];
  readonly verbs: readonly Word[];
  readonly objects: readonly Phrase[];
  readonly modifiers: readonly Modifier[];
  /** For the ban on B in "use A, not B": A. */
  readonly preferred?: readonly Phrase[];
  /** For a directive in brackets: the phrase that the brackets follow. */
  readonly attachedTo?: Phrase;
  /** The directive is not the first of its chain, and is not joined to the first by "or". */
  readonly follows?: boolean;
  /** Adjacent words that the parser could not fit into the clause, and that no comma or conjunction separates. */
  readonly overflow?: string;
  /** The clause forbids something to a subject other than the reader: "Tests must not use `sleep`". */
  readonly constrainsSubject?: boolean;
  /** The lead-in or earlier sentence on which the directive's meaning depends. */
  readonly dependsOn?: Statement;
}

export const forbids = ({ modality }: Directive): boolean => ["never", "avoid", "ask", "protected"].includes(modality);
/** Whether a directive has only modifiers, as "(unless asked)" does. */
export const isFragment = ({ subject, verbs, objects }: Directive): boolean =>
  subject.length + verbs.length + objects.length === 0;
export const commands = ({ modality }: Directive): boolean => modality === "plain" || modality === "must";

/** Whether a directive is an imperative whose verb was tagged as a noun: "Follow `x`". */
export function opensWithOtherVerb({ modality, verbs, objects, modifiers }: Directive): boolean {
  const [first, ...rest] = wordsOf(objects);
  const isVerb = modality === "mention" && verbs.length === 0 && OTHER_VERBS.has(first?.text.toLowerCase() ?? "");
  return isVerb && rest.length + modifiers.length > 0;
}

const BY_STRENGTH = Object.keys(MOODS);

function modalityOf({ moods, subject, verbs, objects, copula }: Clause): Modality {
  const mood = maxBy(moods, (each) => BY_STRENGTH.indexOf(each));
  const form = verbs[0]?.form;
  const isPassive = copula && form !== "ing";
  const isAddressed = only(wordsOf(subject), "reader", "article") || wordsOf(subject).at(-1)?.text === "agent";
  if (mood === undefined) {
    if (copula || (form && subject.length > 0 && !isAddressed)) return "stated";
    return form === "plain" ? "plain" : form === undefined || form === "ing" ? "mention" : "stated";
  }
  // "read-only access"
  if (mood === "denied" || (mood === "protected" && form)) return "stated";
  // "no `npm install` required"
  if (mood === "never" && moods.at(-1) === "must") return "needless";
  // "A green build never proves `x`" is a description with an unknown verb.
  if (mood !== "must" && mood !== "needless" && !form && !isAddressed && objects.length > 0 && !copula) return "stated";
  if (mood === "must" || isPassive || form === undefined) return mood;
  // "`sync` never deletes" and "Tests must not use `sleep`" do not address the reader.
  const namesItsObject = wordsOf(subject).every(isName);
  return (form === "plain" || form === "ing") && (isAddressed || namesItsObject) ? mood : "stated";
}

/** Recognises "ask the user", "get approval" and "requires sign-off", but not "confirm that it builds". */
function asksForConsent({ verbs, subject, objects, modifiers }: Clause, modality: Modality): boolean {
  const nouns = wordsOf(objects);
  const [verb] = verbs;
  if (!["plain", "must", "stated"].includes(modality)) return false;
  if (!verb) return modality === "must" && some([...wordsOf(subject), ...nouns], "ask");
  // "Before a PR, confirm:" opens a checklist.
  if (verb.text === "confirm" && nouns.length === 0 && modifiers.every(({ fronted }) => fronted) && modifiers[0])
    return false;
  if (verb.sense === "obtain") return some(nouns, "ask") && !some(nouns, "unknown");
  return modality !== "stated" && verb.sense === "ask" && only(nouns, "article", "person", "ask", "thing");
}

/** Whether a modifier such as "unless the user asks" or "without approval" speaks of someone's consent. */
export function isConsent(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  const checksFacts = some(words, "unknown") && /^(confirm|consult)/.test(words[0]?.text ?? "");
  return !checksFacts && (some(words, "ask") || words.some(({ text }) => text.startsWith("request")));
}

function isPerson(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  return some(words, "person") && only(words, "person", "article");
}

const CONSENT_LINKS = ["when", "if", "after", "with", "on"] as const;

/** The directives of a clause: one, or one for each activity in "ask before A or B". */
export function directivesOf(clause: Clause): Directive[] {
  const { subject, verbs, objects, modifiers, copula } = clause;
  const modality = modalityOf(clause);
  if (asksForConsent(clause, modality)) {
    // "before remote operations such as pushing"
    const examples = linked(modifiers, "like").flatMap(({ clauses }) =>
      clauses.filter((each) => each.verbs.length > 0),
    );
    const activities = [...linked(modifiers, "before", "for").flatMap(({ clauses }) => clauses), ...examples];
    const rest = modifiers.filter(({ link }) => !["before", "for", "from", "with"].includes(link));
    const named = activities.filter((activity) => !some(wordsOf(activity.objects), "ask"));
    const asked = subject.filter(({ words }) => !some(words, "reader", "ask"));
    return (named.length > 0 ? named : [{ verbs: [], objects: asked, modifiers: [] }]).map((activity) => ({
      modality: "ask",
      subject: [],
      verbs: activity.verbs,
      objects: activity.objects,
      modifiers: [...activity.modifiers, ...rest],
    }));
  }

  const isPassive = verbs.length === 0 || (copula && verbs[0]?.form !== "ing") || modality === "never";
  // "`web/` must not import from `x`" has no object, and yet is not passive.
  const turned =
    isPassive &&
    (copula || !some(verbs, "import")) &&
    wordsOf(objects).length === 0 &&
    !some(wordsOf(subject), "reader");
  const constrainsSubject = modality === "stated" && clause.moods.includes("never") && verbs[0]?.form === "plain";
  const directive: Directive = turned
    ? { modality, subject: [], verbs, objects: [...subject, ...objects], modifiers }
    : { modality, subject, verbs, objects, modifiers, constrainsSubject };

  // "Commit only when asked", "`x` must only be run by a human"
  const consent = [
    ...linked(modifiers, ...CONSENT_LINKS).filter(isConsent),
    ...linked(modifiers, "by").filter(isPerson),
  ];
  // In "When asked, commit only your work", "only" limits the object and not the consent.
  const limitsConsent = ({ fronted }: Modifier): boolean => fronted || !consent[0]?.fronted;
  const isAsked = commands(directive) || modality === "mention" || modality === "may";
  if (!isAsked || consent.length === 0 || !linked(modifiers, "only").some(limitsConsent)) return [directive];
  const rest = modifiers.filter((modifier) => modifier.link !== "only" && !consent.includes(modifier));
  return [{ ...directive, modality: "ask", modifiers: rest }];
}
