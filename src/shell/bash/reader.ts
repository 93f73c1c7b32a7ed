// The entry points of the Bash reader.
import type { Argument } from "../../programs/program.ts";
import type { CommandContext } from "../command.ts";
import { locatorOfLines } from "../pieces.ts";
import type { ScriptContext } from "../script-context.ts";
import { type Frame, UNKNOWN_WORD } from "./frame.ts";
import { launch } from "./launch.ts";
import { parseScript } from "./parse.ts";
import { newShell, type State } from "./state.ts";
import { walk } from "./walk.ts";

function rootFrame(context: ScriptContext): Frame {
  return {
    interpreter: { ...context, uncalled: new Map(), mayHaveSucceeded: false, walk },
    locate: () => undefined,
    input: undefined,
    outputs: undefined,
    wrappers: [],
    calling: [],
    locals: undefined,
    decidesExit: true,
    honoursErrexit: true,
    followsFailure: false,
    depth: 0,
  };
}

function rootState(cwd: State["cwd"], { metered }: ScriptContext): State {
  return newShell(cwd, new Map([["HOME", [{ text: metered.system.home }]]]));
}

export function readBash(script: string, cwd: string, context: ScriptContext): void {
  const tree = parseScript(script.replaceAll("\r\n", "\n"));
  if (typeof tree === "string") return context.collector.add({ kind: "unresolved", cause: tree });
  const frame = { ...rootFrame(context), locate: locatorOfLines(script) };
  walk(tree, [rootState({ path: cwd, known: true }, context)], frame);
  for (const call of frame.interpreter.uncalled.values()) call();
}

/** Records a command of another shell language, with the commands and Bash scripts that it starts. Returns its output. */
export function runProgram(
  argv: readonly Argument[],
  { cwd, ...rest }: CommandContext,
  context: ScriptContext,
): Argument {
  const outputs: Argument[] = [];
  const frame = { ...rootFrame(context), ...rest, outputs };
  launch(argv, rootState(cwd, context), frame);
  for (const call of frame.interpreter.uncalled.values()) call();
  return outputs[0] ?? UNKNOWN_WORD;
}
