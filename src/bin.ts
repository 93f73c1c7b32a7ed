#!/usr/bin/env node
// `hook` and `check` run before every step of an agent, so each has a bundle that is chosen before commander loads.
import { type ExitCode, messageOf } from "./base/errors.ts";
import { runProgram } from "./cli/program.lazy.ts";
import { loadFromBytecode } from "./io/bytecode.lazy.ts";
import type { CachedEntry } from "./io/cached-run.ts";
import { loadBundle } from "./io/code-cache.ts";
import { REFUSING_EXIT } from "./host/protocol.ts";

/** Node's own exit code for a crash would let the call go ahead. */
function refuseAfterCrash(error: unknown): ExitCode {
  process.stderr.write(
    `policy cannot run, and so refuses this: ${messageOf(error)}\nA person has to install it again.\n`,
  );
  return REFUSING_EXIT;
}

async function main(args: readonly string[]): Promise<void> {
  const [command] = args;
  if (command === "hook" || command === "check") {
    let exit: ExitCode | undefined;
    try {
      const bundle = loadBundle(`${command}.cached`, require);
      exit = await (bundle.exports as CachedEntry).start(bundle, args.slice(1));
    } catch (error) {
      if (command === "check") throw error;
      exit = refuseAfterCrash(error);
    }
    // `hook` and `check` write synchronously, and need not wait for Node to tidy up.
    if (exit !== undefined) return process.exit(exit);
  }
  // `--verbose` prints the stack of an internal error. Reading the source maps would slow every other run.
  if (args.includes("--verbose")) process.setSourceMapsEnabled(true);
  else loadFromBytecode("compiler");
  process.exitCode = await runProgram(args);
}

void main(process.argv.slice(2));
