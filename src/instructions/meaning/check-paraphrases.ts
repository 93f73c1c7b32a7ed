// Roundabout ways to say "run this, then": each is turned into the plain one.
import type { Clause, Link, Modifier } from "../../../grammar/sentence/syntax.ts";
import { commands, type Directive } from "./directive.ts";
import { linked, some, textOf, wordsOf } from "./words.ts";

function trigger(link: Link, clause: Partial<Clause>): Modifier {
  const empty = { moods: [], copula: false, subject: [], verbs: [], objects: [], modifiers: [] };
  return { link, text: link, fronted: true, clauses: [{ ...empty, ...clause }] };
}

function dueBefore({ verbs, objects, context }: Directive, deed: Clause): Directive {
  return { ...deed, modality: "must", modifiers: [trigger("before", { verbs, objects })], context };
}

/** "Never commit without running `x`", "Only push once `x` passes" */
function fromPrecondition(order: Directive): Directive | undefined {
  const isOnly = commands(order) && linked(order.modifiers, "only").length > 0;
  const links: Link[] = order.modality === "never" ? ["without", "until", "before", "unless"] : ["after", "if", "when"];
  const [deed] = linked(order.modifiers, ...links).flatMap(({ clauses }) => clauses);
  if ((order.modality !== "never" && !isOnly) || !deed || !some(deed.verbs, "run", "pass")) return undefined;
  return dueBefore(order, deed);
}

/** "Do not commit if `x` fails" */
function fromFailure(order: Directive): Directive | undefined {
  const [deed] = linked(order.modifiers, "if", "when").flatMap(({ clauses }) => clauses);
  if (order.modality !== "never" || !deed || !some(deed.verbs, "fail")) return undefined;
  return dueBefore(order, { ...deed, verbs: [{ text: "pass", sense: "pass" }] });
}

/** "Never skip `x` before committing" */
function fromSkipping(order: Directive): Directive | undefined {
  const isTimed = linked(order.modifiers, "before", "after").length > 0;
  if (order.modality !== "never" || !some(order.verbs, "skip") || !isTimed) return undefined;
  return { ...order, modality: "must", verbs: [{ text: "run", sense: "run" }] };
}

/** "Always finish by running `x`", "Finish every task with `x`" */
function fromClosing(order: Directive): Directive | undefined {
  const isHabit =
    order.modality === "must" ||
    (commands(order) && /^(each|every) (task|change|session)$/.test(textOf(order.objects)));
  if (!isHabit || !some(order.verbs, "finish")) return undefined;
  return { ...order, modifiers: [trigger("atTheEnd", {}), ...order.modifiers] };
}

/** "The work is not done until `x` passes" */
function fromCompletion({ modality, verbs, objects, modifiers }: Directive): Directive | undefined {
  const links: Link[] = linked(modifiers, "only").length > 0 ? ["when", "after", "if"] : ["until"];
  const [deed] = linked(modifiers, ...links).flatMap(({ clauses }) => clauses);
  const isAboutFinishing = modality === "stated" && some([...verbs, ...wordsOf(objects)], "finish");
  return isAboutFinishing && deed && some(deed.verbs, "run", "pass")
    ? { ...deed, modality: "must", modifiers: [trigger("atTheEnd", {})] }
    : undefined;
}

/** "Changes to `api/` require `x`", "Docs-only changes do not need `x`" */
function fromChanges(order: Directive): Directive | undefined {
  const isRequired = order.modality === "stated" && some(order.verbs, "obtain");
  const isDemand = isRequired || order.modality === "must" || order.modality === "needless";
  if (!isDemand || !some(wordsOf(order.subject), "edit")) return undefined;
  const places = linked(order.modifiers, "to", "in");
  const after = trigger("after", { objects: order.subject, modifiers: places });
  const modifiers = [after, ...order.modifiers.filter((modifier) => !places.includes(modifier))];
  return { ...order, modality: isRequired ? "must" : order.modality, subject: [], modifiers };
}

const ROUNDABOUT = [fromPrecondition, fromFailure, fromSkipping, fromClosing, fromCompletion, fromChanges];

export function asDuty(order: Directive): Directive {
  return ROUNDABOUT.map((plainly) => plainly(order)).find(Boolean) ?? order;
}

/** "All tests must pass", "Ensure that `x` is clean" */
export function mustPass({ modality, verbs, objects }: Directive): boolean {
  const isClean = wordsOf(objects).some(({ text }) => ["clean", "green", "formatted"].includes(text));
  return modality === "must" && (some(verbs, "pass") || isClean);
}
