import { unique } from "../base/collections.ts";
import { baseName, folderName, pathWithin } from "../base/paths.ts";
import { escapePattern, nameMatcher } from "../programs/name-pattern.ts";
import { isKnown, pathIn } from "../programs/path-effects.ts";
import type { Folder } from "../programs/program.ts";
import type { ScriptContext } from "./script-context.ts";
import { type WordPiece, textOf } from "./pieces.ts";

const STEPS_PER_MATCH = 16;
const WILDCARD = /[*?[(]/;

export function isGlob(pieces: readonly WordPiece[]): boolean {
  if (!pieces.every(({ text }) => isKnown(text))) return false;
  const unquoted = textOf(pieces.filter((piece) => piece.isUnquoted));
  return /[*?(]/.test(unquoted) || (unquoted.includes("[") && unquoted.includes("]"));
}

/** The word as a pattern, in which what was quoted is escaped. */
export function patternOf(pieces: readonly WordPiece[]): string {
  return pieces.map(({ text, isUnquoted }) => (isUnquoted ? text : escapePattern(text))).join("");
}

function isPlain(segment: string): boolean {
  return !WILDCARD.test(segment.replace(/\\./gs, ""));
}

/** Extends each path prefix, which is empty or ends in a slash, by one segment of the glob. */
function stepDown(
  prefixes: readonly string[],
  segment: string,
  cwd: Folder,
  { metered: { system }, collector }: ScriptContext,
  findsDotfiles: boolean,
): string[] {
  collector.spend(prefixes.length * segment.length);
  if (isPlain(segment)) return prefixes.map((prefix) => `${prefix}${segment.replace(/\\(.)/gs, "$1")}/`);
  const matches = nameMatcher(segment);
  return prefixes.flatMap((prefix) => {
    const folder = pathIn(cwd, prefix || ".");
    if (folder === undefined) return [];
    const names = system.namesIn(folder) ?? [];
    collector.spend(names.length * segment.length + prefix.length);
    const found = names.filter(
      (name) => matches(name) && (findsDotfiles || !name.startsWith(".") || segment.startsWith(".")),
    );
    collector.spend(found.length * STEPS_PER_MATCH);
    return found.map((name) => `${prefix}${name}/`);
  });
}

/** Expands `**`, which crosses folders in zsh, and in Bash with `globstar`. */
function withFoldersBelow(prefixes: readonly string[], cwd: Folder, { metered: { system } }: ScriptContext): string[] {
  return prefixes.flatMap((prefix) => {
    const folder = pathIn(cwd, prefix || ".");
    const below = folder === undefined ? [] : system.pathsBelow(folder).map((path) => pathWithin(folder, path) ?? "");
    const inner = unique(below.map(folderName)).filter((path) => path !== "" && !/(?:^|\/)\./.test(path));
    return [prefix, ...inner.map((path) => `${prefix}${path}/`)];
  });
}

function exists(prefix: string, cwd: Folder, { metered: { system } }: ScriptContext): boolean {
  const path = pathIn(cwd, prefix);
  if (path === undefined) return false;
  if (prefix.endsWith("/")) return system.namesIn(path) !== undefined;
  return system.namesIn(folderName(path) || "/")?.includes(baseName(path)) ?? false;
}

/** The paths that a glob matches on the disk. A glob with no match expands to itself, as in the shell. */
export function expandGlob(
  pieces: readonly WordPiece[],
  cwd: Folder,
  context: ScriptContext,
  findsDotfiles = false,
): string[] {
  const text = textOf(pieces);
  if (!isGlob(pieces)) return [text];
  const segments = patternOf(pieces).split("/");
  const prefixes = segments.reduce(
    (reached, segment, at) =>
      segment === "**" && at < segments.length - 1
        ? withFoldersBelow(reached, cwd, context)
        : stepDown(reached, segment, cwd, context, findsDotfiles),
    [""],
  );
  const paths = prefixes.map((prefix) => prefix.slice(0, -1));
  const found = isPlain(segments.at(-1) ?? "") ? paths.filter((path) => exists(path, cwd, context)) : paths;
  return found.length > 0 ? found.toSorted() : [text];
}
