// An index of formulas, which finds those that may share a model. It is a trie with one `KeyRange` at each level, keyed
// by the range's dimension and then by the common prefix of its texts.
import { append, memoised, partitionPoint } from "../../../base/collections.ts";
import { type Formula, type Model, type Signature, signaturesOf, startOf, type Variable } from "./formula.ts";
import type { Fuel } from "./fuel.ts";

type Step = readonly [dimension: string, start: string];

interface Node<Item> {
  items?: Set<Item>;
  forks?: Map<string, Fork<Item>>;
}

interface Fork<Item> {
  readonly children: Map<string, Node<Item>>;
  readonly lengths: Set<number>;
  sortedStarts?: string[];
}

/** A range that excludes no other comes last, so that it is compared only when the others agree. */
function stepsOf(signature: Signature): Step[] {
  const inOrder = signature.toSorted((a, b) => Number(a.isOneOfMany ?? false) - Number(b.isOneOfMany ?? false));
  return inOrder.map((range) => [range.dimension, startOf(range)]);
}

function childrenAbove<Item>({ children, lengths }: Fork<Item>, text: string): Node<Item>[] {
  const above: Node<Item>[] = [];
  for (const length of lengths) {
    const child = length <= text.length && children.get(text.slice(0, length));
    if (child) above.push(child);
  }
  return above;
}

function* childrenAround<Item>(fork: Fork<Item>, start: string): Generator<Node<Item>> {
  if (start === "") return yield* fork.children.values();
  yield* childrenAbove(fork, start);
  const starts = (fork.sortedStarts ??= [...fork.children.keys()].toSorted());
  for (let at = partitionPoint(starts, (each) => each <= start); starts[at]?.startsWith(start); at += 1) {
    const child = fork.children.get(starts[at] ?? "");
    if (child) yield child;
  }
}

function* itemsAround<Item>(node: Node<Item>, starts: ReadonlyMap<string, string>, fuel: Fuel): Generator<Item> {
  fuel.spend(1);
  if (node.items) yield* node.items;
  if (!node.forks) return;
  for (const [dimension, fork] of node.forks) {
    for (const child of childrenAround(fork, starts.get(dimension) ?? "")) yield* itemsAround(child, starts, fuel);
  }
}

function* itemsAt<Item>(node: Node<Item>, keys: ReadonlyMap<string, string[]>, fuel: Fuel): Generator<Item> {
  fuel.spend(1);
  if (node.items) yield* node.items;
  if (!node.forks) return;
  for (const dimension of (node.forks.size < keys.size ? node.forks : keys).keys()) {
    const fork = node.forks.get(dimension);
    if (!fork) continue;
    for (const text of keys.get(dimension) ?? []) {
      for (const child of childrenAbove(fork, text)) yield* itemsAt(child, keys, fuel);
    }
  }
}

function* distinct<Item>(lists: Iterable<Iterable<Item>>, fuel: Fuel): Generator<Item> {
  const seen = new Set<Item>();
  for (const list of lists) {
    for (const item of list) {
      fuel.spend(1);
      if (!seen.has(item)) yield item;
      seen.add(item);
    }
  }
}

/** Removes an item, and the nodes that this leaves empty. */
function prune<Item>(node: Node<Item>, [step, ...steps]: readonly Step[], item: Item): void {
  if (!step) return void node.items?.delete(item);
  const [dimension, start] = step;
  const fork = node.forks?.get(dimension);
  const child = fork?.children.get(start);
  if (!fork || !child) return;
  prune(child, steps, item);
  if (!child.items?.size && !child.forks?.size) fork.children.delete(start);
  if (fork.children.size === 0) node.forks?.delete(dimension);
}

export class FormulaIndex<Item> {
  private readonly root: Node<Item> = {};
  private readonly dimensions = new Set<string>();
  private readonly variables = new Map<string, Variable>();
  private readonly signaturesOf = memoised((formula: Formula) => signaturesOf(formula, this.variables));
  /** The variables whose initial value has index keys. Those keys count in a model that leaves the variable unset. */
  private readonly preset: readonly Variable[];

  constructor(
    items: readonly Item[],
    private readonly formulaOf: (item: Item) => Formula,
  ) {
    for (const item of items) {
      for (const signature of this.signaturesOf(formulaOf(item)))
        (this.nodeFor(signature).items ??= new Set()).add(item);
    }
    this.preset = [...this.variables.values()].filter((variable) => variable.keys(variable.initial).length > 0);
  }

  private nodeFor(signature: Signature): Node<Item> {
    return stepsOf(signature).reduce((node, [dimension, start]) => {
      this.dimensions.add(dimension);
      node.forks ??= new Map();
      const fork: Fork<Item> = node.forks.get(dimension) ?? { children: new Map(), lengths: new Set() };
      const child: Node<Item> = fork.children.get(start) ?? {};
      node.forks.set(dimension, fork);
      fork.children.set(start, child);
      fork.lengths.add(start.length);
      return child;
    }, this.root);
  }

  /** A model with a value for each variable that the formulas use. */
  modelOf(valueOf: (name: string) => unknown): Model {
    return new Map(Array.from(this.variables, ([name, variable]) => [name, { variable, value: valueOf(name) }]));
  }

  remove(item: Item): void {
    for (const signature of this.signaturesOf(this.formulaOf(item))) prune(this.root, stepsOf(signature), item);
  }

  /** A superset of the items whose formula shares a model with this one. */
  around(formula: Formula, fuel: Fuel): Iterable<Item> {
    const lists = this.signaturesOf(formula).map((signature) => {
      const binding = signature.filter(({ isOneOfMany }) => !isOneOfMany);
      return itemsAround(this.root, new Map(stepsOf(binding)), fuel);
    });
    return distinct(lists, fuel);
  }

  /** A superset of the items whose formula holds in the model. */
  at(model: Model, fuel: Fuel): Iterable<Item> {
    const keys = new Map<string, string[]>();
    const addKeys = (variable: Variable, value: unknown): void => {
      for (const key of variable.keys(value)) if (this.dimensions.has(key[0])) append(keys, key[0], key[1]);
    };
    for (const { variable, value } of model.values()) if (this.variables.has(variable.name)) addKeys(variable, value);
    for (const variable of this.preset) if (!model.has(variable.name)) addKeys(variable, variable.initial);
    return distinct([itemsAt(this.root, keys, fuel)], fuel);
  }
}
