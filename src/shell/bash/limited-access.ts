// Finds the accesses that their place in a script makes limited: `KEY=$(grep KEY .env)` and `cat .env | wc -l` show no
// secret, and `[ -f .env ] || cp .env.example .env` overwrites nothing.
import type { SyntaxNode } from "unbash";
import type { CommandEffect, Effect, LimitedAccess } from "../../ir/effect.ts";
import type { Invocation } from "../../ir/invocation.ts";
import { isDatabaseClient } from "../../programs/behaviours/containers.ts";
import {
  comparesFiles,
  dropsValues,
  hasOneLineValues,
  isFilter,
  keepsLinesWhole,
  summarises,
} from "../../programs/filters.ts";
import { isKnown, pathIn } from "../../programs/path-effects.ts";
import type { Argument, ProgramStep } from "../../programs/program.ts";
import { readInvocation } from "../../programs/read-invocation.ts";
import type { RecordedCommand } from "../command.ts";
import type { Frame } from "./frame.ts";
import type { State } from "./state.ts";

/** No more than these many commands of a pipeline are followed, so that a long one takes linear time. */
export const MAX_READERS = 8;
/** A longer script is not searched again for each variable that it prints. */
const MAX_SEARCHED_LENGTH = 10_000;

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

/**
 * Whether `word`, which follows `argv`, is an unquoted substitution that gives `env` the entries of an environment
 * file.
 */
export function listsAssignments(argv: readonly Argument[], word: string): boolean {
  const isForEnv = argv.slice(-4).findLast(({ text }) => !text.includes("=") && text !== "-i")?.text === "env";
  return isForEnv && word.includes(".env") && /^\$\((?:cat|e?grep|sed|xargs) [^;&\n]*\)$/.test(word);
}

/** Whether the word that follows `argv` is a setting which the program uses and does not print. */
export function takesSetting(argv: readonly Argument[]): boolean {
  const program = argv[0]?.text ?? "";
  if (program === "curl") return ["-H", "--header", "-u", "--user"].includes(argv.at(-1)?.text ?? "");
  return program === "export" || isDatabaseClient(program);
}

/** A command of a pipeline as it is typed. Undefined if it is compound, or redirects more than its errors. */
function invocationOf(node: SyntaxNode): Invocation | undefined {
  if (node.type !== "Command" || !node.name) return undefined;
  if (node.redirects.some(({ descriptor }) => descriptor?.type !== "FileDescriptor" || descriptor.value !== 2))
    return undefined;
  return readInvocation([node.name.value, ...node.args.map((word) => (word.type === "Word" ? word.value : ""))]);
}

/** What is shown of a filter's input, once its output has passed through the rest of the pipeline. */
function shownThrough(filter: Invocation, readers: readonly SyntaxNode[]): LimitedAccess | undefined {
  let areLinesWhole = true;
  for (const command of [filter, ...readers.map(invocationOf)]) {
    if (command && summarises(command)) return "test";
    if (!command || !isFilter(command)) return undefined;
    if (areLinesWhole && dropsValues(command)) return "public";
    areLinesWhole &&= keepsLinesWhole(command);
  }
  return undefined;
}

export function withLimitedAccess(command: RecordedCommand, frame: Frame): RecordedCommand {
  const { missingFile, fillsSetting, readers = [] } = frame;
  const { invocation, call } = command;
  const filtersFiles = isFilter(invocation) && command.steps.some(({ kind }) => kind === "path");
  const shown = filtersFiles || comparesFiles(invocation) ? shownThrough(invocation, readers) : undefined;
  const loaded = filtersFiles && fillsSetting ? "load" : undefined;
  if (!shown && !loaded && missingFile === undefined) return command;
  const limitOfRead = (path: string): LimitedAccess | undefined =>
    shown === "public" && !hasOneLineValues(call.system.readText(path) ?? "") ? loaded : (shown ?? loaded);
  const steps = command.steps.map((step): ProgramStep => {
    if (step.kind !== "path") return step;
    if (step.access === "read") return { ...step, only: step.only ?? limitOfRead(step.path) };
    return step.access === "write" && step.path === missingFile && !step.deletes ? { ...step, only: "add" } : step;
  });
  return { ...command, steps };
}

/** Whether each assignment to the variable gives it a server's response, which `curl` could as well have printed. */
function holdsResponse(name: string, script: string): boolean {
  if (script.length > MAX_SEARCHED_LENGTH) return false;
  const values = script.split(new RegExp(`\\b${name}\\+?=`)).slice(1);
  return values.length > 0 && values.every((value) => /^"?\$\(curl /.test(value));
}

/** Whether a word expands only to statuses, process ids, lengths, `${NAME:+text}` and responses. */
function showsNoValue(typed: string, script: string): boolean {
  const rest = typed
    .replace(/\$[?!]|\$\{(?:#\w+|\w+:?\+[\w ]*)\}/g, "")
    .replace(/\$(?:(\w+)|\{(\w+)\})/, (whole, bare?: string, braced?: string) =>
      holdsResponse(bare ?? braced ?? "", script) ? "" : whole,
    );
  return rest !== typed && !/[$`]/.test(rest);
}

function mayPrintVariables({ invocation: { program, argv }, source }: CommandEffect, script: string): boolean {
  const typedAt = (at: number): string => {
    const span = source?.().spans[at];
    return span ? script.slice(span.start, span.end) : "";
  };
  if (program === "echo" || program === "printf")
    return argv.some((word, at) => !isKnown(word) && !showsNoValue(typedAt(at), script));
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
