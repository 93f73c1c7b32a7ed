import { memoised } from "../base/collections.ts";
import type { Program, Table } from "./program.ts";
import { BUILD_TOOLS } from "./table/build-tools.ts";
import { CLOUD } from "./table/cloud.ts";
import { DATABASES } from "./table/databases.ts";
import { FILE_TOOLS } from "./table/files.ts";
import { GIT } from "./table/git.ts";
import { GITHUB } from "./table/github.ts";
import { INFRASTRUCTURE } from "./table/infrastructure.ts";
import { JAVASCRIPT } from "./table/javascript.ts";
import { NETWORK } from "./table/network.ts";
import { NODE_TOOLS } from "./table/node-tools.ts";
import { PYTHON } from "./table/python.ts";
import { SHELLS } from "./table/shells.ts";
import { SYSTEM } from "./table/system.ts";
import { TEXT_TOOLS } from "./table/text.ts";
import { WINDOWS } from "./table/windows.ts";
import { WRAPPERS } from "./table/wrappers.ts";

/** The program table. A family is built when a lookup first reaches it, so the commonest come first. */
export const FAMILIES: readonly (() => Table)[] = [
  GIT,
  SHELLS,
  TEXT_TOOLS,
  FILE_TOOLS,
  WRAPPERS,
  JAVASCRIPT,
  NODE_TOOLS,
  PYTHON,
  BUILD_TOOLS,
  GITHUB,
  NETWORK,
  INFRASTRUCTURE,
  DATABASES,
  CLOUD,
  SYSTEM,
  WINDOWS,
];

export interface Entry {
  readonly names: readonly string[];
  readonly program: Program;
}

/** A compile asks for the same few names thousands of times. The limit is for a process that decides for days. */
const MAX_REMEMBERED = 1000;

/** Finds a name's key by a linear search. The hook looks up few names, so an index would cost more than it saves. */
const keyIn = memoised((table: Table) => {
  const keys = Object.keys(table);
  return memoised(
    (name: string) => keys.find((key) => key.includes(name) && key.split("|").includes(name)),
    MAX_REMEMBERED,
  );
});

export function entryOf(key: string, value: Program | string): Entry {
  return { names: key.split("|"), program: typeof value === "string" ? { usage: value } : value };
}

export function entryIn(table: Table, name: string): Entry | undefined {
  const key = keyIn(table)(name);
  const found = key && table[key];
  if (key === undefined || found === undefined) return undefined;
  return entryOf(key, found);
}

function entryNamed(name: string): Entry | undefined {
  for (const family of FAMILIES) {
    const entry = entryIn(family(), name);
    if (entry) return entry;
  }
  return undefined;
}

/** Programs that are installed under a name with a version or a variant: `python3.12`, `mkfs.ext4`. */
const STEM = /^(?:(?:python|pip|pypy|perl|ruby|php)(?=\d[\d.]*$)|(?:mkfs|newfs)(?=[._]))/;

export const entryOfProgram = memoised((name: string): Entry | undefined => {
  const entry = entryNamed(name);
  const stem = entry ? undefined : STEM.exec(name)?.[0];
  return stem === undefined ? entry : entryNamed(stem);
}, MAX_REMEMBERED);

const WINDOWS_ENDINGS = [".exe", ".cmd", ".bat"];

/** The name by which rules know a program: `git` for `/usr/bin/git` and for `C:\Git\bin\Git.exe`. */
export function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  return name.length > 4 && WINDOWS_ENDINGS.includes(name.slice(-4).toLowerCase())
    ? name.slice(0, -4).toLowerCase()
    : name;
}

/** `CAT` starts `cat` on macOS and Windows, and nothing elsewhere, so a name is spelt as the table spells it. */
export function programStartedBy(word: string): string {
  const name = programName(word);
  const lower = name.toLowerCase();
  return lower !== name && !entryOfProgram(name) && entryOfProgram(lower) ? lower : name;
}
