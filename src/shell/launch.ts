// From the words of a command to its effects, and on into the commands and scripts that it starts.

import { clipped, quoted } from "../base/words.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { World } from "../ir/world.ts";
import { callOf, deedsOf } from "../programs/deeds.ts";
import { isKnown, mapped, repositoryOf } from "../programs/places.ts";
import type { Argument, CommandDeed, Folder, ScriptDeed } from "../programs/program.ts";
import { readCommand } from "../programs/read-invocation.ts";
import { BUILTINS, withOptions } from "./builtins.ts";
import { deeper, type Frame, type Run, UNKNOWN_WORD } from "./frame.ts";
import { parseScript } from "./parse.ts";
import { locatorOfWords } from "./pieces.ts";
import { newShell, type State, withVariable } from "./state.ts";

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

function repositoryKey({ world }: Run, cwd: string): string {
  return repositoryOf(world, cwd) ?? world.root;
}

function switchedBranch(run: Run, cwd: string): string | undefined {
  return run.branches.size === 0 ? undefined : run.branches.get(repositoryKey(run, cwd));
}

/** The machine as the script has left it so far. */
function worldOf(run: Run): World {
  if (run.branches.size === 0) return run.world;
  const branch = (cwd: string): string | undefined => {
    const switched = switchedBranch(run, cwd);
    return switched === UNKNOWN ? undefined : (switched ?? run.world.branch(cwd));
  };
  return { ...run.world, branch };
}

/** `env` and `sudo` take assignments before the command. */
function launchWrapped({ argv }: CommandDeed, state: State, frame: Frame): readonly State[] {
  const start = argv.findIndex(({ text }) => !ASSIGNMENT.test(text));
  if (start < 0) return [state];
  frame.run.findings.spend(start * (state.variables.size + start));
  const assigned = argv.slice(0, start).reduce((next, word) => {
    const name = word.text.slice(0, word.text.indexOf("="));
    return withVariable(next, name, [mapped(word, (text) => text.slice(name.length + 1))]);
  }, state);
  return launch(argv.slice(start), assigned, frame);
}

function launchScript(deed: ScriptDeed, state: State, frame: Frame): readonly State[] {
  const { findings } = frame.run;
  const text = deed.words.map((word) => word.text).join(" ");
  findings.spend(text.length);
  const script = parseScript(text);
  if (typeof script === "string") {
    findings.add({ kind: "unresolved", cause: script.replaceAll(UNKNOWN, "…") });
    return [state];
  }
  // Which variables are exported is not followed, so a new shell is given them all.
  const fresh = { ...newShell(state.cwd, state.variables), parameters: deed.parameters };
  const input = deed.consumesInput ? undefined : frame.input;
  const inner = { ...frame, locate: locatorOfWords(deed.words), input };
  return frame.run.walk(script, [deed.inline ? state : withOptions(deed.options ?? [], fresh)], inner);
}

function delegate(deed: CommandDeed | ScriptDeed, cwd: Folder, state: State, frame: Frame): readonly State[] {
  const inner = deed.detached ? { ...frame, input: undefined, decidesExit: false } : frame;
  const start = deed.inline ? state : { ...state, cwd: deed.cwd ?? cwd };
  const states = deed.kind === "command" ? launchWrapped(deed, start, inner) : launchScript(deed, start, inner);
  return deed.inline ? states : [state];
}

function unknownProgram(argv: readonly Argument[], { wrappers }: Frame): string {
  const shown = (words: readonly string[]): string =>
    quoted(clipped(words.slice(0, 8).join(" ").replaceAll(UNKNOWN, "…"), 60));
  const wrapper = wrappers.at(-1);
  if (wrapper) return `what ${quoted(wrapper.program)} would run is known only when it runs`;
  return `the program of ${shown(argv.map(({ text }) => text))} is known only when it runs`;
}

/** Records all that a command does, and gives the states in which it may leave the shell. */
export function launch(argv: readonly Argument[], state: State, frame: Frame): readonly State[] {
  const { run, wrappers, input } = frame;
  const { findings } = run;
  findings.spend(argv.reduce((steps, { text }) => steps + text.length + 1, 0));
  const reading = readCommand(argv.map(({ text }) => text));
  const { invocation } = reading;
  if (!isKnown(invocation.program) || (argv[0]?.matches && /[*?[]/.test(invocation.program))) {
    findings.add({ kind: "unresolved", cause: unknownProgram(argv, frame) });
    frame.outputs?.push(UNKNOWN_WORD);
    return [state];
  }

  const call = callOf(reading, argv, { world: worldOf(run), cwd: state.cwd, input });
  const deeds = deedsOf(reading, call);
  const cwd = call.cwd.path;
  const capabilities = deeds.flatMap((deed) =>
    deed.kind === "capability" ? { name: deed.name, input: deed.input } : [],
  );
  const decidesExit = frame.decidesExit && !run.mayHaveSucceeded;
  const branch = switchedBranch(run, cwd);
  findings.addCommand({ kind: "command", invocation, cwd, wrappers, capabilities, decidesExit, branch }, argv);

  const builtin = BUILTINS.get(argv[0]?.text ?? "");
  if (builtin) return [builtin(call, state, frame)];
  let states: readonly State[] = [state];
  let output = UNKNOWN_WORD;
  for (const deed of deeds) {
    if (deed.kind === "path" || deed.kind === "unresolved") findings.add(deed);
    else if (deed.kind === "output") output = deed.output;
    else if (deed.kind === "switch-branch") run.branches.set(repositoryKey(run, cwd), deed.branch);
    else if (deed.kind !== "capability") {
      states = delegate(
        deed,
        call.cwd,
        state,
        deeper(frame, { wrappers: [...wrappers, invocation], outputs: undefined }),
      );
    }
  }
  frame.outputs?.push(output);
  return states;
}
