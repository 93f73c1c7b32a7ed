// Programs that copy, move or link files.

import { baseName, resolvePath } from "../../base/paths.ts";
import { deletingRoot, isKnown, overwritingDisk, pathsOf, textsOf, touchedPaths, touching } from "../places.ts";
import type { Argument, Call, Deed } from "../program.ts";

interface Transfer {
  readonly sources: readonly Argument[];
  readonly destination: Argument;
  /** The destination is a folder, whatever the disk says. */
  readonly intoFolder: boolean;
}

/** A lone operand has no destination, except to `ln`, which then links in the current folder. */
function transferOf(call: Call, fallback = ""): Transfer {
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
function arrivalsOf(call: Call, { sources, destination, intoFolder }: Transfer): Arrival[] {
  const texts = sources.flatMap(textsOf);
  const mayBeFolder = !call.has("--no-target-directory");
  const keepsFolders = call.has("--parents");
  const looksLikeFolder = intoFolder || /(?:^|\/)\.{0,2}$/.test(destination.text);
  // A glob's last match is the destination. In a loop, each path that the word stands for is one in turn.
  const targets = touchedPaths(call.cwd, [destination]).slice(isKnown(destination.text) ? -1 : 0);
  return targets.flatMap((target, turn) => {
    const isFolder = mayBeFolder && (looksLikeFolder || call.world.namesIn(target) !== undefined);
    const arriving = targets.length === texts.length ? texts.slice(turn, turn + 1) : texts;
    call.spend(arriving.length * target.length);
    return arriving.map((source) => {
      const name = keepsFolders ? source : baseName(source.replace(/\/$/, ""));
      return { source, path: isFolder && isKnown(name) && name !== ".." ? resolvePath(target, `./${name}`) : target };
    });
  });
}

/** With `deep`, a folder brings along what it holds. */
function writing({ cwd, world }: Call, arrivals: readonly Arrival[], deep: boolean): Deed[] {
  const carried = ({ source, path }: Arrival): string[] =>
    pathsOf(cwd, [{ text: source }]).flatMap((folder) =>
      world.pathsBelow(folder).map((below) => resolvePath(path, `./${below.slice(folder.length)}`)),
    );
  return arrivals
    .flatMap((arrival) => [arrival.path, ...(deep ? carried(arrival) : [])])
    .map((path) => ({ kind: "path", access: "write", path, recursive: false }));
}

function copying({ cwd }: Call, arrivals: readonly Arrival[], moves = false): Deed[] {
  return arrivals.flatMap(({ source, path: to }) =>
    pathsOf(cwd, [{ text: source }]).map((from): Deed => ({ kind: "copy", copy: { from, to, moves } })),
  );
}

export function copy(call: Call): Deed[] {
  if (call.has("--directory")) return touching("write", call.cwd, call.operands);
  const transfer = transferOf(call);
  const arrivals = arrivalsOf(call, transfer);
  return [
    ...touching("read", call.cwd, transfer.sources),
    ...copying(call, arrivals),
    ...writing(call, arrivals, call.has("--recursive", "--archive")),
    ...overwritingDisk(call.cwd, [transfer.destination]),
  ];
}

export function move(call: Call): Deed[] {
  const transfer = transferOf(call);
  const arrivals = arrivalsOf(call, transfer);
  const wholeFolders = transfer.sources.filter(({ text, matches }) => !matches || text === "/*");
  return [
    ...deletingRoot(call, wholeFolders),
    ...touching("read", call.cwd, transfer.sources),
    ...touching("write", call.cwd, transfer.sources, true),
    ...copying(call, arrivals, true),
    ...writing(call, arrivals, true),
  ];
}

export function link(call: Call): Deed[] {
  return writing(call, arrivalsOf(call, transferOf(call, ".")), false);
}

function isLocal({ text }: Argument): boolean {
  return !/^[^/:]{2,}:/.test(text);
}

/** A source of rsync as `cp` would name it: one that ends in a slash stands for what it holds. */
function asForCopy(source: Argument): Argument {
  if (isLocal(source) && !source.text.endsWith("/")) return source;
  return { text: source.text.replace(":", ":/").replace(/\/$/, "/.") };
}

/** `rsync`, `scp` and their kin, for which `host:path` is on another machine. Under a filter, no folder is entered. */
export function synchronise(call: Call): Deed[] {
  if (call.has("--dry-run", "--dryrun")) return [];
  const transfer = transferOf(call);
  const local = transfer.sources.filter(isLocal);
  const leaving = [
    ...touching("read", call.cwd, local),
    ...touching("write", call.cwd, call.has("--remove-source-files") ? local : [], true),
  ];
  if (!isLocal(transfer.destination)) return leaving;

  const arrivals = arrivalsOf(call, { ...transfer, sources: transfer.sources.map(asForCopy) });
  const isWhole = !call.has("--exclude", "--exclude-from", "--filter", "--files-from");
  const emptied = isWhole && call.has("--delete") ? arrivals.map(({ path }) => ({ text: path })) : [];
  return [
    ...leaving,
    ...(isWhole && local.length === transfer.sources.length ? copying(call, arrivals) : []),
    ...writing(call, arrivals, isWhole && call.has("--recursive", "--archive")),
    ...touching("write", call.cwd, emptied, true),
    ...deletingRoot(call, emptied),
  ];
}
