// Finds what a command's name stands for, in PowerShell's order: an alias, a function, a cmdlet, and then a program.
import type { CommandNode, ParameterNode, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { textsOf } from "../../programs/path-effects.ts";
import type { Argument } from "../../programs/program.ts";
import { underQuoting } from "../pieces.ts";
import { branch, callBlock } from "./blocks.ts";
import { cmdletNamed } from "./cmdlets/index.ts";
import type { CommandArgument, PowerShellFrame } from "./frame.ts";
import { runCmdlet, runProgram } from "./launch.ts";
import { argumentOf, combinations, leavesOf, NULL, optionsOf, text, UNKNOWN_VALUE, type Value } from "./values.ts";

/** More programs than this in one listing are taken for an unknown one. */
const MAX_PROGRAMS = 200;

function spanOf({ start, end }: Pick<PowerShellNode, "start" | "end">, { source }: PowerShellFrame): Argument["span"] {
  return () => underQuoting("powershell", source.locate(start, end));
}

/** Only a word that is written in the command itself gets a place, since a variable may be used elsewhere too. */
function evaluateWord(node: PowerShellNode, frame: PowerShellFrame): Value {
  const value = frame.interpreter.evaluate(node, { ...frame, input: undefined, outputFile: undefined });
  if (value.kind === "list" && node.kind === "list") {
    const isTight = node.items.every(({ start }, at) => at === 0 || start === (node.items[at - 1]?.end ?? 0) + 1);
    return { ...value, isOneWord: isTight };
  }
  if (value.kind !== "text" || (node.kind !== "literal" && node.kind !== "template")) return value;
  const offset = node.kind === "literal" ? node.textStart : undefined;
  const locate: Argument["locate"] = (start, end) =>
    offset === undefined ? undefined : spanOf({ start: offset + start, end: offset + end }, frame)?.();
  return { ...value, word: { ...value.word, span: spanOf(node, frame), locate }, isBare: node.isBare };
}

/** A table gives named arguments, and a list positional ones. `@args` passes names on too. */
export function splatted(value: Value): CommandArgument[] {
  if (value.kind === "table") return [...value.entries].map(([name, entry]) => ({ name, value: entry }));
  return (value.kind === "list" ? value.items : [value]).map((item) => {
    const name = item.kind === "text" ? /^-([a-z]\w*)$/i.exec(item.word.text)?.[1] : undefined;
    return name === undefined ? { value: item } : { name };
  });
}

/** The arguments that one node may become. There are several ways only where a splatted variable is a choice. */
function argumentsOf(node: PowerShellNode | ParameterNode, frame: PowerShellFrame): CommandArgument[][] {
  if (node.kind === "parameter") {
    const value = node.value && evaluateWord(node.value, frame);
    return [[{ name: node.name, value, span: spanOf(node, frame) }]];
  }
  const value = evaluateWord(node, frame);
  return node.kind === "variable" && node.isSplat ? optionsOf(value).map(splatted) : [[{ value }]];
}

function runNamed(
  word: Argument,
  args: readonly CommandArgument[],
  frame: PowerShellFrame,
  isDotSourced: boolean,
): Value {
  const name = word.text.toLowerCase();
  const definitions = leavesOf(frame.scope.get(`function:${name}`)).filter((leaf) => leaf.kind === "block");
  if (definitions.length > 0) {
    return oneOf(definitions, frame, (block, inner) => callBlock(block, args, inner, isDotSourced));
  }
  // `NAME=VALUE program` fails in PowerShell, and runs the program if the host's shell is Bash after all.
  if (/^\w+=/.test(name)) return runProgram({ text: "env" }, [{ value: text(word) }, ...args], frame);
  const cmdlet = cmdletNamed(word.text, args);
  return cmdlet ? runCmdlet(cmdlet, word, args, frame) : runProgram(word, args, frame);
}

/** Follows each of the things that may happen. None of them is then certain to have run. */
function oneOf<T>(
  options: readonly T[],
  frame: PowerShellFrame,
  run: (option: T, frame: PowerShellFrame) => Value,
): Value {
  const [first, another] = options;
  if (another === undefined) return first === undefined ? NULL : run(first, frame);
  return branch(
    frame,
    options.map((option) => (inner) => run(option, { ...inner, deciding: undefined })),
  );
}

/** The blocks, and the names of commands, that a value may call. */
function calleesOf(value: Value, { scope }: PowerShellFrame): readonly Value[] {
  return leavesOf(value).flatMap((leaf) => {
    if (leaf.kind === "text") return leavesOf(scope.get(`alias:${leaf.word.text.toLowerCase()}`) ?? leaf);
    if (leaf.kind !== "per-file") return leaf;
    const paths = textsOf(argumentOf(leaf));
    return paths.length > 0 && paths.length <= MAX_PROGRAMS ? paths.map(text) : UNKNOWN_VALUE;
  });
}

export function runCommand(node: CommandNode, outer: PowerShellFrame): Value {
  const decides = outer.deciding === node || outer.interpreter.guarded.has(node);
  const frame = { ...outer, deciding: decides ? node : undefined };
  const callees = calleesOf(evaluateWord(node.name, frame), frame);
  const ways = combinations(node.args.map((arg) => argumentsOf(arg, frame))).map((way) => way.flat());
  const isDotSourced = node.operator === ".";
  return oneOf(callees, frame, (callee, own) =>
    oneOf(ways, own, (args, inner) => {
      if (callee.kind === "block") return callBlock(callee, args, inner, isDotSourced);
      return runNamed(callee.kind === "text" ? callee.word : { text: UNKNOWN }, args, inner, isDotSourced);
    }),
  );
}

/** Runs a cmdlet, whatever functions and aliases the script has defined. */
export function invoke(name: string, args: readonly CommandArgument[], outer: PowerShellFrame): Value {
  const frame = { ...outer, deciding: undefined, input: undefined, outputFile: undefined };
  const cmdlet = cmdletNamed(name, args);
  return cmdlet ? runCmdlet(cmdlet, { text: name }, args, frame) : runProgram({ text: name }, args, frame);
}
