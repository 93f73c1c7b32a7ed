// Runs a command in Bash: a builtin changes the shell's state, and a wrapper starts further commands and scripts.
import { listOf } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import { printsShellSetup } from "../../programs/behaviours/output.ts";
import { isKnown, mapArgument } from "../../programs/path-effects.ts";
import type { Argument, Behaviour, CommandStep, ProgramCall, ScriptStep } from "../../programs/program.ts";
import { readCommand } from "../../programs/read-invocation.ts";
import { callOf, stepsOf } from "../../programs/steps.ts";
import { recordCommand, type RecordedCommand, recordSteps } from "../command.ts";
import { MeteredSystem } from "../metered-system.ts";
import { locatorOfWords } from "../pieces.ts";
import type { Launcher } from "../powershell/frame.ts";
import { readWindowsScript } from "../powershell/reader.lazy.ts";
import { BUILTINS, withOptions } from "./builtins.ts";
import { addPart, connectStreams, nestedLocator } from "./data-flow.ts";
import { type Frame, nestedFrame, nonDeciding, UNKNOWN_WORD } from "./frame.ts";
import { withLimitedAccess } from "./limited-access.ts";
import { parseScript } from "./parse.ts";
import { assignedText, newShell, type State, STEPS_PER_NAME, withVariable } from "./state.ts";

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const STEPS_PER_PARSED_CHARACTER = 4;
const MAX_CANDIDATES = 4;

/** `env` and `sudo` take assignments before the command. */
function launchWrapped({ argv }: CommandStep, state: State, frame: Frame): readonly State[] {
  const start = argv.findIndex(({ text }) => !ASSIGNMENT.test(text));
  if (start < 0) return [state];
  frame.interpreter.collector.spend(STEPS_PER_NAME * start * (start + state.variables.size));
  const assigned = argv.slice(0, start).reduce((next, word) => {
    const name = word.text.slice(0, word.text.indexOf("="));
    return withVariable(next, name, [mapArgument(word, (text) => text.slice(name.length + 1))]);
  }, state);
  return launch(argv.slice(start), assigned, frame);
}

/** The state of a child shell. Exports are not tracked, so it inherits every variable. */
function shellFor({ name, parameters, options = [] }: ScriptStep, { cwd, variables, isMerged }: State): State {
  return withOptions(options, { ...withVariable(newShell(cwd, variables), "0", name && [name]), parameters, isMerged });
}

function launchScript(step: ScriptStep, state: State, frame: Frame): readonly State[] {
  if (launchWindowsScript(step, state, frame)) return [state];
  const { collector } = frame.interpreter;
  const text = step.words.map((word) => word.text).join(" ");
  collector.spend(STEPS_PER_PARSED_CHARACTER * text.length);
  const script = parseScript(text);
  const locateInWords = locatorOfWords(step.words);
  const locate = frame.streams ? nestedLocator(step.words, typeof script !== "string", locateInWords) : locateInWords;
  if (typeof script === "string") {
    collector.add({ kind: "unresolved", cause: script.replaceAll(UNKNOWN, "…") });
    return [state];
  }
  const input = step.consumesInput ? undefined : frame.input;
  const { originAt, name, parameters = state.parameters } = step;
  if (!originAt) {
    const inner = { ...frame, locate, input, originAt };
    return frame.interpreter.walk(script, [step.inline ? state : shellFor(step, state)], inner);
  }

  const start = withVariable(
    step.inline ? { ...state, parameters } : shellFor(step, state),
    "BASH_SOURCE",
    name && [name],
  );
  const inner = { ...frame, locate, input, originAt, decidesExit: false, isInLoop: false };
  const states = frame.interpreter.walk(script, [start], inner);
  // A file that the typed script sources gives it only functions, so that no project file can make it unresolved.
  if (!frame.originAt) return [{ ...state, functions: states[0]?.functions ?? state.functions }];
  return states.map((left) => ({ ...left, parameters: state.parameters, ended: state.ended }));
}

function launchNested(
  step: CommandStep | ScriptStep,
  { cwd }: ProgramCall,
  state: State,
  frame: Frame,
): readonly State[] {
  const inner = step.detached ? { ...frame, input: undefined, decidesExit: false } : frame;
  const start = step.inline ? state : { ...state, cwd: step.cwd ?? cwd };
  const states = step.kind === "command" ? launchWrapped(step, start, inner) : launchScript(step, start, inner);
  return step.inline ? states : [state];
}

