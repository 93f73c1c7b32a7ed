// Finds the formulas that may share a request, without a look at the others. It is a tree: each step down
// is one clue, by its aspect and then by the start that all the texts in its range have in common.
import { append } from "../../base/collections.ts";
import type { Effort } from "./effort.ts";
import { type Clue, type Formula, type Model, type Variable } from "./formula.ts";

/** Clues that hold together. */
type Signature = readonly Clue[];

/** Past this many combinations of alternatives, further clues cost more than they save. */
const MOST_COMBINATIONS = 64;

interface Node<Item> {
  readonly items: Set<Item>;
  readonly forks: Map<string, Fork<Item>>;
}

interface Fork<Item> {
  readonly children: Map<string, Node<Item>>;
  readonly lengths: Set<number>;
  sortedStarts?: string[];
}

/** The texts that start so. */
export function startingWith(aspect: string, start: string): Clue {
  return { aspect, low: start, high: `${start}\uffff` };
}

/** Says only that the value has this aspect, such as a certain flag. */
export function having(aspect: string): Clue {
  return startingWith(aspect, "");
}

function commonStart({ low, high }: Clue): string {
  if (high.startsWith(low)) return low;
  let length = 0;
  while (length < low.length && low[length] === high[length]) length += 1;
  return low.slice(0, length);
}

function narrowed(signature: Signature, clue: Clue): Signature {
  const known = signature.find(({ aspect }) => aspect === clue.aspect);
  if (!known) return [...signature, clue];
  const low = known.low > clue.low ? known.low : clue.low;
  const high = known.high < clue.high ? known.high : clue.high;
  // Two clues that exclude each other can both be true, of two spellings of one word.
  return low > high ? signature : signature.map((each) => (each === known ? { ...known, low, high } : each));
}

/** Every model of the formula bears out at least one of them. */
function signaturesOf(formula: Formula, seen?: Map<string, Variable>): readonly Signature[] {
  if (formula.kind === "literal") {
    seen?.set(formula.variable.name, formula.variable);
    return formula.variable.clues(formula);
  }
  const parts = formula.parts.map((part) => signaturesOf(part, seen));
  if (formula.kind === "any") return parts.flat().some(({ length }) => length === 0) ? [[]] : parts.flat();
  return parts.reduce(
    (known, more) =>
      known.length > 1 && more.length > 1 && known.length * more.length > MOST_COMBINATIONS
        ? known
        : known.flatMap((signature) => more.map((clues) => clues.reduce(narrowed, signature))),
    [[]],
  );
}

/** The clues that tell formulas apart come first, and those that any formula may share come last. */
function stepsOf(signature: Signature): [aspect: string, start: string][] {
  const steps = signature.map((clue): [string, string] => [clue.aspect, commonStart(clue)]);
  return [...steps.filter(([, start]) => start !== ""), ...steps.filter(([, start]) => start === "")];
}

function firstNotBefore(sorted: readonly string[], text: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? "") < text) low = middle + 1;
    else high = middle;
  }
  return low;
}

function childrenAbove<Item>({ children, lengths }: Fork<Item>, text: string): Node<Item>[] {
  return [...lengths].flatMap((length) => (length <= text.length && children.get(text.slice(0, length))) || []);
}

function* childrenAround<Item>(fork: Fork<Item>, start: string): Generator<Node<Item>> {
  if (start === "") return yield* fork.children.values();
  yield* childrenAbove(fork, start);
  const starts = (fork.sortedStarts ??= [...fork.children.keys()].toSorted());
  for (let at = firstNotBefore(starts, `${start}\0`); starts[at]?.startsWith(start); at += 1) {
    const child = fork.children.get(starts[at] ?? "");
    if (child) yield child;
  }
}

function* itemsAround<Item>(node: Node<Item>, starts: ReadonlyMap<string, string>, effort: Effort): Generator<Item> {
  effort.spend(1);
  yield* node.items;
  for (const [aspect, fork] of node.forks) {
    for (const child of childrenAround(fork, starts.get(aspect) ?? "")) yield* itemsAround(child, starts, effort);
  }
}

function* itemsAt<Item>(node: Node<Item>, facts: ReadonlyMap<string, string[]>, effort: Effort): Generator<Item> {
  effort.spend(1);
  yield* node.items;
  for (const aspect of (node.forks.size < facts.size ? node.forks : facts).keys()) {
    const fork = node.forks.get(aspect);
    for (const text of facts.get(aspect) ?? []) {
      for (const child of fork ? childrenAbove(fork, text) : []) yield* itemsAt(child, facts, effort);
    }
  }
}

function* distinct<Item>(lists: Iterable<Iterable<Item>>, effort: Effort): Generator<Item> {
  const seen = new Set<Item>();
  for (const list of lists) {
    for (const item of list) {
      effort.spend(1);
      if (!seen.has(item)) yield item;
      seen.add(item);
    }
  }
}

/** Takes an item out, with the nodes that it leaves empty. */
function prune<Item>(node: Node<Item>, [step, ...steps]: readonly [string, string][], item: Item): void {
  if (!step) return void node.items.delete(item);
  const [aspect, start] = step;
  const fork = node.forks.get(aspect);
  const child = fork?.children.get(start);
  if (!fork || !child) return;
  prune(child, steps, item);
  if (child.items.size + child.forks.size === 0) fork.children.delete(start);
  if (fork.children.size === 0) node.forks.delete(aspect);
}

export class FormulaIndex<Item> {
  private readonly root: Node<Item> = { items: new Set(), forks: new Map() };
  /** The variables whose initial value has facts, which count in a model that leaves them unset. */
  private readonly preset: readonly Variable[];

  constructor(
    items: readonly Item[],
    private readonly formulaOf: (item: Item) => Formula,
  ) {
    const variables = new Map<string, Variable>();
    for (const item of items) {
      for (const signature of signaturesOf(formulaOf(item), variables)) this.nodeFor(signature).items.add(item);
    }
    this.preset = [...variables.values()].filter((variable) => variable.facts(variable.initial).length > 0);
  }

  private nodeFor(signature: Signature): Node<Item> {
    return stepsOf(signature).reduce((node, [aspect, start]) => {
      const fork: Fork<Item> = node.forks.get(aspect) ?? { children: new Map(), lengths: new Set() };
      const child: Node<Item> = fork.children.get(start) ?? { items: new Set(), forks: new Map() };
      node.forks.set(aspect, fork);
      fork.children.set(start, child);
      fork.lengths.add(start.length);
      return child;
    }, this.root);
  }

  remove(item: Item): void {
    for (const signature of signaturesOf(this.formulaOf(item))) prune(this.root, stepsOf(signature), item);
  }

  /** Among them is every item whose formula shares a model with this one. */
  around(formula: Formula, effort: Effort): Iterable<Item> {
    const lists = signaturesOf(formula).map((signature) => itemsAround(this.root, new Map(stepsOf(signature)), effort));
    return distinct(lists, effort);
  }

  /** Among them is every item whose formula holds in the model. */
  at(model: Model, effort: Effort): Iterable<Item> {
    const unset = this.preset.filter(({ name }) => !model.has(name));
    const values = [...model.values(), ...unset.map((variable) => ({ variable, value: variable.initial }))];
    const facts = new Map<string, string[]>();
    for (const { variable, value } of values) {
      for (const [aspect, text] of variable.facts(value)) append(facts, aspect, text);
    }
    return distinct([itemsAt(this.root, facts, effort)], effort);
  }
}
