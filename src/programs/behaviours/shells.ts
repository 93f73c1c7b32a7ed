// Shells, and the builtins that run text as a script.

import { baseName } from "../../base/paths.ts";
import { isKnown, limitedTo, textsOf, pathEffects } from "../path-effects.ts";
import { which } from "./output.ts";
import type { Argument, ProgramCall, ProgramStep, ScriptStep } from "../program.ts";

export const UNKNOWN_SCRIPT: ProgramStep = { kind: "unresolved", cause: "the script is known only when it runs" };

export function isStandardInput({ text }: Argument): boolean {
  return text === "-" || text === "/dev/stdin" || text === "/dev/fd/0";
}

/** A host can send input to such a shell later, without calling the hook. */
const INTERACTIVE_SHELL: ProgramStep = {
  kind: "unresolved",
  cause: "a shell with no script runs whatever is typed into it later",
};

function fileSteps(files: readonly string[], { parameters, options, inline }: Partial<ScriptStep>): ProgramStep[] {
  return files.map((text) => ({ kind: "file", file: { text }, parameters, options, inline }));
}

export function stdinScriptSteps({ input }: ProgramCall, more: Partial<ScriptStep> = {}): ProgramStep[] {
  if (!input) return [INTERACTIVE_SHELL];
  return [{ ...more, kind: "script", words: [input], consumesInput: true }, ...fileSteps(input.files?.() ?? [], more)];
}

export function fish(call: ProgramCall): ProgramStep[] {
  return call.has("-c", "-v", "--version", "--help") || call.operands.length > 0 ? [] : stdinScriptSteps(call);
}

/** A script file has to have a known name. */
function scriptFileSteps(call: ProgramCall, file: Argument, more: Partial<ScriptStep>): ProgramStep[] {
  if (isStandardInput(file)) return stdinScriptSteps(call, more);
  if (file.content) return [{ ...more, kind: "script", words: [file.content] }];
  if (!textsOf(file).every((text) => isKnown(baseName(text)))) return [UNKNOWN_SCRIPT];
  // `bash ./x.sh` runs `./x.sh`. The file's name gets no span, since a rewrite could not put another program there.
  const running: ProgramStep[] =
    file.matches || more.inline
      ? []
      : [{ kind: "command", argv: [{ text: file.text, isOpened: true }, ...call.operands.slice(1)] }];
  return [...pathEffects("read", call.cwd, [file]), ...running, ...fileSteps(textsOf(file), more)];
}

export function shell(call: ProgramCall): ProgramStep[] {
  const { argv, operands } = call;
  const [first, ...rest] = operands;
  const options = argv.slice(0, argv.length - operands.length);
  if (call.has("--version", "--help", "-n")) return [];
  if (!first) return call.has("-c") ? [] : stdinScriptSteps(call, { options, parameters: [] });
  if (call.has("-c")) return [{ kind: "script", words: [first], options, name: rest[0], parameters: rest.slice(1) }];
  if (call.has("-s")) return stdinScriptSteps(call, { options, parameters: operands });
  return scriptFileSteps(call, first, { options, parameters: rest });
}

export function source(call: ProgramCall): ProgramStep[] {
  const [file, ...parameters] = call.operands;
  if (!file) return [];
  const options = { inline: true, parameters: parameters.length > 0 ? parameters : undefined };
  return limitedTo("load", scriptFileSteps(call, file, options));
}

export function evaluate({ operands }: ProgramCall): ProgramStep[] {
  return [{ kind: "script", words: operands, inline: true }];
}

export function trap({ operands: [action, signal] }: ProgramCall): ProgramStep[] {
  return action && signal && action.text !== "-" ? [{ kind: "script", words: [action], detached: true }] : [];
}

/** `command` and `builtin`. With `-v` they only say what a name is. */
export function runInShell(call: ProgramCall): ProgramStep[] {
  if (call.has("-v")) return which(call);
  return call.has("-V") ? [] : [{ kind: "command", argv: call.operands, inline: true }];
}
