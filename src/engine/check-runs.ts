import { once } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { CommandEffect } from "../ir/effect.ts";
import type { CommandPattern } from "../ir/patterns.ts";
import type { Check } from "../kinds/required-check/rule.ts";
import { commandView, viewOf } from "../patterns/command-view.ts";
import { matchCommand } from "../patterns/command.ts";
import { narrows } from "../programs/narrowing.lazy.ts";
import { readCommand, readInvocation } from "../programs/read-invocation.ts";
import { coverageOf, testedFolder } from "./check-folders.lazy.ts";
import type { EvalContext } from "./context.ts";

/** The command without an option such as `-C web`, which its `cwd` reflects already. */
function withoutFolderOption(command: CommandEffect): CommandEffect {
  const { argv } = command.invocation;
  const folders = readCommand(argv).roleWords.filter(({ role, isOperand }) => role === "cd" && !isOperand);
  const indices = folders.flatMap(({ index, text }) => (argv[index] === text ? [index - 1, index] : index));
  return { ...command, invocation: readInvocation(argv.filter((_, at) => !indices.includes(at))) };
}

/** The command, and its other spelling if it runs a package script: `npm test` is `npm run test`. */
function spellingsOf(command: CommandEffect): CommandEffect[] {
  const { program, argv } = command.invocation;
  if (!["npm", "pnpm", "yarn"].includes(program)) return [command];
  const hasRun = argv[1] === "run" || argv[1] === "run-script";
  const words = argv.slice(hasRun ? 2 : 1);
  // pnpm and yarn take any word that is not one of their subcommands for a script.
  const isScript = words[0] === "test" || (program !== "npm" && readCommand([program, ...words]).entries.length === 1);
  const invocation = readInvocation([program, ...(hasRun ? [] : ["run"]), ...words]);
  return isScript ? [command, { ...command, invocation }] : [command];
}

function matchesWhole({ system }: EvalContext, command: CommandEffect, pattern: CommandPattern): boolean {
  const view = commandView(command.invocation, system.home);
  // A final `*` also stands for no operand, so that `pytest *` takes a plain `pytest`.
  const operands = pattern.operands.at(-1)?.[0]?.join("*") === "*" ? pattern.operands.slice(0, -1) : pattern.operands;
  const match = matchCommand({ ...pattern, operands }, view);
  if (!match?.certain) return false;

  const isOpenEnded = pattern.operands.at(-1)?.some((alternative) => alternative.length > 1) ?? false;
  if (isOpenEnded) return !view.argv.some((word) => word === "--help" || word === "--version");

  // What follows `--` is for the program that a package script starts, and is read as its arguments.
  const dashes = view.flags.find(({ spellings }) => spellings.includes("--"))?.index ?? Infinity;
  const lastNamed = match.operands.at(-1)?.index ?? 0;
  const named = new Set(match.flags.map(({ flag }) => flag.index));
  const own = {
    ...view,
    flags: view.flags.filter(({ index }) => !named.has(index)),
    operands: view.operands.filter(({ index }) => index > lastNamed && index < dashes),
  };
  const passedOn = viewOf(["", ...view.argv.slice(Math.max(dashes, lastNamed) + 1)]);
  const isRoot = (typed: string): boolean => resolvePath(command.cwd, typed) === system.root;
  return ![own, passedOn].some((further) => narrows(further, isRoot));
}

/**
 * Whether a command runs all of a check, inside the project. A path, a filter or `--help` that the check's pattern does
 * not name narrows the run, unless the pattern ends in a `*`.
 */
export function runsWhole(context: EvalContext, command: CommandEffect, { commands }: Check): boolean {
  const isInProject = context.resolvedPath(command.cwd).project !== undefined;
  const spellings = (command.cwd === context.cwd ? [command] : [command, withoutFolderOption(command)]).flatMap(
    spellingsOf,
  );
  return isInProject && spellings.some((each) => commands.some((pattern) => matchesWhole(context, each, pattern)));
}

/** The folder that a run of a check tests, relative to the project. It is empty for the whole project. */
export function folderOfRun(context: EvalContext, command: CommandEffect): string {
  return command.cwd === context.system.root ? "" : testedFolder(context, command);
}

/** Whether runs of a check that passed count for all of the paths. `holdsFor` may rule a run out for a path. */
export function coverAll<Run extends { readonly folder?: string }>(
  context: EvalContext,
  { check, paths }: { readonly check: Check; readonly paths: readonly string[] },
  runs: readonly Run[],
  holdsFor: (run: Run, path: string) => boolean = () => true,
): boolean {
  const coverage = once(() => coverageOf(context, check));
  const counts = (run: Run, path: string): boolean =>
    (!run.folder || coverage()(run.folder, path)) && holdsFor(run, path);
  return runs.length > 0 && paths.every((path) => runs.some((run) => counts(run, path)));
}
