import type { ExitCode } from "../base/failure.ts";
import { checkCommand } from "./commands/enforce/check.ts";
import { execute } from "./execute.ts";
import { readPlainArguments } from "./plain-arguments.ts";

/** Runs `policy check` without commander. Undefined, with nothing done, where the arguments need it. */
export function runCheck(args: readonly string[]): Promise<ExitCode> | undefined {
  const read = readPlainArguments(checkCommand.options, args);
  return read && execute(checkCommand, read.operands, read.given);
}