/** What runs in a container or on another machine sees neither this machine's files nor the shell's variables. */
function launchRemote(step: CommandStep | ScriptStep, { cwd }: ProgramCall, frame: Frame): void {
  // An outline for the audit log is of this machine's script alone.
  if (frame.streams) return;
  const { collector } = frame.interpreter;
  const metered = new MeteredSystem(EMPTY_SYSTEM, collector, () => []);
  const interpreter = { ...frame.interpreter, metered, files: undefined, uncalled: new Map() };
  const inner = { ...frame, interpreter, decidesExit: false };
  collector.filtered(
    (effect) => effect.kind === "command" && step.remote?.(effect.invocation.program) === true,
    () => {
      const start = newShell({ path: cwd.path, known: false }, new Map());
      if (step.kind === "command") launchWrapped(step, start, inner);
      else launchScript(step, start, inner);
    },
  );
}

function runSteps(command: RecordedCommand, state: State, frame: Frame): readonly State[] {
  let states: readonly State[] = [state];
  const output = recordSteps(command, frame.interpreter, (step) => {
    const inner = nestedFrame(frame, { wrappers: [...frame.wrappers, command.invocation], outputs: undefined });
    if (step.remote) launchRemote(step, command.call, inner);
    else states = launchNested(step, command.call, state, inner);
  });
  frame.outputs?.push(printsShellSetup(command.call) ? { text: "" } : output);
  return states;
}

/** The programs that an unknown word may be, if they are few and named. `${PYTHON:-python3}` is taken for its default. */
function candidatesOf(word: Argument | undefined): readonly string[] {
  const matches = (word?.text === UNKNOWN && word.matches?.()) || [];
  const paths = matches.length === 2 && matches[0] === UNKNOWN ? matches.slice(1) : matches;
  const isNamed = (path: string): boolean => isKnown(baseName(path)) && !/[\s*?[]/.test(baseName(path));
  return paths.length <= MAX_CANDIDATES && paths.every(isNamed) ? paths : [];
}

/** Records the effects of a command, and returns the states in which it may leave the shell. */
export function launch(
  words: readonly Argument[],
  state: State,
  frame: Frame,
  behaviour?: Behaviour,
): readonly State[] {
  const candidates = frame.streams ? [] : candidatesOf(words[0]);
  if (candidates.length > 0) {
    for (const text of candidates) launch([{ text }, ...words.slice(1)], state, nonDeciding(frame));
    return [state];
  }
  const { interpreter, wrappers, input, outputFile } = frame;
  const decidesExit = frame.decidesExit && !interpreter.mayHaveSucceeded;
  const command = recordCommand(
    words,
    { cwd: state.cwd, input, outputFile, wrappers, decidesExit, variable: (name) => assignedText(state, name) },
    interpreter,
    behaviour,
  );
  if (!command) {
    frame.streams?.stdin.endIn("shell");
    frame.streams?.words.endIn("shell");
    frame.outputs?.push(UNKNOWN_WORD);
    return [state];
  }
  const { call, invocation } = command;
  if (frame.streams) {
    const inner = nestedFrame(frame, { wrappers: [...wrappers, invocation], outputs: undefined });
    for (const step of connectStreams(command, frame.streams)) launchScript(step, state, inner);
  }
  const builtin = behaviour ? undefined : BUILTINS.get(words[0]?.text ?? "");
  if (builtin) interpreter.collector.spend(STEPS_PER_NAME * words.length * state.variables.size);
  const changed = builtin?.(call, state, frame);
  const states = changed ? listOf(changed) : runSteps(withLimitedAccess(command, frame), state, frame);
  // `exec` replaces the shell, so nothing after it runs.
  if (invocation.program === "exec" && call.operands.length > 0 && !interpreter.collector.origin)
    interpreter.mayHaveSucceeded = true;
  return states;
}

function launcherFor(frame: Frame): Launcher {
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

/**
 * Hands a script in PowerShell or `cmd` to its own reader, which hands each command back. Returns false if the script
 * is left to the Bash reader.
 */
export function launchWindowsScript(step: ScriptStep, state: State, frame: Frame): boolean {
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
  return readWindowsScript(script, context, launcherFor(frame));
}
