// From the words of a command to its effects, and on into the commands and scripts that it starts.

import { listOf } from "../base/collections.ts";
import { clipped, quoted } from "../base/text.ts";
import { type Invocation, UNKNOWN } from "../ir/invocation.ts";
import { callOf, stepsOf } from "../programs/steps.ts";
import { programStartedBy } from "../programs/lookup.ts";
import { isKnown, mapped } from "../programs/places.ts";
import type { Argument, ProgramCall, CommandStep, ProgramStep, ScriptStep } from "../programs/program.ts";
import { readCommand } from "../programs/read-invocation.ts";
import { BUILTINS, withOptions } from "./bash/builtins.ts";
import { deeper, type Frame, UNKNOWN_WORD } from "./bash/frame.ts";
import { parseScript } from "./bash/parse.ts";
import { locatorOfWords } from "./bash/pieces.ts";
import { newShell, type State, STEPS_PER_NAME, withVariable } from "./bash/state.ts";

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const STEPS_PER_PARSED_CHARACTER = 4;

/** `env` and `sudo` take assignments before the command. */
function launchWrapped({ argv }: CommandStep, state: State, frame: Frame): readonly State[] {
  const start = argv.findIndex(({ text }) => !ASSIGNMENT.test(text));
  if (start < 0) return [state];
  frame.run.findings.spend(STEPS_PER_NAME * start * (start + state.variables.size));
  const assigned = argv.slice(0, start).reduce((next, word) => {
    const name = word.text.slice(0, word.text.indexOf("="));
    return withVariable(next, name, [mapped(word, (text) => text.slice(name.length + 1))]);
  }, state);
  return launch(argv.slice(start), assigned, frame);
}

/** Which variables are exported is not followed, so a new shell is given them all. */
function shellFor({ name, parameters, options = [] }: ScriptStep, { cwd, variables, isMerged }: State): State {
  return withOptions(options, { ...withVariable(newShell(cwd, variables), "0", name && [name]), parameters, isMerged });
}

function launchScript(step: ScriptStep, state: State, frame: Frame): readonly State[] {
  const { findings } = frame.run;
  const text = step.words.map((word) => word.text).join(" ");
  findings.spend(STEPS_PER_PARSED_CHARACTER * text.length);
  const script = parseScript(text);
  if (typeof script === "string") {
    findings.add({ kind: "unresolved", cause: script.replaceAll(UNKNOWN, "…") });
    return [state];
  }
  const input = step.consumesInput ? undefined : frame.input;
  const inner = { ...frame, locate: locatorOfWords(step.words), input };
  return frame.run.walk(script, [step.inline ? state : shellFor(step, state)], inner);
}

function delegate(step: CommandStep | ScriptStep, { cwd }: ProgramCall, state: State, frame: Frame): readonly State[] {
  const inner = step.detached ? { ...frame, input: undefined, decidesExit: false } : frame;
  const start = step.inline ? state : { ...state, cwd: step.cwd ?? cwd };
  const states = step.kind === "command" ? launchWrapped(step, start, inner) : launchScript(step, start, inner);
  return step.inline ? states : [state];
}

/** Records what a command does besides running, and gives the states in which that leaves the shell. */
function perform(
  steps: readonly ProgramStep[],
  call: ProgramCall,
  state: State,
  frame: Frame,
  invocation: Invocation,
): readonly State[] {
  const { findings, machine } = frame.run;
  let states: readonly State[] = [state];
  let output = UNKNOWN_WORD;
  // No rule can allow this, so a walk of the whole machine could not change the answer.
  const destroysSystem = steps.some((step) => step.kind === "capability" && step.name === "system.delete_root");
  for (const step of steps) {
    if (step.kind === "unresolved") findings.add(step);
    if (step.kind === "path") findings.add(destroysSystem ? { ...step, recursive: false } : step);
    if (step.kind === "path" && step.access === "write") machine.noteWrite(step.path);
    if (step.kind === "output") output = step.output;
    if (step.kind === "switch-branch") machine.switchBranch(call.cwd.path, step.branch);
    if (step.kind === "command" || step.kind === "script") {
      const inner = deeper(frame, { wrappers: [...frame.wrappers, invocation], outputs: undefined });
      states = delegate(step, call, state, inner);
    }
  }
  frame.outputs?.push(output);
  return states;
}

function unknownProgram({ argv }: Invocation, { wrappers }: Frame): string {
  const wrapper = wrappers.at(-1);
  if (wrapper) return `what ${quoted(wrapper.program)} would start is known only when it runs`;
  const shown = clipped(argv.slice(0, 8).join(" ").replaceAll(UNKNOWN, "…"), 60);
  return `the program of ${quoted(shown)} is known only when it runs`;
}

/** Records all that a command does, and gives the states in which it may leave the shell. */
export function launch(words: readonly Argument[], state: State, frame: Frame): readonly State[] {
  const { run, wrappers, input, outputFile } = frame;
  const { findings, machine, needsReads } = run;
  const argv = words.map((word) => findings.counted(word));
  const reading = readCommand(
    argv.map(({ text }) => text),
    programStartedBy(argv[0]?.text ?? "", () => machine.system.ignoresCase()),
  );
  const { invocation } = reading;
  if (!isKnown(invocation.program) || (argv[0]?.matches && /[*?[]/.test(invocation.program))) {
    findings.add({ kind: "unresolved", cause: unknownProgram(invocation, frame) });
    frame.outputs?.push(UNKNOWN_WORD);
    return [state];
  }

  const { spend } = findings;
  const { system, protectedFiles } = machine;
  const call = callOf(reading, argv, { system, cwd: state.cwd, input, outputFile, needsReads, protectedFiles, spend });
  spend(argv.length * (call.cwd.path.length >> 2) + (input?.text.length ?? 0));
  const steps = stepsOf(reading, call);
  const cwd = call.cwd.path;
  const capabilities = steps.filter((step) => step.kind === "capability");
  const decidesExit = frame.decidesExit && !run.mayHaveSucceeded;
  const branch = machine.switchedBranch(cwd);
  const source = findings.sourceOf(argv);
  const selections = steps.filter((step) => step.kind === "git-selection").map(({ selection }) => selection);
  const copies = steps.filter((step) => step.kind === "copy").map(({ copy }) => copy);
  findings.add({
    kind: "command",
    invocation,
    cwd,
    wrappers,
    capabilities,
    selections,
    copies,
    decidesExit,
    branch,
    source,
  });

  const builtin = BUILTINS.get(argv[0]?.text ?? "");
  if (builtin) spend(STEPS_PER_NAME * argv.length * state.variables.size);
  const changed = builtin?.(call, state, frame);
  const states = changed ? listOf(changed) : perform(steps, call, state, frame, invocation);
  // Once the shell has been replaced, nothing after it runs.
  if (invocation.program === "exec" && call.operands.length > 0) run.mayHaveSucceeded = true;
  return states;
}
