// Programs that copy, move or link files.

import { baseName, resolvePath } from "../../base/paths.ts";
import type { FileSelection, PathEffect } from "../../ir/effect.ts";
import { gitDeletionEffects } from "../deletion.ts";
import { adviceToAdd } from "../exclusions.ts";
import {
  deleting,
  rootDeletionEffects,
  isKnown,
  isNewFile,
  diskOverwriteEffects,
  pathsOf,
  selectedPathEffects,
  textsOf,
  touchedPaths,
  pathEffects,
} from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

interface Transfer {
  readonly sources: readonly Argument[];
  readonly destination: Argument;
  /** The destination is a folder, whatever the disk says. */
  readonly intoFolder: boolean;
}

/** A lone operand has no destination, except to `ln`, which then links in the current folder. */
export function transferOf(call: ProgramCall, fallback = ""): Transfer {
  const { operands } = call;
  const [folder] = call.valuesOf("--target-directory");
  const last = operands.at(-1);
  if (folder || !last || operands.length === 1) {
    return { sources: operands, destination: folder ?? { text: fallback }, intoFolder: true };
  }
  return { sources: operands.slice(0, -1), destination: last, intoFolder: operands.length > 2 };
}

interface TransferTarget {
  readonly source: string;
  readonly path: string;
}

/** The path to which each source is copied, moved or linked. */
export function targetsOf(call: ProgramCall, { sources, destination, intoFolder }: Transfer): TransferTarget[] {
  const texts = sources.flatMap(textsOf);
  const mayBeFolder = !call.has("--no-target-directory");
  const keepsFolders = call.has("--parents");
  const looksLikeFolder = intoFolder || /(?:^|\/)\.{0,2}$/.test(destination.text);
  // A glob's last match is the destination. In a loop, each path that the word stands for is one in turn.
  const targets = touchedPaths(call.cwd, [destination]).slice(isKnown(destination.text) ? -1 : 0);
  return targets.flatMap((target, turn) => {
    const isFolder = mayBeFolder && (looksLikeFolder || call.system.namesIn(target) !== undefined);
    const arriving = targets.length === texts.length ? texts.slice(turn, turn + 1) : texts;
    call.spend(arriving.length * target.length);
    return arriving.map((source) => {
      const name = keepsFolders ? source : baseName(source.replace(/\/$/, ""));
      return { source, path: isFolder && isKnown(name) && name !== ".." ? resolvePath(target, `./${name}`) : target };
    });
  });
}

export function targetWrites(transferTargets: readonly TransferTarget[]): PathEffect[] {
  return transferTargets.map(({ path }) => ({ kind: "path", access: "write", path, recursive: false }));
}

/** The writes of a recursive copy: each target receives the files below its source. */
export function recursiveTargetWrites(
  { cwd }: ProgramCall,
  transferTargets: readonly TransferTarget[],
  select: (source: string, text: string) => FileSelection = () => ({}),
): PathEffect[] {
  return transferTargets.map(({ source: text, path }) => {
    const [source] = pathsOf(cwd, [{ text }]);
    const selection = source === undefined ? undefined : { ...select(source, text), source };
    return { kind: "path", access: "write", path, recursive: source !== undefined, selection };
  });
}

export function copyAdvice(files: readonly string[]): string {
  return adviceToAdd("--exclude=", " to `rsync -a`, and copy with that")(files);
}

export function copySteps(
  { cwd }: ProgramCall,
  transferTargets: readonly TransferTarget[],
  moves = false,
): ProgramStep[] {
  return transferTargets.flatMap(({ source, path: to }) =>
    pathsOf(cwd, [{ text: source }]).map((from): ProgramStep => ({ kind: "copy", copy: { from, to, moves } })),
  );
}

/** A copy loses nothing with `-n`, or where there is no file yet. */
function copyWrites(call: ProgramCall, transferTargets: readonly TransferTarget[]): PathEffect[] {
  // Each test lists a folder, so a copy of many files is not tested.
  const isAdded = (path: string): boolean =>
    call.has("--no-clobber") || (transferTargets.length === 1 && isNewFile(call.system, path));
  return targetWrites(transferTargets).map((write) => (isAdded(write.path) ? { ...write, only: "add" } : write));
}

export function copy(call: ProgramCall): ProgramStep[] {
  if (call.has("--directory")) return pathEffects("write", call.cwd, call.operands);
  const transfer = transferOf(call);
  const [transferTargets, isDeep] = [targetsOf(call, transfer), call.has("--recursive", "--archive")];
  return [
    ...(isDeep
      ? selectedPathEffects("read", call.cwd, transfer.sources, () => ({ advice: copyAdvice }))
      : pathEffects("read", call.cwd, transfer.sources)),
    ...copySteps(call, transferTargets),
    ...(isDeep ? recursiveTargetWrites(call, transferTargets) : copyWrites(call, transferTargets)),
    ...diskOverwriteEffects(call.cwd, [transfer.destination]),
  ];
}

export function move(call: ProgramCall): ProgramStep[] {
  const transfer = transferOf(call);
  const wholeFolders = transfer.sources.filter(({ text, matches }) => !matches || text === "/*");
  const transferTargets = targetsOf(call, transfer);
  const destinations = new Map(transferTargets.map(({ source, path }) => [source, path]));
  const sourceEffects = (access: "read" | "write"): PathEffect[] =>
    selectedPathEffects(access, call.cwd, transfer.sources, ({ text }) => ({
      counterpart: destinations.get(text),
      isUnnamed: false,
    }));
  return [
    ...rootDeletionEffects(call, wholeFolders),
    ...gitDeletionEffects(call, transfer.sources),
    ...sourceEffects("read"),
    ...deleting(sourceEffects("write")),
    ...copySteps(call, transferTargets, true),
    ...recursiveTargetWrites(call, transferTargets, (counterpart) => ({ counterpart })),
  ];
}

/** To git a hard link is a copy. Of a symbolic link it stores only the target's name. */
export function link(call: ProgramCall): ProgramStep[] {
  const transferTargets = targetsOf(call, transferOf(call, "."));
  return [...targetWrites(transferTargets), ...(call.has("-s") ? [] : copySteps(call, transferTargets))];
}
