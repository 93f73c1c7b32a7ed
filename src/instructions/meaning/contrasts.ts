// Splits "Use A, not B", in all its forms, into a directive to use A and a ban on B that prefers A.
import { constructOf } from "../../../grammar/sentence/lexicon/constructs.ts";
import { mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Clause, Link, Modifier, Phrase } from "../../../grammar/sentence/syntax.ts";
import { commands, forbids, type Directive } from "./directive.ts";
import { namesOf } from "./names.ts";
import { isName, linked, only, phrasesUnder, some, wordsIn, wordsOf } from "./words.ts";

/**
 * Whether "A, not B" is an instruction. Most such contrasts only describe, so it must be an imperative, or state the
 * project's choice between two commands: "We use A", "Formatter: A". "CI uses A" is a description.
 */
function isPrescriptive(directive: Directive, contrasts = directive.modifiers): boolean {
  const { modality, subject, verbs, objects, modifiers, attachedTo } = directive;
  if (!only(wordsOf(subject), "reader", "repository", "pointer", "article", "dependency")) return false;
  if (commands(directive) || modality === "prefer") return true;
  const means = phrasesUnder(linked(modifiers, "with", "by"));
  const named = objects.slice(-1).filter(({ words }) => !some(words, "unknown"));
  const rejected = wordsOf(phrasesUnder(linked(contrasts, "not", "insteadOf")));
  const rejectsConstruct = rejected.some(
    (word) => (isName(word) || word.sense === "construct") && constructOf(word.text),
  );
  if (modality === "mention")
    return verbs.length === 0 && (rejectsConstruct || namesOf([...named, ...means]).some(mayBeCommand));
  const isPresent = verbs[0]?.form !== "ed" || subject.length === 0;
  return modality === "stated" && !attachedTo && (namesOf(means).length > 0 || (some(verbs, "use") && isPresent));
}

function banBeside(
  main: Directive,
  other: Pick<Directive, "verbs" | "objects" | "modifiers">,
  modality: Directive["modality"],
): Directive {
  const means = linked(main.modifiers, "with", "by");
  const modules = some(main.verbs, "import") ? linked(main.modifiers, "from") : [];
  const otherMeans = other.objects.length === 0 ? phrasesUnder(linked(other.modifiers, "with", "by")) : [];
  // These modifiers describe only A. A place does so in "Edit the files in A, not in B", but not in "Use A in tests".
  const ofPreferred: Link[] = ["from", "as", "only", "like", "inOrder"];
  if (some(main.verbs, "edit")) ofPreferred.push("in", "of");
  // "Run `x` to regenerate it instead of editing it"
  if (some(other.verbs, "edit")) ofPreferred.push("purpose");
  const shared = main.modifiers.filter(({ link }) => !ofPreferred.includes(link));
  const circumstances = [...shared, ...other.modifiers].filter(
    ({ link, clauses }) => !["not", "insteadOf", "with", "by"].includes(link) && clauses[0] !== other,
  );
  // "Commit the source, not the output" bans no commit.
  const isNamed = some(wordsOf(other.objects), "code", "name", "file", "generate");
  const keepsVerb = means.length === 0 && otherMeans.length === 0 && (isNamed || modules.length > 0);
  return {
    modality,
    subject: [],
    verbs: other.verbs.length > 0 ? other.verbs : keepsVerb ? main.verbs : [],
    objects: [...other.objects, ...otherMeans],
    modifiers: circumstances,
    preferred: [...main.objects, ...phrasesUnder([...means, ...modules])],
    follows: true,
    overflow: main.overflow,
  };
}

interface Contrast {
  readonly rejected: Clause;
  /** The preferred side, if it is not the object of the directive. */
  readonly preferred?: readonly Phrase[];
}

/** The contrasts of a directive. In "A instead of B, and C instead of D" it splits the parser's list "B, and C". */
function contrastsOf({ modality, verbs, modifiers }: Directive): Contrast[] {
  const links: Link[] = modality === "prefer" && verbs.length === 0 ? ["not", "insteadOf", "to"] : ["not", "insteadOf"];
  // In "run it over `data.json`", "over" names the input.
  const isInput = ({ text }: Modifier): boolean => text === "over" && modality !== "prefer" && some(verbs, "run");
  const sides = linked(modifiers, ...links).flatMap((each) => (isInput(each) ? [] : each.clauses));
  const opensPair = (at: number): boolean => at < sides.length - 1 && (sides[at]?.objects.length ?? 0) > 1;
  return sides.map((side, at) => ({
    rejected: opensPair(at) ? { ...side, objects: side.objects.slice(0, -1) } : side,
    preferred: opensPair(at - 1) ? sides[at - 1]?.objects.slice(-1) : undefined,
  }));
}

/** Recognises "Update `a.lock` with `x`, never by hand". "by hand" is a filler, so only "never" remains. */
function isByHand(directive: Directive, previous: Directive): boolean {
  const isMadeByTool = some(previous.verbs, "edit", "generate") && linked(previous.modifiers, "with", "by").length > 0;
  return isMadeByTool && commands(previous) && wordsIn(directive).length + directive.modifiers.length === 0;
}

/** A directive, and the bans implied by its "not", "instead of" and "over". `previous` is from the clause before. */
export function withContrasts(directive: Directive, previous: Directive | undefined): Directive[] {
  const isFragment = directive.verbs.length === 0 && directive.objects.length === 0;
  // "Use A, never B"
  if (previous && directive.verbs.length === 0 && (directive.modality === "never" || directive.modality === "avoid")) {
    if (isByHand(directive, previous))
      return [{ ...directive, verbs: [{ text: "edit", sense: "edit" }], objects: previous.objects }];
    const hasMeans =
      linked(directive.modifiers, "with", "by", ...(some(previous.verbs, "import") ? (["from"] as const) : [])).length >
      0;
    const isElliptic = isFragment
      ? hasMeans
      : commands(previous) && some(previous.verbs, "use", "run", "edit", "import");
    if (isElliptic && isPrescriptive(previous)) return [banBeside(previous, directive, directive.modality)];
  }

  if (directive.modifiers.length === 0) return [directive];
  const main = isFragment && directive.modality === "mention" && previous ? previous : directive;
  if (forbids(main) || !isPrescriptive(main, directive.modifiers)) return [directive];
  const isActivity = main.verbs[0]?.form === "ing";
  const isPreference = main.modality === "mention" && directive.modifiers.some(({ text }) => text === "over");
  const modality = main.modality === "prefer" || isPreference ? "avoid" : "never";
  const bans = contrastsOf(directive).map(({ rejected, preferred = main.objects }) =>
    banBeside({ ...main, objects: preferred }, rejected, modality),
  );
  return [directive, ...(isActivity ? [] : bans)];
}
