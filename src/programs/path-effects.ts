// Resolves the words of a command to paths, and builds path effects from them.

import { once } from "../base/collections.ts";
import { baseName, folderName, pathWithin, resolvePath } from "../base/paths.ts";
import { listedWords } from "../base/text.ts";
import {
  type CapabilityEffect,
  type FileSelection,
  type LimitedAccess,
  type PathEffect,
  UNKNOWN_PART,
} from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { Access } from "../ir/rule.ts";
import type { System } from "../ir/system.ts";
import type { Argument, ProgramStep, Folder, ProcessContext } from "./program.ts";

/** Device files that are streams, to which no path rule applies. */
const STREAM = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/[^/]+)$/;
const BLOCK_DEVICE =
  /^\/dev\/(?:(?:[shv]|xv)d[a-z]|nvme\d|mmcblk\d|r?disk[\d/]|md[\d/]|dm-\d|loop\d|nbd\d|a?da\d|mapper\/|root$)/;
const SYSTEM_FOLDERS = `/bin /boot /dev /etc /home /lib /lib32 /lib64 /mnt /opt /proc /root /run /sbin /srv /sys /usr
  /usr/bin /usr/lib /usr/sbin /var /applications /library /private /system /users /volumes`;
const WINDOWS_FOLDER = /^\/[a-z]:(?:\/(?:windows|users|program files))?$/i;

/** A longer working folder, which macOS cannot have, is treated as unknown to bound the cost of paths. */
const MAX_FOLDER_LENGTH = 1024;

