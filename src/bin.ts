#!/usr/bin/env node
// `hook` and `check` run before every step of an agent, so each has a bundle that is chosen before commander loads.
import { type ExitCode, messageOf } from "./base/errors.ts";
import type * as Check from "./cli/check.cached.ts";
import { runProgram } from "./cli/program.lazy.ts";
import type * as Hook from "./hook/hook.cached.ts";
import { runBundle } from "./io/code-cache.ts";
import { REFUSING_EXIT } from "./host/protocol.ts";

/** Node's own exit code for a crash would let the call go ahead. */
function refuseAfterCrash(error: unknown): ExitCode {
  process.stderr.write(
    `policy cannot run, and so refuses this: ${messageOf(error)}\nA person has to install it again.\n`,
  );
  return REFUSING_EXIT;
}

/** Undefined, with nothing done, where the arguments are commander's to read. */
async function runDirectly([command, ...rest]: readonly string[]): Promise<ExitCode | undefined> {
  if (command === "check") return runBundle<typeof Check>("check", ({ runCheck }) => runCheck(rest));
  if (command !== "hook") return undefined;
  return runBundle<typeof Hook>("hook", ({ runHookWith }) => runHookWith(rest)).catch(refuseAfterCrash);
}

const args = process.argv.slice(2);
void runDirectly(args).then(async (exit) => {
  // `hook` and `check` write synchronously, and need not wait for Node to tidy up.
  if (exit !== undefined) return process.exit(exit);
  // `--verbose` prints the stack of an internal error. Reading the source maps would slow every other run.
  if (args.includes("--verbose")) process.setSourceMapsEnabled(true);
  process.exitCode = await runProgram(args);
});
