// The entry points of the Bash reader.
import type { Effect } from "../../ir/effect.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import { locatorOfLines } from "../pieces.ts";
import { collectEffects, type ScriptContext } from "../script-context.ts";
import { outlineLocator, type ScriptOutline, Stream } from "./data-flow.ts";
import type { Frame } from "./frame.ts";
import { launchWindowsScript } from "./launch.ts";
import { parseScript } from "./parse.ts";
import { newShell, type State } from "./state.ts";
import { walk } from "./walk.ts";

function rootFrame({ collector, metered, needsReads, files, running }: ScriptContext): Frame {
  return {
    interpreter: { collector, metered, needsReads, files, running, uncalled: new Map(), mayHaveSucceeded: false, walk },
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

/** Records the effects of a script. Returns false if it does not parse. */
export function readBash(script: string, cwd: string, context: ScriptContext, more?: Partial<Frame>): boolean {
  const tree = parseScript(script.replaceAll("\r\n", "\n"));
  if (typeof tree === "string") {
    context.collector.add({ kind: "unresolved", cause: tree });
    return false;
  }
  const frame = { ...rootFrame(context), locate: locatorOfLines(script), ...more };
  walk(tree, [rootState({ path: cwd, known: true }, context)], frame);
  for (const call of frame.interpreter.uncalled.values()) call();
  return true;
}

/** Records the effects of a PowerShell script, whose programs may in turn start Bash. */
export function readPowerShell(script: string, cwd: string, context: ScriptContext): void {
  const frame = rootFrame(context);
  const words = [{ text: script, locate: (start: number, end: number) => ({ start, end, quotings: [] }) }];
  const step = { kind: "script", language: "powershell", words } as const;
  if (!launchWindowsScript(step, rootState({ path: cwd, known: true }, context), frame)) readBash(script, cwd, context);
  for (const call of frame.interpreter.uncalled.values()) call();
}

/** Finds the parts of a script that hold data, and where that data ends up. It does not look at the disk. */
export function outlineOf(text: string): { outline: ScriptOutline; effects: Effect[] } {
  const outline: ScriptOutline = { text, parts: [], isComplete: false };
  const streams = { stdin: new Stream(), stdout: new Stream(), words: new Stream() };
  const effects = collectEffects(text, EMPTY_SYSTEM, { needsReads: false }, (context) => {
    const locate = outlineLocator(outline, locatorOfLines(text));
    outline.isComplete = readBash(text, EMPTY_SYSTEM.root, context, { streams, locate });
  });
  return { outline, effects };
}
