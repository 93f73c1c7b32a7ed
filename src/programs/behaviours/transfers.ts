// Programs that copy, move or link files.

import { baseName, resolvePath } from "../../base/paths.ts";
import type { FileSelection, PathEffect } from "../../ir/effect.ts";
import { adviceToAdd } from "../exclusions.ts";
import {
  deletingRoot,
  isKnown,
  overwritingDisk,
  pathsOf,
  reaching,
  textsOf,
  touchedPaths,
  touching,
} from "../places.ts";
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

interface Arrival {
  readonly source: string;
  readonly path: string;
}

/** Where each source ends up. */
export function arrivalsOf(call: ProgramCall, { sources, destination, intoFolder }: Transfer): Arrival[] {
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

export function writing(arrivals: readonly Arrival[]): PathEffect[] {
  return arrivals.map(({ path }) => ({ kind: "path", access: "write", path, recursive: false }));
}

/** A folder brings along the files that it holds. */
export function carrying(
  { cwd }: ProgramCall,
  arrivals: readonly Arrival[],
  select: (source: string, text: string) => FileSelection = () => ({}),
): PathEffect[] {
  return arrivals.map(({ source: text, path }) => {
    const [source] = pathsOf(cwd, [{ text }]);
    const selection = source === undefined ? undefined : { ...select(source, text), source };
    return { kind: "path", access: "write", path, recursive: source !== undefined, selection };
  });
}

export function copyAdvice(files: readonly string[]): string {
  return adviceToAdd("--exclude=", " to `rsync -a`, and copy with that")(files);
}

export function copying({ cwd }: ProgramCall, arrivals: readonly Arrival[], moves = false): ProgramStep[] {
  return arrivals.flatMap(({ source, path: to }) =>
    pathsOf(cwd, [{ text: source }]).map((from): ProgramStep => ({ kind: "copy", copy: { from, to, moves } })),
  );
}

export function copy(call: ProgramCall): ProgramStep[] {
  if (call.has("--directory")) return touching("write", call.cwd, call.operands);
  const transfer = transferOf(call);
  const [arrivals, isDeep] = [arrivalsOf(call, transfer), call.has("--recursive", "--archive")];
  return [
    ...(isDeep
      ? reaching("read", call.cwd, transfer.sources, () => ({ advice: copyAdvice }))
      : touching("read", call.cwd, transfer.sources)),
    ...copying(call, arrivals),
    ...(isDeep ? carrying(call, arrivals) : writing(arrivals)),
    ...overwritingDisk(call.cwd, [transfer.destination]),
  ];
}

export function move(call: ProgramCall): ProgramStep[] {
  const transfer = transferOf(call);
  const wholeFolders = transfer.sources.filter(({ text, matches }) => !matches || text === "/*");
  const arrivals = arrivalsOf(call, transfer);
  const destinations = new Map(arrivals.map(({ source, path }) => [source, path]));
  const leaving = (access: "read" | "write"): PathEffect[] =>
    reaching(access, call.cwd, transfer.sources, ({ text }) => ({
      counterpart: destinations.get(text),
      isUnnamed: false,
    }));
  return [
    ...deletingRoot(call, wholeFolders),
    ...leaving("read"),
    ...leaving("write"),
    ...copying(call, arrivals, true),
    ...carrying(call, arrivals, (counterpart) => ({ counterpart })),
  ];
}

export function link(call: ProgramCall): ProgramStep[] {
  return writing(arrivalsOf(call, transferOf(call, ".")));
}
