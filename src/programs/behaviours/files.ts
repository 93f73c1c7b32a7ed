import type { WrittenText } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { rootDeletionEffects, mapArgument, diskOverwriteEffects, pathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

export function removeAll(call: ProgramCall): ProgramStep[] {
  return [...rootDeletionEffects(call, call.operands), ...pathEffects("write", call.cwd, call.operands, true)];
}

/** Without `-r` or `-d`, the folders that a glob finds are passed over. A link to one is deleted. */
export function remove(call: ProgramCall): ProgramStep[] {
  if (call.has("-r")) return removeAll(call);
  const { cwd, system } = call;
  const isFolder = (path: string): boolean => system.namesIn(path) !== undefined && system.resolveLinks(path) === path;
  return call.operands.flatMap((word) => {
    const writes = pathEffects("write", cwd, [word]);
    return word.matches && !call.has("-d") ? writes.filter(({ path }) => !isFolder(path)) : writes;
  });
}

/** `cmd` writes its switches as `/s`. */
export function removeOnWindows(call: ProgramCall): ProgramStep[] {
  const operands = call.operands.filter(({ text }) => !/^\/[a-z]$/i.test(text));
  const isDeep = call.argv.some(({ text }) => /^(?:\/s|-r|-recurse)$/i.test(text));
  return isDeep ? removeAll({ ...call, operands }) : pathEffects("write", call.cwd, operands);
}

/** `chmod` and `chown`: the first operand is the mode or the owner, unless that was given as a flag. */
export function changeMode(call: ProgramCall): ProgramStep[] {
  const files = call.operands.slice(call.has("--reference", "-r", "-w", "-x") ? 0 : 1);
  return [...(call.has("-R") ? rootDeletionEffects(call, files) : []), ...pathEffects("write", call.cwd, files)];
}

export function overwrite(call: ProgramCall): ProgramStep[] {
  return diskOverwriteEffects(call.cwd, call.operands);
}

export function tee(call: ProgramCall): ProgramStep[] {
  const content = (): WrittenText => ({ text: call.input?.text ?? UNKNOWN, appends: call.has("--append") });
  return [
    ...pathEffects("write", call.cwd, call.operands).map((effect) => ({ ...effect, content })),
    ...overwrite(call),
  ];
}

export function dd({ operands, cwd }: ProgramCall): ProgramStep[] {
  const valuesOf = (key: string): Argument[] =>
    operands
      .filter(({ text }) => text.startsWith(key))
      .map((word) => mapArgument(word, (text) => text.slice(key.length)));
  const outputs = valuesOf("of=");
  return [
    ...pathEffects("read", cwd, valuesOf("if=")),
    ...pathEffects("write", cwd, outputs),
    ...diskOverwriteEffects(cwd, outputs),
  ];
}
