// Roundabout ways to say "run this, then": each is turned into the plain one.
import type { Clause, Link, Modifier } from "../../../../grammar/sentence/syntax.ts";
import { commands, type Order } from "./order.ts";
import { linked, some, textOf, wordsOf } from "./words.ts";

function occasion(link: Link, clause: Partial<Clause>): Modifier {
  const empty = { moods: [], copula: false, subject: [], verbs: [], objects: [], modifiers: [] };
  return { link, text: link, fronted: true, clauses: [{ ...empty, ...clause }] };
}

function dueBefore({ verbs, objects, basis }: Order, deed: Clause): Order {
  return { ...deed, force: "must", modifiers: [occasion("before", { verbs, objects })], basis };
}

/** "Never commit without running `x`", "Only push once `x` passes" */
function fromPrecondition(order: Order): Order | undefined {
  const isOnly = commands(order) && linked(order.modifiers, "only").length > 0;
  const links: Link[] = order.force === "never" ? ["without", "until", "before", "unless"] : ["after", "if", "when"];
  const [deed] = linked(order.modifiers, ...links).flatMap(({ clauses }) => clauses);
  if ((order.force !== "never" && !isOnly) || !deed || !some(deed.verbs, "run", "pass")) return undefined;
  return dueBefore(order, deed);
}

/** "Do not commit if `x` fails" */
function fromFailure(order: Order): Order | undefined {
  const [deed] = linked(order.modifiers, "if", "when").flatMap(({ clauses }) => clauses);
  if (order.force !== "never" || !deed || !some(deed.verbs, "fail")) return undefined;
  return dueBefore(order, { ...deed, verbs: [{ text: "pass", sense: "pass" }] });
}

/** "Never skip `x` before committing" */
function fromSkipping(order: Order): Order | undefined {
  const isTimed = linked(order.modifiers, "before", "after").length > 0;
  if (order.force !== "never" || !some(order.verbs, "skip") || !isTimed) return undefined;
  return { ...order, force: "must", verbs: [{ text: "run", sense: "run" }] };
}

/** "Always finish by running `x`", "Finish every task with `x`" */
function fromClosing(order: Order): Order | undefined {
  const isHabit =
    order.force === "must" || (commands(order) && /^(each|every) (task|change|session)$/.test(textOf(order.objects)));
  if (!isHabit || !some(order.verbs, "finish")) return undefined;
  return { ...order, modifiers: [occasion("atTheEnd", {}), ...order.modifiers] };
}

/** "The work is not done until `x` passes" */
function fromCompletion({ force, verbs, objects, modifiers }: Order): Order | undefined {
  const links: Link[] = linked(modifiers, "only").length > 0 ? ["when", "after", "if"] : ["until"];
  const [deed] = linked(modifiers, ...links).flatMap(({ clauses }) => clauses);
  const isAboutFinishing = force === "stated" && some([...verbs, ...wordsOf(objects)], "finish");
  return isAboutFinishing && deed && some(deed.verbs, "run", "pass")
    ? { ...deed, force: "must", modifiers: [occasion("atTheEnd", {})] }
    : undefined;
}

/** "Changes to `api/` require `x`", "Docs-only changes do not need `x`" */
function fromChanges(order: Order): Order | undefined {
  const isRequired = order.force === "stated" && some(order.verbs, "obtain");
  const isDemand = isRequired || order.force === "must" || order.force === "needless";
  if (!isDemand || !some(wordsOf(order.subject), "edit")) return undefined;
  const places = linked(order.modifiers, "to", "in");
  const after = occasion("after", { objects: order.subject, modifiers: places });
  const modifiers = [after, ...order.modifiers.filter((modifier) => !places.includes(modifier))];
  return { ...order, force: isRequired ? "must" : order.force, subject: [], modifiers };
}

const ROUNDABOUT = [fromPrecondition, fromFailure, fromSkipping, fromClosing, fromCompletion, fromChanges];

export function asDuty(order: Order): Order {
  return ROUNDABOUT.map((plainly) => plainly(order)).find(Boolean) ?? order;
}

/** "All tests must pass", "Ensure that `x` is clean" */
export function mustPass({ force, verbs, objects }: Order): boolean {
  const isClean = wordsOf(objects).some(({ text }) => ["clean", "green", "formatted"].includes(text));
  return force === "must" && (some(verbs, "pass") || isClean);
}
