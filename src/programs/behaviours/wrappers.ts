// Programs that run another, where their usage alone cannot say which.

import { pathEffects } from "../path-effects.ts";
import type { ProgramCall, ProgramStep } from "../program.ts";
import { stdinScriptSteps } from "./shells.ts";

/** With no command, `sudo -s` and `su` start a shell, which reads the input. */
export function sudo(call: ProgramCall): ProgramStep[] {
  if (call.has("--edit")) return pathEffects("write", call.cwd, call.operands);
  if (call.operands.length === 0) return call.has("-s", "-i") ? stdinScriptSteps(call) : [];
  return call.has("--list") ? [] : [{ kind: "command", argv: call.operands }];
}

export function su(call: ProgramCall): ProgramStep[] {
  return call.has("-c") ? [] : stdinScriptSteps(call);
}

export function env(call: ProgramCall): ProgramStep[] {
  const argv = call.operands.slice(call.operands[0]?.text === "-" ? 1 : 0);
  const split = call.valuesOf("-S");
  return split.length > 0 ? [{ kind: "script", words: [...split, ...argv] }] : [{ kind: "command", argv }];
}

/** The behaviour of a wrapper whose command follows `--`, as in `mise exec node@20 -- npm test`. */
export function runAfterDashes({ argv }: ProgramCall): ProgramStep[] {
  const dashes = argv.findIndex(({ text }) => text === "--");
  return dashes < 0 ? [] : [{ kind: "command", argv: argv.slice(dashes + 1) }];
}

/** Each operand is a script of its own. */
export function runEach({ operands }: ProgramCall): ProgramStep[] {
  return operands.map((word) => ({ kind: "script", words: [word], detached: true }));
}

/** A terminal multiplexer takes one word as a script, and several as a command. */
export function runInWindow({ operands }: ProgramCall): ProgramStep[] {
  if (operands.length === 1) return [{ kind: "script", words: operands, detached: true }];
  return [{ kind: "command", argv: operands, detached: true }];
}

/** `nvm exec 20 npm test`, where the version may be left out. */
export function runUnderVersion({ operands }: ProgramCall): ProgramStep[] {
  const hasVersion = /^(?:v?\d|lts\/|(?:node|default|stable|system)$)/.test(operands[0]?.text ?? "");
  return [{ kind: "command", argv: operands.slice(Number(hasVersion)) }];
}

/** `rtk` runs a command and shortens its output. `rtk read` prints a file. */
export function rtk({ operands }: ProgramCall): ProgramStep[] {
  const [first, ...rest] = operands;
  if (!first) return [];
  if (first.text === "read") return [{ kind: "command", argv: [{ text: "cat" }, ...rest] }];
  const isMode = ["proxy", "err", "test", "summary"].includes(first.text);
  return [{ kind: "command", argv: isMode ? rest : operands }];
}
