// A file's name is bytes, which need not be UTF-8. A raw name has one character for each, so that none is lost.
// Every name in this folder is raw and relative to the top of the working tree, unless its comment says otherwise.
import fs from "node:fs";
import path from "node:path";
import { folderName, withFolders } from "../../base/paths.ts";
import { errorCode } from "../../io/files.ts";

/** The option that makes git calls take and return raw names. */
export const RAW = { encoding: "latin1" } as const;

/** Joins names for the standard input of a git command under `-z`. */
export function asInput(names: readonly string[]): string {
  return names.map((name) => `${name}\0`).join("");
}

/** An ASCII name stays a string, which is faster than a buffer when thousands of folders are looked up. */
export function onDisk(top: string, name: string): string | Buffer {
  if (!/[\x80-\xff]/.test(name)) return top + path.sep + name;
  return Buffer.concat([Buffer.from(top + path.sep), Buffer.from(name, RAW.encoding)]);
}

export function rawName(text: string): string {
  return Buffer.from(text).toString(RAW.encoding);
}

/** Decodes a raw name for display. A byte that is not UTF-8 becomes U+FFFD. */
export function readable(name: string): string {
  return Buffer.from(name, RAW.encoding).toString();
}

/** Undefined where nothing has that name. It does not follow a link at the end. */
export function statsOf(top: string, name: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(onDisk(top, name), { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR" || errorCode(error) === "ELOOP") return undefined;
    throw error;
  }
}

/** The folders inside the project that lead to these names. */
export function foldersAbove(names: Iterable<string>, prefix: string): string[] {
  return [...withFolders(Array.from(names, folderName))].filter((folder) => folder.length > prefix.length);
}

/** Whether `name` is in the set, or lies in a folder that is there with a slash at its end. */
export function covers(names: ReadonlySet<string>, name: string): boolean {
  return names.has(name) || [...name.matchAll(/\//g)].some(({ index }) => names.has(name.slice(0, index + 1)));
}
