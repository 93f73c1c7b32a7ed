// Records cmdlets and programs as commands, once for each folder that the script may be in.
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, Folder } from "../../programs/program.ts";
import { bind, type BoundArgument, parametersOf } from "./binding.ts";
import { applyBlock, blocksIn, branch, optionally } from "./blocks.ts";
import { CmdletCall, type NamedCmdlet } from "./cmdlets/cmdlet.ts";
import type { CommandArgument, PowerShellFrame, LaunchContext } from "./frame.ts";
import { withLimitedAccess } from "./limited-access.ts";
import { locationsOf, locationValue, withHome, withMatches } from "./paths.ts";
import { LOCATION } from "./scope.ts";
import {
  argumentOf,
  choice,
  concatenate,
  flattenings,
  joinTexts,
  leavesOf,
  NULL,
  optionsOf,
  text,
  type Value,
} from "./values.ts";

/** The parameters that hold data. It is left out of a cmdlet's words, which explanations and the audit log show. */
const DATA_PARAMETERS = new Set(["Value", "InputObject", "Body"]);

/** What a program reads when a value is piped to it: one line for each item. */
function pipedArgument(input: Value): Argument {
  const [only, another] = leavesOf(input);
  if (only && !another) return { ...argumentOf(only), ...(only.kind === "per-file" && { text: UNKNOWN }) };
  const [lines = NULL, other] = optionsOf(joinTexts(input, "\n"));
  return other ? { text: UNKNOWN } : argumentOf(lines);
}

function contextOf(cwd: Folder, frame: PowerShellFrame, isCertain: boolean): LaunchContext {
  const { interpreter, scope, outputFile } = frame;
  interpreter.collector.spend(interpreter.environment.size);
  const variables = [...interpreter.environment].flatMap((name) => {
    const value = scope.get(name);
    return value?.kind === "text" ? [[name.slice("env:".length).toUpperCase(), [value.word]] as const] : [];
  });
  return {
    cwd,
    input: undefined,
    outputFile,
    wrappers: interpreter.wrappers,
    decidesExit: isCertain && frame.deciding !== undefined && !interpreter.mayHaveSucceeded,
    environment: new Map(variables),
  };
}

/** Any command may run the blocks that it is given, with each item of its input. */
function runBlocks(args: readonly CommandArgument[], frame: PowerShellFrame): void {
  for (const block of args.flatMap(({ value }) => blocksIn(value))) {
    if (frame.interpreter.uncalled.has(block.node)) optionally(frame, (inner) => applyBlock(block, frame.input, inner));
  }
}

/** `-name:value` stays one word. */
function programWords({ name, value, span }: CommandArgument): Value {
  if (name === undefined) return value?.kind === "list" && value.isOneWord ? joinTexts(value, ",") : (value ?? NULL);
  return value ? concatenate([text(`-${name}:`), joinTexts(value, ",")]) : text({ text: `-${name}`, span });
}

/** Runs a program, a script file, or a cmdlet that the reader does not know. */
export function runProgram(name: Argument, args: readonly CommandArgument[], frame: PowerShellFrame): Value {
  runBlocks(args, frame);
  const [folders, rows] = [locationsOf(frame), flattenings(args.map(programWords))];
  const inputs = frame.input ? optionsOf(frame.input).map(pipedArgument) : [undefined];
  const outputs = folders.flatMap((cwd) =>
    rows.flatMap((leaves) => {
      const words = leaves.map((leaf): Argument => {
        if (leaf.kind !== "text" || !leaf.isBare) return argumentOf(leaf);
        const word = { ...leaf.word, text: withHome(leaf.word.text, frame) };
        return /[*?]/.test(word.text) ? withMatches(word, cwd, frame) : word;
      });
      const context = contextOf(cwd, frame, folders.length * rows.length === 1);
      return inputs.map((input) => text(frame.interpreter.launch([name, ...words], { ...context, input })));
    }),
  );
  return choice(outputs);
}

function cmdletWords({ name, parameter, value, span }: BoundArgument): Argument[] {
  const flag = name === undefined ? [] : [{ text: `-${name}`, span }];
  if (value && DATA_PARAMETERS.has(parameter ?? "")) return [...flag, { text: UNKNOWN }];
  return [...flag, ...leavesOf(value).map((leaf) => (leaf.kind === "text" ? leaf.word : { text: UNKNOWN }))];
}

/** A rule can name a cmdlet by its full name and its parameters' full names, or by the alias that was typed. */
export function runCmdlet(
  cmdlet: NamedCmdlet,
  typed: Argument,
  args: readonly CommandArgument[],
  frame: PowerShellFrame,
): Value {
  const { interpreter } = frame;
  const binding = bind(args, parametersOf(cmdlet.usage));
  const words = binding.args.flatMap(cmdletWords);
  // The cmdlets of `rm` and `kill` run those as commands. To other programs, `-Force` would be a cluster of flags.
  const isAlias = /^(?!rm$|kill$)[a-z]+$/i.test(typed.text);
  const operands = words.filter((word) => !word.text.startsWith("-"));
  const runIn = (cwd: Folder, inner: PowerShellFrame): Value => {
    const call = new CmdletCall(binding.values, cwd, inner);
    const context = contextOf(cwd, inner, false);
    if (isAlias) interpreter.launch([{ ...typed, text: typed.text.toLowerCase() }, ...operands], context, () => []);
    interpreter.launch([{ text: cmdlet.name, span: isAlias ? undefined : typed.span }, ...words], context, (process) =>
      call.has("WhatIf") ? [] : withLimitedAccess(cmdlet.steps?.(call, process) ?? [], process, inner),
    );
    const output = cmdlet.output?.(call) ?? NULL;
    runBlocks(args, inner);
    return output;
  };
  const folders = locationsOf(frame);
  if (folders.length === 1 && folders[0]) return runIn(folders[0], frame);
  return branch(
    frame,
    folders.map((cwd) => (inner) => {
      inner.scope.set(LOCATION, locationValue(cwd));
      return runIn(cwd, inner);
    }),
  );
}
