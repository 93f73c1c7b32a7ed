import type { RunResult } from "../io/code-cache.ts";
import { checkCommand } from "./commands/enforce/check.ts";
import { execute } from "./execute.ts";
import { readPlainArguments } from "./plain-arguments.ts";

/** Runs `policy check` without commander. Does nothing and returns undefined if the arguments need commander. */
export async function runCheck(args: readonly string[]): Promise<RunResult | undefined> {
  const read = readPlainArguments(checkCommand.options, args);
  if (!read) return undefined;
  const exit = await execute(checkCommand, read.operands, read.given);
  return { exit, codePath: [exit, ...Object.keys(read.given).toSorted()].join(" ") };
}
