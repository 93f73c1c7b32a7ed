// From the words of a command to its effects, and on into the commands and scripts that it starts.

import { listOf } from "../base/collections.ts";
import { clipped, quoted } from "../base/words.ts";
import { type Invocation, UNKNOWN } from "../ir/invocation.ts";
import { callOf, deedsOf } from "../programs/deeds.ts";
import { programStartedBy } from "../programs/lookup.ts";
import { isKnown, mapped } from "../programs/places.ts";
import type { Argument, Call, CommandDeed, Deed, ScriptDeed } from "../programs/program.ts";
import { readCommand } from "../programs/read-invocation.ts";
import { BUILTINS, withOptions } from "./builtins.ts";
import { deeper, type Frame, UNKNOWN_WORD } from "./frame.ts";
import { parseScript } from "./parse.ts";
import { locatorOfWords } from "./pieces.ts";
import { newShell, type State, STEPS_PER_NAME, withVariable } from "./state.ts";

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const STEPS_PER_PARSED_CHARACTER = 4;

/** `env` and `sudo` take assignments before the command. */
function launchWrapped({ argv }: CommandDeed, state: State, frame: Frame): readonly State[] {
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
function shellFor({ name, parameters, options = [] }: ScriptDeed, { cwd, variables, isMerged }: State): State {
  return withOptions(options, { ...withVariable(newShell(cwd, variables), "0", name && [name]), parameters, isMerged });
}

function launchScript(deed: ScriptDeed, state: State, frame: Frame): readonly State[] {
  const { findings } = frame.run;
  const text = deed.words.map((word) => word.text).join(" ");
  findings.spend(STEPS_PER_PARSED_CHARACTER * text.length);
  const script = parseScript(text);
  if (typeof script === "string") {
    findings.add({ kind: "unresolved", cause: script.replaceAll(UNKNOWN, "…") });
    return [state];
  }
  const input = deed.consumesInput ? undefined : frame.input;
  const inner = { ...frame, locate: locatorOfWords(deed.words), input };
  return frame.run.walk(script, [deed.inline ? state : shellFor(deed, state)], inner);
}

function delegate(deed: CommandDeed | ScriptDeed, { cwd }: Call, state: State, frame: Frame): readonly State[] {
  const inner = deed.detached ? { ...frame, input: undefined, decidesExit: false } : frame;
  const start = deed.inline ? state : { ...state, cwd: deed.cwd ?? cwd };
  const states = deed.kind === "command" ? launchWrapped(deed, start, inner) : launchScript(deed, start, inner);
  return deed.inline ? states : [state];
}

/** Records what a command does besides running, and gives the states in which that leaves the shell. */
function perform(
  deeds: readonly Deed[],
  call: Call,
  state: State,
  frame: Frame,
  invocation: Invocation,
): readonly State[] {
  const { findings, machine } = frame.run;
  let states: readonly State[] = [state];
  let output = UNKNOWN_WORD;
  // No rule can allow this, so a walk of the whole machine could not change the answer.
  const destroysSystem = deeds.some((deed) => deed.kind === "capability" && deed.name === "system.delete_root");
  for (const deed of deeds) {
    if (deed.kind === "unresolved") findings.add(deed);
    if (deed.kind === "path") findings.add(destroysSystem ? { ...deed, recursive: false } : deed);
    if (deed.kind === "path" && deed.access === "write") machine.noteWrite(deed.path);
    if (deed.kind === "output") output = deed.output;
    if (deed.kind === "switch-branch") machine.switchBranch(call.cwd.path, deed.branch);
    if (deed.kind === "command" || deed.kind === "script") {
      const inner = deeper(frame, { wrappers: [...frame.wrappers, invocation], outputs: undefined });
      states = delegate(deed, call, state, inner);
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
    programStartedBy(argv[0]?.text ?? "", () => machine.world.ignoresCase()),
  );
  const { invocation } = reading;
  if (!isKnown(invocation.program) || (argv[0]?.matches && /[*?[]/.test(invocation.program))) {
    findings.add({ kind: "unresolved", cause: unknownProgram(invocation, frame) });
    frame.outputs?.push(UNKNOWN_WORD);
    return [state];
  }

  const { spend } = findings;
  const { world, protectedFiles } = machine;
  const call = callOf(reading, argv, { world, cwd: state.cwd, input, outputFile, needsReads, protectedFiles, spend });
  spend(argv.length * (call.cwd.path.length >> 2) + (input?.text.length ?? 0));
  const deeds = deedsOf(reading, call);
  const cwd = call.cwd.path;
  const capabilities = deeds.filter((deed) => deed.kind === "capability");
  const decidesExit = frame.decidesExit && !run.mayHaveSucceeded;
  const branch = machine.switchedBranch(cwd);
  const source = findings.sourceOf(argv);
  const selections = deeds.filter((deed) => deed.kind === "git-selection").map(({ selection }) => selection);
  const copies = deeds.filter((deed) => deed.kind === "copy").map(({ copy }) => copy);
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
  const states = changed ? listOf(changed) : perform(deeds, call, state, frame, invocation);
  // Once the shell has been replaced, nothing after it runs.
  if (invocation.program === "exec" && call.operands.length > 0) run.mayHaveSucceeded = true;
  return states;
}
