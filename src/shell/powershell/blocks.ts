// Script blocks, functions, and the branches that may or may not run.
import type { BlockNode, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { bind, type Parameter } from "./binding.ts";
import { type CommandArgument, evaluateAll, type PowerShellFrame, nestedFrame } from "./frame.ts";
import { LOCATION, Scope } from "./scope.ts";
import {
  type BlockValue,
  choice,
  FALSE,
  itemsOf,
  leavesOf,
  list,
  NULL,
  optionsOf,
  outputOf,
  text,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

const STEPS_PER_BRANCH = 16;
/** A function that calls itself is followed this many levels deep. */
const MAX_RECURSION_DEPTH = 2;

/** Follows each branch from the same state. One of them runs, so each variable may have its value from any. */
export function branch(frame: PowerShellFrame, branches: readonly ((frame: PowerShellFrame) => Value)[]): Value {
  const runs = branches.map((run) => {
    const scope = new Scope(frame.scope);
    return { scope, output: run({ ...frame, scope }) };
  });
  const assigned = runs.reduce((count, { scope }) => count + scope.names().length, 1);
  frame.interpreter.collector.spend(STEPS_PER_BRANCH * assigned + assigned * runs.length);
  frame.scope.merge(runs.map(({ scope }) => scope));
  return choice(runs.map(({ output }) => output));
}

/** Follows a part that may not run at all. */
export function optionally(frame: PowerShellFrame, run: (frame: PowerShellFrame) => Value): Value {
  let output = NULL;
  branch(frame, [(inner) => (output = run(inner)), () => NULL]);
  return output;
}

/** Runs a body for each item. An item that is not plain text may stand for no item at all. */
export function forEachItem(
  items: Value,
  frame: PowerShellFrame,
  run: (item: Value, frame: PowerShellFrame) => Value,
): Value {
  const all = itemsOf(items);
  const marked = (isOneItem: boolean) => (item: Value) =>
    item.kind === "per-file" ? { ...item, isOneItem, pattern: undefined } : item;
  const outputs = (all.length > 0 ? all : [UNKNOWN_VALUE])
    .map(marked(true))
    .map((item) => optionally(frame, (inner) => run(item, inner)));
  return outputOf(outputs.map((output) => choice(optionsOf(output).map(marked(false)))));
}

/** A block that the script never calls is judged at its end, since the shell may live on. */
export function blockValue(node: BlockNode, frame: PowerShellFrame): Value {
  const block = { kind: "block", node, source: frame.source, size: 1 } as const;
  const location = frame.scope.get(LOCATION) ?? UNKNOWN_VALUE;
  frame.interpreter.uncalled.set(node, () => {
    const scope = new Scope(frame.scope);
    scope.set(LOCATION, location);
    callBlock(block, [{ value: UNKNOWN_VALUE }], { ...frame, scope, input: undefined, item: undefined });
  });
  return block;
}

interface Declaration extends Parameter {
  readonly initial?: PowerShellNode;
}

/** `[switch] $name = default`. An attribute declares nothing. */
function declarationOf(node: PowerShellNode): Declaration | undefined {
  let target = node.kind === "assignment" ? node.target : node;
  let isSwitch = false;
  for (; target.kind === "unary"; target = target.operand) isSwitch ||= target.operator === "[switch]";
  if (target.kind !== "variable") return undefined;
  const initial = node.kind === "assignment" ? node.value : undefined;
  return { names: [target.name], isSwitch, isPositional: !isSwitch, initial };
}

/** Sets the variables of a `param` statement, and `$args`. The first that gets no argument gets the input. */
function bindParameters(
  nodes: readonly PowerShellNode[],
  given: readonly CommandArgument[],
  frame: PowerShellFrame,
): void {
  const { scope, interpreter } = frame;
  const declarations = nodes.flatMap((node) => declarationOf(node) ?? (interpreter.evaluate(node, frame), []));
  interpreter.collector.spend(declarations.length * given.length);
  const { args, values } = bind(given, declarations);
  let piped = frame.input;
  for (const {
    names: [name = ""],
    isSwitch,
    initial,
  } of declarations) {
    const fallback = initial ? interpreter.evaluate(initial, { ...frame, input: undefined }) : undefined;
    const bound = values.get(name) ?? fallback ?? (isSwitch ? text(FALSE) : undefined);
    scope.set(name, bound ?? piped ?? UNKNOWN_VALUE);
    if (!bound) piped = undefined;
  }
  const unbound = args.filter(({ parameter }) => !declarations.some(({ names }) => names[0] === parameter));
  scope.set(
    "args",
    list(unbound.flatMap(({ name, value }) => [name === undefined ? [] : text(`-${name}`), value ?? []].flat())),
  );
}

/** Runs the body of a script, a block or a function with these arguments. */
export function runStatements(
  body: readonly PowerShellNode[],
  args: readonly CommandArgument[],
  frame: PowerShellFrame,
): Value {
  const parameters = body.flatMap((node) => (node.kind === "param" ? node.parameters : []));
  bindParameters(parameters, args, frame);
  return outputOf(evaluateAll(body, { ...frame, input: undefined }));
}

function enter(
  { node, source }: BlockValue,
  frame: PowerShellFrame,
  changes: Partial<PowerShellFrame>,
): PowerShellFrame | undefined {
  frame.interpreter.uncalled.delete(node);
  if (frame.calling.filter((running) => running === node).length >= MAX_RECURSION_DEPTH) return undefined;
  return nestedFrame(frame, { ...changes, source, calling: [...frame.calling, node] });
}

/** Runs a block in the caller's own scope with `$_` set, as `ForEach-Object` does. */
export function applyBlock(block: BlockValue, item: Value | undefined, frame: PowerShellFrame): Value {
  const inner = enter(block, frame, { item });
  if (!inner) return UNKNOWN_VALUE;
  const { body } = block.node;
  const hasParameters = body.some(({ kind }) => kind === "param");
  return hasParameters ? runStatements(body, [], inner) : outputOf(evaluateAll(body, inner));
}

/** Calls a block or a function, in a scope of its own unless it is dot-sourced. */
export function callBlock(
  block: BlockValue,
  args: readonly CommandArgument[],
  frame: PowerShellFrame,
  isDotSourced = false,
): Value {
  const { input } = frame;
  const scope = isDotSourced ? frame.scope : new Scope(frame.scope);
  const inner = enter(block, frame, { scope, item: input ?? frame.item });
  if (!inner) return UNKNOWN_VALUE;
  scope.set("input", input ?? NULL);
  const output = runStatements(block.node.body, args, { ...inner, input });
  if (!isDotSourced) frame.scope.keepShared(scope);
  return output;
}

/** The blocks in a value, also those in a table, such as a calculated property. */
export function blocksIn(value: Value | undefined): BlockValue[] {
  return leavesOf(value).flatMap((leaf) => {
    if (leaf.kind === "table") return [...leaf.entries.values()].flatMap(blocksIn);
    return leaf.kind === "block" ? leaf : [];
  });
}