// `\u2026` is `UNKNOWN_PART`. Unescaped, it would make the hook's bundle text of two bytes a character, which loads slower.
const ABOVE_UNKNOWN = /\u2026(?:\/\.\.(?=\/|$))+/g;
const WHOLLY_UNKNOWN = /^\/\u2026[\u2026/*]*$/;

/** Tested first, so that most calls never compile `STREAM` or `BLOCK_DEVICE`. */
function isDevice(path: string): boolean {
  return path.startsWith("/dev/");
}

export function isKnown(text: string): boolean {
  return !text.includes(UNKNOWN);
}

/** Resolves `text` to an absolute path. Undefined if the text, or the folder that it is relative to, is unknown. */
export function pathIn(cwd: Folder, text: string): string | undefined {
  if (text === "" || !isKnown(text)) return undefined;
  return cwd.known || /^(?:[A-Za-z]:)?[\\/]/.test(text) ? resolvePath(cwd.path, text) : undefined;
}

export function textsOf(argument: Argument): readonly string[] {
  return argument.matches?.() ?? [argument.text];
}

/** Applies `change` to the word's text, or to each of its `matches`. */
export function mapArgument({ text, matches }: Argument, change: (text: string) => string): Argument {
  return matches ? { text: UNKNOWN, matches: once(() => matches().map(change)) } : { text: change(text) };
}

/** The path with `UNKNOWN_PART` for each part that is not known, its start included. */
function partialPath(cwd: Folder, text: string): string {
  const from = text.startsWith(UNKNOWN) ? "/" : cwd.known ? cwd.path : (cwd.partial ?? `/${UNKNOWN_PART}`);
  const marked = text.split(UNKNOWN).join(UNKNOWN_PART);
  // The parent of an unknown folder is unknown too.
  return resolvePath(
    "/",
    `${/^(?:[A-Za-z]:)?[\\/]/.test(text) ? "" : `${from}/`}${marked}`.replace(ABOVE_UNKNOWN, UNKNOWN_PART),
  );
}

export function changeFolder(cwd: Folder, target: Argument): Folder {
  if (target.text === "") return cwd;
  const [text = UNKNOWN, another] = textsOf(target);
  const path = another === undefined ? pathIn(cwd, text) : undefined;
  if (path !== undefined && path.length <= MAX_FOLDER_LENGTH) return { path, known: true };
  const partial = partialPath(cwd, another === undefined ? text : UNKNOWN);
  return { path: cwd.path, known: false, partial: partial.length <= MAX_FOLDER_LENGTH ? partial : undefined };
}

/** The absolute paths that are known among these words, with globs expanded. */
export function pathsOf(cwd: Folder, words: readonly Argument[]): string[] {
  return words
    .flatMap(textsOf)
    .flatMap((text) => (text === "-" ? [] : (pathIn(cwd, text) ?? [])))
    .filter((path) => !(isDevice(path) && STREAM.test(path)));
}

/** Like `pathsOf`, with partly known paths too: `src/$name` is some path in `src`, and `$dir/.env` is some `.env`. */
export function touchedPaths(cwd: Folder, words: readonly Argument[]): string[] {
  return words.flatMap(textsOf).flatMap((text) => {
    if (text === "" || text === "-" || pathIn(cwd, text) !== undefined) return pathsOf(cwd, [{ text }]);
    const path = partialPath(cwd, text);
    return WHOLLY_UNKNOWN.test(path) || text.replaceAll(UNKNOWN, "") === "" || STREAM.test(path) ? [] : path;
  });
}

export function pathEffects(access: Access, cwd: Folder, words: readonly Argument[], recursive = false): PathEffect[] {
  return touchedPaths(cwd, words).map((path) => ({ kind: "path", access, path, recursive }));
}

/** A path that a command is given, and the word for it once globs are expanded. */
export interface PathOperand {
  readonly text: string;
  readonly path: string;
}

/** Like `pathEffects`, for a command that touches only some of the files in a folder or in a glob's matches. */
export function selectedPathEffects(
  access: Access,
  cwd: Folder,
  words: readonly Argument[],
  select: (operand: PathOperand) => FileSelection,
  recursive = true,
): PathEffect[] {
  return words.flatMap((word) =>
    textsOf(word).flatMap((text) =>
      pathEffects(access, cwd, [{ text }], recursive).map((effect) => ({
        ...effect,
        selection: { isUnnamed: word.matches !== undefined, ...select({ text, path: effect.path }) },
      })),
    ),
  );
}

/** The top folder of the repository that holds a folder. */
export function repositoryOf(system: System, start: string): string | undefined {
  for (let folder = start; folder !== ""; folder = folderName(folder)) {
    if (system.namesIn(folder)?.includes(".git")) return folder;
  }
  return undefined;
}

export function capability(name: string, input: Readonly<Record<string, unknown>> = {}): CapabilityEffect {
  return { kind: "capability", name, input };
}

export function namesBlockDevice(cwd: Folder, words: readonly Argument[]): boolean {
  return pathsOf(cwd, words).some((path) => isDevice(path) && BLOCK_DEVICE.test(path));
}

export function diskOverwriteEffects(cwd: Folder, words: readonly Argument[]): CapabilityEffect[] {
  return namesBlockDevice(cwd, words) ? [capability("system.overwrite_disk")] : [];
}

/** Returns `system.delete_root` if one of the words names the root, the home folder or a system folder. */
export function rootDeletionEffects({ cwd, system }: ProcessContext, words: readonly Argument[]): ProgramStep[] {
  // To empty a folder is as bad as to delete it.
  const emptied = words.map(({ text }) => ({ text: text.replace(/(^|[\\/])\.?\*{1,2}\/?$/, "$1.") }));
  const systemFolders = new Set(listedWords(SYSTEM_FOLDERS));
  const isVital = (path: string): boolean =>
    systemFolders.has(path.toLowerCase()) || WINDOWS_FOLDER.test(path) || pathWithin(path, system.home) !== undefined;
  return pathsOf(cwd, [...emptied, ...words]).some(isVital) ? [capability("system.delete_root")] : [];
}

/** Marks the writes among these steps as deletions. */
export function deleting(steps: readonly ProgramStep[]): ProgramStep[] {
  return steps.map((step) => (step.kind === "path" && step.access === "write" ? { ...step, deletes: true } : step));
}

/** Marks the path effects among these steps as limited. */
export function limitedTo(only: LimitedAccess, steps: readonly ProgramStep[]): ProgramStep[] {
  return steps.map((step) => (step.kind === "path" ? { ...step, only } : step));
}

/** Whether the path's folder is on the disk, and has no entry of that name in any letter case. */
export function isNewFile(system: System, path: string): boolean {
  const name = baseName(path).toLowerCase();
  const names = path.includes(UNKNOWN_PART) ? undefined : system.namesIn(folderName(path) || "/");
  return names?.every((each) => each.toLowerCase() !== name) ?? false;
}

/** Marks these writes as bringing back what `HEAD` has, so that they create, modify and delete nothing. */
export function reverting(effects: readonly PathEffect[]): PathEffect[] {
  return effects.map((effect) => ({ ...effect, change: "none" }));
}
