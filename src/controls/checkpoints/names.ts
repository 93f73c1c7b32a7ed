// A file's name is bytes, which need not be UTF-8. A raw name has one character for each, so that none is lost.
import path from "node:path";

/** Has git take and give raw names. */
export const RAW = { encoding: "latin1" } as const;

export function asInput(names: readonly string[]): string {
  return names.map((name) => `${name}\0`).join("");
}

export function onDisk(top: string, name: string): Buffer {
  return Buffer.concat([Buffer.from(top + path.sep), Buffer.from(name, RAW.encoding)]);
}

/** For showing only: a byte that is not UTF-8 becomes U+FFFD. */
export function readable(name: string): string {
  return Buffer.from(name, RAW.encoding).toString();
}
