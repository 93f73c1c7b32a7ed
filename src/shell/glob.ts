import { unique } from "../base/collections.ts";
import { baseName, folderName, pathWithin } from "../base/paths.ts";
import { escapePattern, nameMatcher } from "../programs/name-pattern.ts";
import { isKnown, pathIn } from "../programs/places.ts";
import type { Folder } from "../programs/program.ts";
import type { Interpreter } from "./bash/frame.ts";
import { type WordPiece, textOf } from "./bash/pieces.ts";

const STEPS_PER_MATCH = 16;
const WILDCARD = /[*?[(]/;

export function isGlob(pieces: readonly WordPiece[]): boolean {
  if (!pieces.every(({ text }) => isKnown(text))) return false;
  const active = textOf(pieces.filter((piece) => piece.active));
  return /[*?(]/.test(active) || (active.includes("[") && active.includes("]"));
}

/** The word as a pattern, in which what was quoted is escaped. */
export function patternOf(pieces: readonly WordPiece[]): string {
  return pieces.map(({ text, active }) => (active ? text : escapePattern(text))).join("");
}

function isPlain(segment: string): boolean {
  return !WILDCARD.test(segment.replace(/\\./gs, ""));
}

/** Takes each way, which is empty or ends in a slash, one segment further. */
function stepDown(
  ways: readonly string[],
  segment: string,
  cwd: Folder,
  { machine: { system }, findings }: Interpreter,
): string[] {
  findings.spend(ways.length * segment.length);
  if (isPlain(segment)) return ways.map((way) => `${way}${segment.replace(/\\(.)/gs, "$1")}/`);
  const matches = nameMatcher(segment);
  return ways.flatMap((way) => {
    const folder = pathIn(cwd, way || ".");
    if (folder === undefined) return [];
    const names = system.namesIn(folder) ?? [];
    findings.spend(names.length * segment.length + way.length);
    const found = names.filter((name) => matches(name) && (!name.startsWith(".") || segment.startsWith(".")));
    findings.spend(found.length * STEPS_PER_MATCH);
    return found.map((name) => `${way}${name}/`);
  });
}

/** `**` crosses folders in zsh, and in bash once it is asked to. */
function withFoldersBelow(ways: readonly string[], cwd: Folder, { machine: { system } }: Interpreter): string[] {
  return ways.flatMap((way) => {
    const folder = pathIn(cwd, way || ".");
    const below = folder === undefined ? [] : system.pathsBelow(folder).map((path) => pathWithin(folder, path) ?? "");
    const inner = unique(below.map(folderName)).filter((path) => path !== "" && !/(?:^|\/)\./.test(path));
    return [way, ...inner.map((path) => `${way}${path}/`)];
  });
}

function exists(way: string, cwd: Folder, { machine: { system } }: Interpreter): boolean {
  const path = pathIn(cwd, way);
  if (path === undefined) return false;
  if (way.endsWith("/")) return system.namesIn(path) !== undefined;
  return system.namesIn(folderName(path) || "/")?.includes(baseName(path)) ?? false;
}

/** The paths that a word matches on the disk. With none it stands for itself, as it does in the shell. */
export function expandGlob(pieces: readonly WordPiece[], cwd: Folder, run: Interpreter): string[] {
  const text = textOf(pieces);
  if (!isGlob(pieces)) return [text];
  const segments = patternOf(pieces).split("/");
  const ways = segments.reduce(
    (reached, segment, at) =>
      segment === "**" && at < segments.length - 1
        ? withFoldersBelow(reached, cwd, run)
        : stepDown(reached, segment, cwd, run),
    [""],
  );
  const paths = ways.map((way) => way.slice(0, -1));
  const found = isPlain(segments.at(-1) ?? "") ? paths.filter((path) => exists(path, cwd, run)) : paths;
  return found.length > 0 ? found.toSorted() : [text];
}
