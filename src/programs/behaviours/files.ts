import { baseName, folderName } from "../../base/paths.ts";
import type { WrittenText } from "../../ir/effect.ts";
import { POLICY_FILE } from "../../ir/files.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { deletionPlaces, folderDeletion, folderDeletionEffects, gitDeletionEffects } from "../deletion.ts";
import {
  deleting,
  limitedTo,
  diskOverwriteEffects,
  mapArgument,
  pathEffects,
  rootDeletionEffects,
  textsOf,
  touchedPaths,
} from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

/** `find` lists a folder and then all that is in it. The folder stands for the rest, which is not judged again. */
function outermostPaths({ cwd }: ProgramCall, word: Argument): Argument {
  if (!word.matches) return word;
  const paths = new Set(touchedPaths(cwd, [word]));
  const isCovered = (path: string): boolean =>
    path !== "" && (paths.has(folderName(path)) || isCovered(folderName(path)));
  const texts = textsOf(word).filter((text) => !touchedPaths(cwd, [{ text }]).some(isCovered));
  return { ...word, matches: () => texts };
}

/** What goes to the trash can be brought back, so it carries no `folder.delete`. */
export function trash(call: ProgramCall): ProgramStep[] {
  const words = call.operands.map((word) => outermostPaths(call, word));
  return [...rootDeletionEffects(call, call.operands), ...deleting(pathEffects("write", call.cwd, words, true))];
}

export function removeAll(call: ProgramCall): ProgramStep[] {
  return [...folderDeletionEffects(call, call.operands), ...trash(call)];
}

/** Even without `-r`, `rm photos/*` and `find photos | xargs rm` empty a folder. */
function emptyingEffects(call: ProgramCall): ProgramStep[] {
  const many = call.operands.filter(({ text, matches }) => matches && (text === UNKNOWN || baseName(text) === "*"));
  if (many.length === 0) return [];
  const places = deletionPlaces(call, many);
  // A list from `find .` starts with the project's folder, which `rm` passes over.
  const isGlob = many.some(({ text }) => text !== UNKNOWN);
  return (["outside", "project"] as const)
    .filter((place) => places.has(place) && (isGlob || place === "outside"))
    .map(folderDeletion);
}

/** Without `-r` or `-d`, the folders that a glob finds are passed over. A link to one is deleted. */
export function remove(call: ProgramCall): ProgramStep[] {
  if (call.has("-r")) return removeAll(call);
  const { cwd, system } = call;
  const isFolder = (path: string): boolean => system.namesIn(path) !== undefined && system.resolveLinks(path) === path;
  const deleted = call.operands.flatMap((word) => {
    const writes = pathEffects("write", cwd, [word]);
    return deleting(word.matches && !call.has("-d") ? writes.filter(({ path }) => !isFolder(path)) : writes);
  });
  return [...emptyingEffects(call), ...gitDeletionEffects(call, call.operands), ...deleted];
}

export function unlink(call: ProgramCall): ProgramStep[] {
  return [...gitDeletionEffects(call, call.operands), ...deleting(pathEffects("write", call.cwd, call.operands))];
}

/** `cmd` writes its switches as `/s`. */
export function removeOnWindows(call: ProgramCall): ProgramStep[] {
  const operands = call.operands.filter(({ text }) => !/^\/[a-z]$/i.test(text));
  const isDeep = call.argv.some(({ text }) => /^(?:\/s|-r|-recurse)$/i.test(text));
  return isDeep ? removeAll({ ...call, operands }) : unlink({ ...call, operands });
}

/** `chmod` and `chown`: the first operand is the mode or the owner, unless that was given as a flag. */
export function changeMode(call: ProgramCall): ProgramStep[] {
  const files = call.operands.slice(call.has("--reference", "-r", "-w", "-x") ? 0 : 1);
  const writes = limitedTo("metadata", pathEffects("write", call.cwd, files));
  return [...(call.has("-R") ? rootDeletionEffects(call, files) : []), ...writes];
}

export function touch({ cwd, operands }: ProgramCall): ProgramStep[] {
  return limitedTo("metadata", pathEffects("write", cwd, operands));
}

export function overwrite(call: ProgramCall): ProgramStep[] {
  return diskOverwriteEffects(call.cwd, call.operands);
}

export function tee(call: ProgramCall): ProgramStep[] {
  const content = (): WrittenText => ({ text: call.input?.text ?? UNKNOWN, appends: call.has("--append") });
  const writes = pathEffects("write", call.cwd, call.operands);
  const sources = call.input?.files?.() ?? [];
  call.spend(writes.length * sources.length);
  return [
    ...writes.map((effect) => ({ ...effect, content })),
    ...writes.flatMap(({ path: to }) => sources.map((from): ProgramStep => ({ kind: "copy", copy: { from, to } }))),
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

/** Formatting changes no rule, so a POLICY.md that only a glob names is not written, as with `prettier --write .`. */
export function prettier(call: ProgramCall): ProgramStep[] {
  if (!call.has("--write")) return call.needsReads ? pathEffects("read", call.cwd, call.operands) : [];
  return call.operands.flatMap((word) =>
    pathEffects("write", call.cwd, [word]).filter(({ path }) => !word.matches || baseName(path) !== POLICY_FILE),
  );
}
