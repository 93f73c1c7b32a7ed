import type { BinaryNode, NodeOf, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { blockValue, optionally } from "./blocks.ts";
import { runCommand } from "./commands.ts";
import { evaluateAll, type PowerShellFrame, withOrigin } from "./frame.ts";
import { evaluateMember } from "./members.ts";
import { applyOperator, elementAt, negate } from "./operators.ts";
import {
  runBody,
  runChain,
  runForeach,
  runIf,
  runJump,
  runLoop,
  runPipeline,
  runSwitch,
  runTry,
} from "./statements.ts";
import {
  choice,
  concatenate,
  joinTexts,
  list,
  NULL,
  optionsOf,
  outputOf,
  table,
  text,
  textsIn,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";
import { assign, assignTo, readVariable } from "./variables.ts";

const STEPS_PER_NODE = 8;

function evaluateUnary({ operator, operand }: NodeOf<"unary">, frame: PowerShellFrame): Value {
  const value = evaluate(operand, frame);
  if (operator === "++" || operator === "--") assignTo(operand, UNKNOWN_VALUE, frame);
  if (operator === "++" || operator === "--" || operator === "[void]") return NULL;
  if (operator === "-not" || operator === "!") return negate(value);
  if (operator === ",") return list([value]);
  if (operator === "-join") return joinTexts(value, "");
  if (operator === "-" && operand.kind === "literal") return text(`-${operand.text}`);
  return operator.startsWith("[") ? value : UNKNOWN_VALUE;
}

/** `a + b + …` is a tree as deep as it is long, so this goes down its left side in a loop. */
function evaluateBinary(node: BinaryNode, frame: PowerShellFrame): Value {
  const pending: BinaryNode[] = [];
  let first: PowerShellNode = node;
  for (; first.kind === "binary"; first = first.left) pending.push(first);
  const next = (left: Value, { operator, right }: BinaryNode): Value => {
    frame.interpreter.collector.spend(left.size);
    return applyOperator(operator, left, evaluate(right, frame));
  };
  return pending.reduceRight(next, evaluate(first, frame));
}

function evaluateGroup({ body, isArray }: NodeOf<"group">, frame: PowerShellFrame): Value {
  const [only, another] = body;
  const output = only?.kind === "assignment" && !another ? assign(only, frame) : runBody({ body }, frame);
  if (!isArray) return output;
  return choice(optionsOf(output).map((option) => (option.kind === "list" ? option : list([option]))));
}

function evaluateTable({ entries }: NodeOf<"table">, frame: PowerShellFrame): Value {
  const pairs = entries.map((entry): [string, Value] => {
    const [key, value = NULL] = evaluateAll(entry.kind === "assignment" ? [entry.target, entry.value] : [entry], frame);
    return [textsIn(key).join(" ").toLowerCase(), value];
  });
  return table(new Map(pairs));
}

function evaluateIndex({ target, index }: NodeOf<"index">, frame: PowerShellFrame): Value {
  const [value, keys] = [evaluate(target, frame), runBody({ body: index }, frame)];
  frame.interpreter.collector.spend(value.size * keys.size);
  const elements = textsIn(keys).map((key) => elementAt(value, key));
  return keys.kind === "list" ? outputOf(elements) : choice(elements);
}

/** Records the effects of a node, and returns its value. The value of a statement is what it outputs. */
export function evaluate(node: PowerShellNode, frame: PowerShellFrame): Value {
  frame.interpreter.collector.spend(STEPS_PER_NODE + frame.depth);
  switch (node.kind) {
    case "literal":
      frame.interpreter.collector.spend(node.text.length >> 3);
      return text(node.text);
    case "type":
      return text(UNKNOWN);
    case "variable":
      return readVariable(node.name, frame);
    case "template":
      return concatenate(evaluateAll(node.parts, frame));
    case "list":
      return list(evaluateAll(node.items, frame));
    case "unary":
      return evaluateUnary(node, frame);
    case "binary":
      return evaluateBinary(node, frame);
    case "group":
      return evaluateGroup(node, frame);
    case "table":
      return evaluateTable(node, frame);
    case "index":
      return evaluateIndex(node, frame);
    case "member":
      return withOrigin(node, frame, () => evaluateMember(node, frame));
    case "block":
      return blockValue(node, frame);
    case "command":
      return withOrigin(node, frame, () => runCommand(node, frame));
    case "pipeline":
      return withOrigin(node, frame, () => runPipeline(node, frame));
    case "chain":
      return runChain(node, frame);
    case "if":
      return runIf(node, frame);
    case "loop":
      return runLoop(node, frame);
    case "foreach":
      return runForeach(node, frame);
    case "switch":
      return runSwitch(node, frame);
    case "try":
      return runTry(node, frame);
    case "jump":
      return runJump(node, frame);
    case "section":
      if (node.keyword === "trap") frame.interpreter.mayHaveSucceeded = true;
      return optionally(frame, (inner) => runBody(node.body, inner));
    case "assignment":
      assign(node, frame);
      return NULL;
    case "function":
      frame.scope.set(`function:${node.name.toLowerCase().replace(/^\w+:/, "")}`, blockValue(node.body, frame));
      // The functions of a script file end with it.
      if (frame.source.originAt) frame.interpreter.uncalled.delete(node.body);
      return NULL;
    case "param":
      // `runStatements` has bound them.
      return NULL;
  }
}
