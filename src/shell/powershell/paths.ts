// Paths as cmdlets take them, and the location that they are relative to.
import { once, uniqueBy } from "../../base/collections.ts";
import { UNKNOWN_PART } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { nameMatcher } from "../../programs/name-pattern.ts";
import { changeFolder, isKnown, mapArgument } from "../../programs/path-effects.ts";
import type { Argument, Folder } from "../../programs/program.ts";
import { expandGlob } from "../glob.ts";
import type { PowerShellFrame } from "./frame.ts";
import { LOCATION } from "./scope.ts";
import { argumentOf, leavesOf, text, textsIn, type Value } from "./values.ts";

/** A drive of another provider, such as `Env:` or `HKLM:`, or a device of Windows. */
const NOT_A_FILE = /^(?:[a-z][\w.\\]+:|(?:nul|con)$)/i;
const FILE_PROVIDER = /^(?:(?:[\w.]+\\)?filesystem::|\\\\\?\\)/i;

export function hasWildcard(path: string): boolean {
  return isKnown(path) && /[*?]|\[[^[\]]*\]/.test(path);
}

/** PowerShell's wildcards are `*`, `?` and `[…]`. */
export function wildcardMatcher(pattern: string, ignoresCase = true): (name: string) => boolean {
  const fold = (word: string): string => (ignoresCase ? word.toLowerCase() : word);
  const matches = nameMatcher(fold(pattern).replace(/[\\()]/g, "\\$&"));
  return (name) => matches(fold(name));
}

export function withHome(path: string, { interpreter }: PowerShellFrame): string {
  return /^~(?:[\\/]|$)/.test(path) ? interpreter.metered.system.home + path.slice(1) : path;
}

/** The path with slashes. It is empty, which names nothing, if it is not that of a file. */
export function filePath(typed: string, frame: PowerShellFrame): string {
  const path = typed.replace(FILE_PROVIDER, "");
  if (NOT_A_FILE.test(path)) return "";
  const slashed = withHome(path, frame)
    .replaceAll("\\", "/")
    .replace(/^[a-z]:$/i, "$&/");
  // The programs that stand in for cmdlets would take a leading dash for an option.
  return slashed.startsWith("-") ? `./${slashed}` : slashed;
}

/** Adds the paths that the wildcards of a word match. On Windows a leading dot does not hide a name. */
export function withMatches(word: Argument, cwd: Folder, { interpreter }: PowerShellFrame): Argument {
  if (word.matches || !hasWildcard(word.text)) return word;
  const pieces = word.text
    .replaceAll("\\", "/")
    .replace(/\*+/g, "*")
    .split(/([()])/)
    .map((piece, at) => ({ text: piece, isUnquoted: at % 2 === 0 }));
  return { ...word, matches: once(() => expandGlob(pieces, cwd, interpreter, true)) };
}

/** The files that a value names, with no wildcards expanded. */
export function literalPaths(value: Value | undefined, frame: PowerShellFrame): Argument[] {
  return leavesOf(value).flatMap((leaf) => {
    const word = argumentOf(leaf);
    const path = { ...mapArgument(word, (typed) => filePath(typed, frame)), text: filePath(word.text, frame) };
    return path.text === "" ? [] : path;
  });
}

export function locationValue({ path, known, partial }: Folder): Value {
  return text(known ? path : (partial?.replaceAll(UNKNOWN_PART, UNKNOWN) ?? UNKNOWN));
}

/** Each folder that the script may be in. */
export function locationsOf({ scope, interpreter }: PowerShellFrame): Folder[] {
  const folders = textsIn(scope.get(LOCATION)).map((path) => changeFolder(interpreter.start, { text: path }));
  return uniqueBy(folders, ({ path, known, partial }) => (known ? path : partial));
}
