import type { Program, Table } from "./program.ts";
import { BUILD_TOOLS } from "./table/build-tools.ts";
import { FILE_TOOLS } from "./table/files.ts";
import { GIT } from "./table/git.ts";
import { INFRASTRUCTURE } from "./table/infrastructure.ts";
import { JAVASCRIPT } from "./table/javascript.ts";
import { NETWORK } from "./table/network.ts";
import { NODE_TOOLS } from "./table/node-tools.ts";
import { PYTHON } from "./table/python.ts";
import { SHELLS } from "./table/shells.ts";
import { SYSTEM } from "./table/system.ts";
import { TEXT_TOOLS } from "./table/text.ts";
import { WRAPPERS } from "./table/wrappers.ts";

export const FAMILIES: readonly Table[] = [
  GIT,
  SHELLS,
  WRAPPERS,
  TEXT_TOOLS,
  FILE_TOOLS,
  JAVASCRIPT,
  NODE_TOOLS,
  PYTHON,
  BUILD_TOOLS,
  NETWORK,
  INFRASTRUCTURE,
  SYSTEM,
];

export interface Entry {
  readonly names: readonly string[];
  readonly program: Program;
}

const keysByName = new Map<Table, ReadonlyMap<string, string>>();

function indexOf(table: Table): ReadonlyMap<string, string> {
  const keys = new Map<string, string>();
  for (const key in table) for (const name of key.split("|")) keys.set(name, key);
  keysByName.set(table, keys);
  return keys;
}

export function entryIn(table: Table, name: string): Entry | undefined {
  const key = (keysByName.get(table) ?? indexOf(table)).get(name);
  const found = key && table[key];
  if (key === undefined || found === undefined) return undefined;
  return { names: key.split("|"), program: typeof found === "string" ? { usage: found } : found };
}

function entryNamed(name: string): Entry | undefined {
  for (const family of FAMILIES) {
    const entry = entryIn(family, name);
    if (entry) return entry;
  }
  return undefined;
}

/** Programs that are installed under a name with a version or a variant: `python3.12`, `mkfs.ext4`. */
const STEM = /^(?:(?:python|pip|pypy|perl|ruby|php)(?=\d[\d.]*$)|(?:mkfs|newfs)(?=[._]))/;

export function entryOfProgram(name: string): Entry | undefined {
  return entryNamed(STEM.exec(name)?.[0] ?? name);
}

/** The name by which rules know a program: `git` for `/usr/bin/git` and for `C:\Git\bin\Git.exe`. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return /.\.(?:exe|cmd|bat)$/i.test(name) ? name.slice(0, -4).toLowerCase() : name;
}
