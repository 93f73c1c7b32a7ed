import { baseName, resolvePath } from "../../base/paths.ts";
import { patchEffects } from "../patch.ts";
import { deletingRoot, isKnown, movedTo, overwritingDisk, pathsOf, textsOf, touching } from "../places.ts";
import type { Argument, Call, Deed } from "../program.ts";

export function remove(call: Call): Deed[] {
  const recursive = call.has("-r");
  return [
    ...(recursive ? deletingRoot(call, call.operands) : []),
    ...touching("write", call.cwd, call.operands, recursive),
  ];
}

/** `chmod` and `chown`: the first operand is the mode or the owner, unless that was given as a flag. */
export function changeMode(call: Call): Deed[] {
  const files = call.operands.slice(call.has("--reference", "-r", "-w", "-x") ? 0 : 1);
  return [...(call.has("-R") ? deletingRoot(call, files) : []), ...touching("write", call.cwd, files)];
}

export function overwrite(call: Call): Deed[] {
  return overwritingDisk(call.cwd, call.operands);
}

export function dd({ operands, cwd }: Call): Deed[] {
  const valuesOf = (key: string): Argument[] =>
    operands.filter(({ text }) => text.startsWith(key)).map(({ text }) => ({ text: text.slice(key.length) }));
  const outputs = valuesOf("of=");
  return [
    ...touching("read", cwd, valuesOf("if=")),
    ...touching("write", cwd, outputs),
    ...overwritingDisk(cwd, outputs),
  ];
}

interface Transfer {
  readonly sources: readonly Argument[];
  readonly destination: Argument | undefined;
  /** The destination is a folder, whatever the disk says. */
  readonly intoFolder: boolean;
}

function transferOf(call: Call): Transfer {
  const [folder] = call.valuesOf("--target-directory");
  if (folder) return { sources: call.operands, destination: folder, intoFolder: true };
  const sources = call.operands.slice(0, -1);
  return {
    sources,
    destination: sources.length > 0 ? call.operands.at(-1) : undefined,
    intoFolder: sources.length > 1,
  };
}

/** The writes at the far end of a copy, a move or a link. With `deep`, a folder brings along what it holds. */
function arrivals(call: Call, { sources, destination, intoFolder }: Transfer, deep: boolean): Deed[] {
  const { cwd, world } = call;
  const target = destination && pathsOf(cwd, [destination]).at(-1);
  if (!destination || target === undefined) return [];
  const isFolder =
    !call.has("--no-target-directory") &&
    (intoFolder || /(?:^|\/)\.{0,2}$/.test(destination.text) || world.namesIn(target) !== undefined);
  return sources.flatMap(textsOf).flatMap((text) => {
    const name = baseName(text.replace(/\/$/, ""));
    const arrival = isFolder && isKnown(name) && name !== ".." ? resolvePath(target, `./${name}`) : target;
    const carried = (deep ? pathsOf(cwd, [{ text }]) : []).flatMap((source) =>
      world.pathsBelow(source).map((path) => resolvePath(arrival, `./${path.slice(source.length)}`)),
    );
    return [arrival, ...carried].map((path): Deed => ({ kind: "path", access: "write", path, recursive: false }));
  });
}

export function copy(call: Call): Deed[] {
  if (call.has("--directory")) return touching("write", call.cwd, call.operands);
  const transfer = transferOf(call);
  return [
    ...touching("read", call.cwd, transfer.sources),
    ...arrivals(call, transfer, call.has("--recursive", "--archive")),
    ...overwritingDisk(call.cwd, transfer.destination ? [transfer.destination] : []),
  ];
}

export function move(call: Call): Deed[] {
  const transfer = transferOf(call);
  return [
    ...touching("read", call.cwd, transfer.sources),
    ...touching("write", call.cwd, transfer.sources, true),
    ...arrivals(call, transfer, true),
  ];
}

export function link(call: Call): Deed[] {
  const inThisFolder = { sources: call.operands, destination: { text: "." }, intoFolder: true };
  const transfer = transferOf(call);
  return arrivals(call, transfer.destination ? transfer : inThisFolder, false);
}

/** `rsync` and `scp`, for which `host:path` is on another machine. */
export function synchronise(call: Call): Deed[] {
  const { sources, destination, intoFolder } = transferOf(call);
  const isLocal = ({ text }: Argument): boolean => !/^[^/:]{2,}:/.test(text);
  const reads = touching("read", call.cwd, sources.filter(isLocal));
  if (call.has("--dry-run")) return [];
  if (!destination || !isLocal(destination)) return reads;

  // A source that ends in a slash stands for what it holds.
  const named = sources.map((source) =>
    source.text.endsWith("/") || !isLocal(source)
      ? { text: source.text.replace(":", ":/").replace(/\/$/, "/.") }
      : source,
  );
  const transfer = { sources: named, destination, intoFolder };
  const isFiltered = call.has("--exclude", "--exclude-from", "--filter", "--files-from");
  const deletes = call.has("--delete") && !isFiltered;
  return [
    ...reads,
    ...arrivals(call, transfer, call.has("--recursive", "--archive") && !isFiltered && !deletes).map((deed) =>
      deletes ? { ...deed, recursive: true } : deed,
    ),
    ...(call.has("--remove-source-files") ? touching("write", call.cwd, sources.filter(isLocal), true) : []),
  ];
}

/** What an archive holds is not seen: extracting writes the folder, and the members that are named. */
export function tar(call: Call): Deed[] {
  const archives = call.valuesOf("-f");
  const folders = call.valuesOf("-C");
  const inside = folders.reduce(movedTo, call.cwd);
  if (call.has("-c", "-r", "-u")) {
    const members = touching(
      call.has("--remove-files") ? "write" : "read",
      inside,
      call.operands,
      call.has("--remove-files"),
    );
    return [...members, ...touching("write", call.cwd, archives)];
  }
  const written = call.has("-x") && !call.has("-O") ? [{ text: "." }, ...call.operands] : [];
  return [...touching("read", call.cwd, archives), ...touching("write", inside, written)];
}

/** Codex's own tool, which it also accepts as a command. */
export function applyPatch({ operands, input, cwd }: Call): Deed[] {
  const patch = operands[0] ?? input;
  if (!patch) return [];
  const writes = patchEffects(patch.text, cwd.path);
  const isHidden = writes.length === 0 && !isKnown(patch.text);
  return isHidden ? [{ kind: "unresolved", cause: "the patch is known only when it runs" }] : writes;
}

/** `patch` and `git apply`, where the diff is written into the script. */
export function applyDiff(call: Call): Deed[] {
  if (!call.input || call.has("--check", "--stat", "--dry-run")) return [];
  const headers = call.input.text.matchAll(/^--- (?:a\/)?([^\t\n]+).*\n\+\+\+ (?:b\/)?([^\t\n]+)/gm);
  const files = [...headers].flatMap(([, before = "", after = ""]) => (before === after ? [after] : [before, after]));
  return touching(
    "write",
    call.cwd,
    files.map((text) => ({ text })),
  );
}
