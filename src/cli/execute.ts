import { EXIT, type ExitCode, isUserError, messageOf, UserError } from "../base/errors.ts";
import { bold, escapeControls, red } from "../base/style.ts";
import { STDERR, STDOUT, writeTo } from "../io/files.ts";
import { existingFolder, findProject } from "../io/locations.ts";
import { type Command, type CommandCall, type CommandResult, SHARED_OPTIONS } from "./command.ts";
import { print, showPhase } from "./print.ts";

export const SCHEMA_VERSION = 1;

function printJson(descriptor: number, fields: object): void {
  writeTo(descriptor, `${escapeControls(JSON.stringify({ schema_version: SCHEMA_VERSION, ...fields }))}\n`);
}

function callOf(command: Command, operands: readonly string[], given: Readonly<Record<string, unknown>>): CommandCall {
  const entries = Object.entries({ ...SHARED_OPTIONS, ...command.options }).map(([name, option]) => {
    const unset = "value" in option ? ("repeatable" in option ? [] : undefined) : false;
    return [name, given[name] ?? unset];
  });
  const flags = Object.fromEntries(entries) as CommandCall["flags"];
  const cwd = flags.dir === undefined ? process.cwd() : existingFolder(flags.dir);
  const root = flags.dir === undefined ? findProject(cwd) : cwd;
  return { operands, flags, root, cwd, onPhase: flags.json || flags.quiet ? undefined : showPhase };
}

export function printResult(
  command: Pick<Command, "name" | "kind">,
  flags: CommandCall["flags"],
  report: CommandResult,
): void {
  if (flags.json) {
    const kind = command.kind ?? `policy.${command.name.replaceAll(" ", ".")}`;
    printJson(STDOUT, { kind, data: report.data });
    return;
  }
  print(STDERR, report.problems?.() ?? "");
  if (!flags.quiet || report.exit) print(STDOUT, report.text());
}

function asUserError(error: unknown): UserError {
  if (isUserError(error)) return error;
  const fromSystem = error instanceof Error && "syscall" in error;
  return fromSystem
    ? new UserError("io_error", error.message)
    : new UserError("internal_error", `this is a bug in policy; --verbose shows where: ${messageOf(error)}`);
}

export function printError(error: unknown, flags: { readonly json?: unknown; readonly verbose?: unknown }): ExitCode {
  const { code, message, exit } = asUserError(error);
  if (flags.json) printJson(STDERR, { error: message, error_code: code, exit_code: exit });
  else print(STDERR, `${bold(red("error"))}: ${message}`);
  if (flags.verbose && !flags.json && code === "internal_error") print(STDERR, (error as Error).stack ?? "");
  return exit;
}

/** Runs a command on parsed arguments, and prints its result or its error. */
export async function execute(
  command: Command,
  operands: readonly string[],
  given: Readonly<Record<string, unknown>>,
): Promise<ExitCode> {
  try {
    const call = callOf(command, operands, given);
    const report = await command.run(call);
    if (report) printResult(command, call.flags, report);
    return report?.exit ?? EXIT.ok;
  } catch (error) {
    return printError(error, given);
  }
}
