#!/usr/bin/env node
// `hook` and `check` run before every step of an agent, so each has a small bundle that is chosen before commander loads.
import { type ExitCode, messageOf } from "./base/failure.ts";
import type * as Check from "./cli/check.lazy.ts";
import { runProgram } from "./cli/program.lazy.ts";
import type * as Hook from "./hook/hook.lazy.ts";
import { loadBundle } from "./io/code-cache.ts";
import { STDERR, writeTo } from "./io/files.ts";
import { REFUSING_EXIT } from "./ir/hook-protocol.ts";
import { type Host, HOSTS } from "./ir/settings.ts";

/** Node's own exit code for a crash would let the call go ahead. */
async function answerHook(host: Host): Promise<ExitCode> {
  try {
    return await loadBundle<typeof Hook>("hook").runHook(host);
  } catch (error) {
    writeTo(STDERR, `policy cannot run, and so refuses this: ${messageOf(error)}\nA person has to install it again.\n`);
    return REFUSING_EXIT;
  }
}

function run(args: readonly string[]): Promise<ExitCode> {
  const [command, ...rest] = args;
  const host = command === "hook" && rest.length === 1 ? HOSTS.find((each) => each === rest[0]) : undefined;
  if (host) return answerHook(host);
  return (command === "check" && loadBundle<typeof Check>("check").runCheck(rest)) || runProgram(args);
}

void run(process.argv.slice(2)).then((exit) => {
  process.exitCode = exit;
});
