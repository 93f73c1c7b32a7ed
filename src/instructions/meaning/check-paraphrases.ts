// Rewrites the indirect ways to require a check into the plain form: "run `x` before …".
import type { Clause, Link, Modifier } from "../../../grammar/sentence/syntax.ts";
import { commands, type Directive } from "./directive.ts";
import { namesOf } from "./names.ts";
import { linked, some, textOf, wordsOf } from "./words.ts";

function trigger(link: Link, clause: Partial<Clause>): Modifier {
  const empty = { moods: [], copula: false, subject: [], verbs: [], objects: [], modifiers: [] };
  return { link, text: link, fronted: true, clauses: [{ ...empty, ...clause }] };
}

function clauseUnder({ modifiers }: Directive, ...links: readonly Link[]): Clause | undefined {
  return modifiers.find(({ link, clauses }) => links.includes(link) && clauses.length > 0)?.clauses[0];
}

function dueBefore({ verbs, objects, dependsOn }: Directive, activity: Clause): Directive {
  return { ...activity, modality: "must", modifiers: [trigger("before", { verbs, objects })], dependsOn };
}

/** Rewrites "Never commit without running `x`" and "Only push once `x` passes". */
function fromPrecondition(directive: Directive): Directive | undefined {
  const isOnly = commands(directive) && linked(directive.modifiers, "only").length > 0;
  if (directive.modality !== "never" && !isOnly) return undefined;
  const links: Link[] =
    directive.modality === "never" ? ["without", "until", "before", "unless"] : ["after", "if", "when"];
  const activity = clauseUnder(directive, ...links);
  return activity && some(activity.verbs, "run", "pass") ? dueBefore(directive, activity) : undefined;
}

/** Rewrites "Do not commit if `x` fails". */
function fromFailure(directive: Directive): Directive | undefined {
  const activity = directive.modality === "never" ? clauseUnder(directive, "if", "when") : undefined;
  if (!activity || !some(activity.verbs, "fail")) return undefined;
  return dueBefore(directive, { ...activity, verbs: [{ text: "pass", sense: "pass" }] });
}

/** Rewrites "Never skip `x` before committing". */
function fromSkipping(directive: Directive): Directive | undefined {
  if (directive.modality !== "never" || !some(directive.verbs, "skip")) return undefined;
  if (linked(directive.modifiers, "before", "after").length === 0) return undefined;
  return { ...directive, modality: "must", verbs: [{ text: "run", sense: "run" }] };
}

/** Rewrites "Always finish by running `x`" and "Finish every task with `x`". */
function fromClosing(directive: Directive): Directive | undefined {
  const isAlways =
    directive.modality === "must" ||
    (commands(directive) && /^(each|every) (task|change|session)$/.test(textOf(directive.objects)));
  if (!isAlways || !some(directive.verbs, "finish")) return undefined;
  return { ...directive, modifiers: [trigger("atTheEnd", {}), ...directive.modifiers] };
}

/** Rewrites "The work is not done until `x` passes". */
function fromCompletion(directive: Directive): Directive | undefined {
  const { modality, verbs, objects, modifiers } = directive;
  if (modality !== "stated" || !(some(verbs, "finish") || some(wordsOf(objects), "finish"))) return undefined;
  const links: Link[] = linked(modifiers, "only").length > 0 ? ["when", "after", "if"] : ["until"];
  const activity = clauseUnder(directive, ...links);
  return activity && some(activity.verbs, "run", "pass")
    ? { ...activity, modality: "must", modifiers: [trigger("atTheEnd", {})] }
    : undefined;
}

/** Rewrites "Changes to `api/` require `x`" and "Docs-only changes do not need `x`". */
function fromChanges(directive: Directive): Directive | undefined {
  const isRequired = directive.modality === "stated" && some(directive.verbs, "obtain");
  const isDemand = isRequired || directive.modality === "must" || directive.modality === "needless";
  if (!isDemand || !some(wordsOf(directive.subject), "edit")) return undefined;
  const all = linked(directive.modifiers, "to", "in");
  // In "A change to `a` needs an entry in `b`", the last place is that of the object.
  const isOfObject = all.length > 1 && directive.objects.length > 0 && namesOf(directive.objects).length === 0;
  const places = isOfObject ? all.slice(0, -1) : all;
  const after = trigger("after", { objects: directive.subject, modifiers: places });
  const modifiers = [after, ...directive.modifiers.filter((modifier) => !places.includes(modifier))];
  return { ...directive, modality: isRequired ? "must" : directive.modality, subject: [], modifiers };
}

const PARAPHRASES = [fromPrecondition, fromFailure, fromSkipping, fromClosing, fromCompletion, fromChanges];

export function asPlainCheck(directive: Directive): Directive {
  if (directive.modality === "mention") return directive;
  for (const rephrase of PARAPHRASES) {
    const plain = rephrase(directive);
    if (plain) return plain;
  }
  return directive;
}

/** Whether a directive demands a result: "All tests must pass", "Ensure that `x` is clean". */
export function mustPass({ modality, verbs, objects }: Directive): boolean {
  const isClean = wordsOf(objects).some(({ text }) => ["clean", "green", "formatted"].includes(text));
  return modality === "must" && (some(verbs, "pass") || isClean);
}
