// Distributes what coordinated clauses share. In "Never A, B or C unless asked", "never" and "unless" apply to all.
import type { Clause, Link, Phrase } from "../../../grammar/sentence/syntax.ts";
import { isName, linked, some } from "./words.ts";

/** The modifiers of the last clause of a series that apply to the whole series. */
const SHARED: readonly Link[] = ["unless", "without", "until", "before", "after", "when", "if", "for", "unasked"];

const isBare = ({ moods, subject, copula }: Clause): boolean => moods.length === 0 && subject.length === 0 && !copula;
const isNegative = ({ moods }: Clause): boolean => moods.includes("never") || moods.includes("avoid");

/** How many clauses share the first one's mood. A negated list needs "or": "Don't edit it, run A" is no list. */
function lengthOfSeries([first, ...rest]: readonly Clause[]): number {
  const firstUnrelated = rest.findIndex((clause) => !isBare(clause) || !clause.joiner || clause.joiner === "but");
  const joined = firstUnrelated < 0 ? rest : rest.slice(0, firstUnrelated);
  if (first && !isNegative(first)) return 1 + joined.length;
  const end = joined.findIndex(({ joiner }) => joiner !== "comma" && joiner !== "or");
  return (
    2 +
    joined
      .slice(0, end < 0 ? undefined : end)
      .findLastIndex(({ joiner, verbJoiner }) => joiner === "or" || verbJoiner === "or")
  );
}

function shareWithin(series: readonly Clause[]): readonly Clause[] {
  if (series.length === 1) return series;
  const last = series.at(-1);
  const closing = last?.modifiers.filter(({ link, fronted }) => !fronted && SHARED.includes(link)) ?? [];
  return series.map((clause) => ({
    ...clause,
    moods: series[0]?.moods ?? [],
    modifiers: clause === last ? clause.modifiers : [...clause.modifiers, ...closing],
  }));
}

/** Whether a gerund is the subject of the next clause. "Force-pushing is forbidden" is parsed as two clauses. */
function isSaidOf(activity: Clause, { joiner, subject, verbs, copula }: Clause): boolean {
  const hasNoSubject = !joiner && subject.length === 0 && (copula || verbs[0]?.form === "s");
  return hasNoSubject && activity.verbs[0]?.form === "ing" && activity.moods.length === 0;
}

/** Whether a passive clause shares the previous subject: "… and must not be edited", "is generated, never edited". */
function continuesPassive(previous: Clause, { joiner, subject, copula, verbs }: Clause): boolean {
  return joiner !== undefined && subject.length === 0 && (copula || (previous.copula && verbs[0]?.form === "ed"));
}

/** Whether a verb continues a description: "Specs live in `spec/` and use `rspec`". */
function continuesDescription(previous: Clause, clause: Clause): boolean {
  // "`x` is a marker and must not appear in `web/`"
  if (previous.copula && clause.joiner === "and" && clause.subject.length === 0 && some(clause.verbs, "appear"))
    return true;
  const isDescription = previous.moods.length === 0 && previous.subject.length > 0 && previous.verbs.length > 0;
  return isDescription && clause.joiner === "and" && isBare(clause) && clause.verbs[0]?.form === "plain";
}

function withSubjects(clauses: readonly Clause[]): Clause[] {
  const whole: Clause[] = [];
  for (const clause of clauses) {
    const previous = whole.at(-1);
    if (previous && isSaidOf(previous, clause)) {
      const asTrigger = { link: "before", text: "before", fronted: false, clauses: [previous] } as const;
      const isVerdict = clause.verbs.length === 0 && clause.objects.length === 0 && clause.moods.length > 0;
      const modifiers = [...(isVerdict ? previous.modifiers : [asTrigger]), ...clause.modifiers];
      whole.splice(-1, 1, isVerdict ? { ...previous, moods: clause.moods, modifiers } : { ...clause, modifiers });
    } else if (previous && continuesPassive(previous, clause)) {
      // "Files in `gen/` are generated and must not be edited"
      const places = previous.modifiers.filter(({ link }) => link === "in" && !previous.subject.some(hasName));
      whole.push({ ...clause, copula: true, subject: previous.subject, modifiers: [...places, ...clause.modifiers] });
    } else if (previous && continuesDescription(previous, clause)) {
      whole.push({ ...clause, subject: previous.subject });
    } else if (previous?.moods.includes("denied") && !clause.joiner) {
      // "That does not mean you cannot push"
      whole.push({ ...clause, moods: ["denied"] });
    } else if (previous && !clause.joiner) {
      // "Update the docs if needed (`make docs`)"
      whole.push({ ...clause, modifiers: [...linked(previous.modifiers, "hedge"), ...clause.modifiers] });
    } else whole.push(clause);
  }
  return whole;
}

const hasName = ({ words }: Phrase): boolean => words.some(isName);

/** Copies a condition at the start of a chain to each later clause. */
function withConditions(clauses: readonly Clause[]): Clause[] {
  let carried: Clause["modifiers"] = [];
  return clauses.map((clause) => {
    const own = clause.modifiers.filter(({ link, fronted }) => fronted && link !== "not" && link !== "insteadOf");
    // In "Only use A, never B", "only" does not apply to B.
    const inherited = carried.filter(({ link }) => link !== "only" || clause.moods.length === 0);
    if (own.length > 0) carried = own;
    return own.length > 0 || inherited.length === 0
      ? clause
      : { ...clause, modifiers: [...inherited, ...clause.modifiers] };
  });
}

export function coordinated(clauses: readonly Clause[]): readonly Clause[] {
  if (clauses.length === 1) return clauses;
  const whole = withConditions(withSubjects(clauses));
  const shared: Clause[] = [];
  while (shared.length < whole.length) {
    const rest = whole.slice(shared.length);
    shared.push(...shareWithin(rest.slice(0, lengthOfSeries(rest))));
  }
  return shared;
}
