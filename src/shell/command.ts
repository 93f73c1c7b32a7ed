// Turns the words of one command into effects, by the program table. It serves every shell language.
import { clipped, quoted } from "../base/text.ts";
import type { CommandEffect } from "../ir/effect.ts";
import { type Invocation, UNKNOWN } from "../ir/invocation.ts";
import { programStartedBy } from "../programs/lookup.ts";
import { isKnown } from "../programs/path-effects.ts";
import type {
  Argument,
  Behaviour,
  CommandStep,
  ProcessContext,
  ProgramCall,
  ProgramStep,
  ScriptStep,
} from "../programs/program.ts";
import { readCommand } from "../programs/read-invocation.ts";
import { callOf, stepsOf } from "../programs/steps.ts";
import { lookInside } from "./nested/look-inside.ts";
import type { ScriptContext } from "./script-context.ts";

/** Where a command stands in its script. */
export interface CommandContext extends Pick<ProcessContext, "cwd" | "input" | "outputFile"> {
  readonly wrappers: readonly Invocation[];
  readonly decidesExit: boolean;
  readonly variable?: CommandEffect["variable"];
}

export interface RecordedCommand {
  readonly invocation: Invocation;
  readonly call: ProgramCall;
  readonly steps: readonly ProgramStep[];
}

function unknownProgram({ argv }: Invocation, wrapper: Invocation | undefined): string {
  if (wrapper) return `what ${quoted(wrapper.program)} would start is known only when it runs`;
  const shown = clipped(argv.slice(0, 8).join(" ").replaceAll(UNKNOWN, "…"), 60);
  return `the program of ${quoted(shown)} is known only when it runs`;
}

/**
 * Records a command effect. If the program is unknown, records an unresolved effect and returns undefined.
 * A `behaviour` replaces what the program table says that the command does.
 */
export function recordCommand(
  words: readonly Argument[],
  { cwd, input, outputFile, wrappers, decidesExit, variable }: CommandContext,
  { collector, metered, needsReads }: ScriptContext,
  behaviour?: Behaviour,
): RecordedCommand | undefined {
  const { spend } = collector;
  const { system, protectedFiles } = metered;
  const argv = words.map((word) => collector.counted(word));
  const parsed = readCommand(
    argv.map(({ text }) => text),
    programStartedBy(argv[0]?.text ?? ""),
  );
  const { invocation } = parsed;
  if (!isKnown(invocation.program) || (argv[0]?.matches && /[*?[]/.test(invocation.program))) {
    collector.add({ kind: "unresolved", cause: unknownProgram(invocation, wrappers.at(-1)) });
    return undefined;
  }

  const call = callOf(parsed, argv, { system, cwd, input, outputFile, needsReads, protectedFiles, spend });
  spend(argv.length * (call.cwd.path.length >> 2) + (input?.text.length ?? 0));
  const steps = behaviour ? behaviour(call) : stepsOf(parsed, call);
  collector.add({
    kind: "command",
    invocation,
    cwd: call.cwd.path,
    wrappers,
    capabilities: steps.filter((step) => step.kind === "capability"),
    selections: steps.filter((step) => step.kind === "git-selection").map(({ selection }) => selection),
    copies: steps.filter((step) => step.kind === "copy").map(({ copy }) => copy),
    messages: steps.filter((step) => step.kind === "message").map(({ message }) => message),
    isCmdlet: behaviour && true,
    variable,
    decidesExit,
    branch: metered.switchedBranch(call.cwd.path),
    source: collector.sourceOf(argv),
  });
  return { invocation, call, steps };
}

/** Records a command's other effects, passes what it starts to `runNested`, and returns its output. */
export function recordSteps(
  command: RecordedCommand,
  context: ScriptContext,
  runNested: (step: CommandStep | ScriptStep) => void,
): Argument {
  const { call, steps } = command;
  const { collector, metered } = context;
  let output: Argument = { text: UNKNOWN };
  // No rule can allow `system.delete_root`, so a walk of the whole disk could not change the outcome.
  const destroysSystem = steps.some((step) => step.kind === "capability" && step.name === "system.delete_root");
  for (const step of steps) {
    if (step.kind === "unresolved") collector.add(step);
    if (step.kind === "path") collector.add(destroysSystem ? { ...step, recursive: false } : step);
    if (step.kind === "path" && step.access === "write") metered.noteWrite(step);
    if (step.kind === "output") output = step.output;
    if (step.kind === "switch-branch") metered.switchBranch(call.cwd.path, step.branch);
    if (step.kind === "command" || step.kind === "script") runNested(step);
    if (step.kind === "file" || step.kind === "task" || step.kind === "code") {
      lookInside(step, call, context, (inner) => {
        // A call in inline code has no command effect that could carry its capabilities.
        for (const each of inner) if (each.kind === "capability") collector.add(each);
        recordSteps({ ...command, steps: inner }, context, runNested);
      });
    }
  }
  return output;
}
