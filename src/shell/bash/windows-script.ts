// Hands a script in PowerShell or `cmd` to its own reader, which hands each command back.
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, Behaviour, ScriptStep } from "../../programs/program.ts";
import { readCommand } from "../../programs/read-invocation.ts";
import { callOf, stepsOf } from "../../programs/steps.ts";
import { locatorOfWords } from "../pieces.ts";
import type { Launcher } from "../powershell/frame.ts";
import { readWindowsScript } from "../powershell/reader.lazy.ts";
import { addPart } from "./data-flow.ts";
import type { Frame } from "./frame.ts";
import { newShell, type State } from "./state.ts";

type Launch = (words: readonly Argument[], state: State, frame: Frame, behaviour?: Behaviour) => unknown;

function launcherFor(frame: Frame, launch: Launch): Launcher {
  const { collector } = frame.interpreter;
  return {
    ...frame.interpreter,
    launch(argv, { cwd, environment, ...context }, behaviour) {
      const outputs: Argument[] = [];
      launch(argv, newShell(cwd, environment), { ...frame, ...context, outputs }, behaviour);
      return outputs[0] ?? { text: UNKNOWN };
    },
    stepsOf(argv, context) {
      const parsed = readCommand(argv.map(({ text }) => text));
      const words = argv.map((word) => collector.counted(word));
      return stepsOf(parsed, callOf(parsed, words, context));
    },
  };
}

/** Records the effects of a script. Returns false if it is left to the Bash reader. */
export function launchWindowsScript(step: ScriptStep, state: State, frame: Frame, launch: Launch): boolean {
  const { language, words, originAt, name, parameters } = step;
  if (language === undefined) return false;
  const text = words.map((word) => word.text).join(" ");
  if (frame.streams) {
    const [first, last] = [words[0]?.span?.(), words.at(-1)?.span?.()];
    if (language === "cmd") return false;
    addPart(first && last && { ...first, end: last.end }, { kind: "powershell", text });
    return true;
  }
  const context = {
    cwd: state.cwd,
    environment: state.variables,
    input: step.consumesInput ? undefined : frame.input,
    wrappers: frame.wrappers,
    decidesExit: frame.decidesExit && !originAt,
  };
  const script = { language, text, locate: locatorOfWords(words), originAt, name, parameters };
  return readWindowsScript(script, context, launcherFor(frame, launch));
}
