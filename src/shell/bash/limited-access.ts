// Finds the accesses that their place in a script makes limited: `KEY=$(grep KEY .env)` shows nothing, and
// `[ -f .env ] || cp .env.example .env` overwrites nothing.
import type { SyntaxNode } from "unbash";
import type { CommandEffect, Effect } from "../../ir/effect.ts";
import { isKnown, pathIn } from "../../programs/path-effects.ts";
import type { ProgramStep } from "../../programs/program.ts";
import type { RecordedCommand } from "../command.ts";
import type { Frame } from "./frame.ts";
import type { State } from "./state.ts";

/** Programs that send what they read to standard output. */
const FILTERS = ["cat", "grep", "rg", "sed", "awk", "cut", "head", "tail"];

/** For `[ -f FILE ]`, `test ! -e FILE` and the like: the file, if the test's `result` shows that it is missing. */
export function fileShownMissing(
  node: SyntaxNode | undefined,
  result: boolean,
  [state, another]: readonly State[],
): string | undefined {
  if (node?.type !== "Command" || !["[", "test"].includes(node.name?.text ?? "") || !state || another) return undefined;
  const words = node.args.flatMap((word) => (word.type === "Word" && word.text !== "]" ? word.text : []));
  const [, negation, file] = /^(! )?-[fe] "?([\w./-]+)"?$/.exec(words.join(" ")) ?? [];
  return file !== undefined && result === (negation !== undefined) ? pathIn(state.cwd, file) : undefined;
}

export function withLimitedAccess(command: RecordedCommand, frame: Frame): RecordedCommand {
  const { missingFile, fillsVariable, outputFile } = frame;
  const loads = fillsVariable && outputFile === undefined && FILTERS.includes(command.invocation.program);
  if (!loads && missingFile === undefined) return command;
  const steps = command.steps.map((step): ProgramStep => {
    if (step.kind !== "path") return step;
    if (step.access === "read" && loads) return { ...step, only: "load" };
    return step.access === "write" && step.path === missingFile && !step.deletes ? { ...step, only: "add" } : step;
  });
  return { ...command, steps };
}

function mayPrintVariables({ invocation: { program, argv }, source }: CommandEffect, script: string): boolean {
  const expandsOnlyStatus = (at: number): boolean => {
    const span = source?.().spans[at];
    const typed = span ? script.slice(span.start, span.end) : "";
    return typed.includes("$?") && !/\$(?!\?)|`/.test(typed);
  };
  if (program === "echo" || program === "printf")
    return argv.some((word, at) => !isKnown(word) && !expandsOnlyStatus(at));
  const hasOnlyFlags = argv.slice(1).every((word) => word === "-p" || word === "-x" || word === "-0");
  if (program === "set") return argv.length === 1;
  return program === "printenv" || (["env", "export", "declare"].includes(program) && hasOnlyFlags);
}

/** In a script that may print its variables, to load a file is to read it. */
export function withPrintedLoads(script: string, effects: Effect[]): Effect[] {
  if (!effects.some((effect) => effect.kind === "path" && effect.only === "load")) return effects;
  const printers = effects.filter((effect) => effect.kind === "command" && mayPrintVariables(effect, script));
  const isTyped = printers.some(({ origin }) => !origin);
  return effects.map((effect) => {
    const isPrinted = effect.origin ? printers.length > 0 : isTyped;
    return effect.kind === "path" && effect.only === "load" && isPrinted ? { ...effect, only: undefined } : effect;
  });
}
