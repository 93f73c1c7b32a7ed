// Finds the files below a folder that some patterns may match. It enters only the folders that one can match in, and
// tests each name once against all of them, so its time is that of listing the folders.
import { joinPath } from "../base/paths.ts";
import { escapeRegExp } from "../base/text.ts";
import type { FolderEntry, System } from "../ir/system.ts";
import { matchesFolded } from "../patterns/glob.ts";

/** What is left to match of a pattern. */
export interface Cursor<Pattern> {
  readonly pattern: Pattern;
  readonly segments: readonly string[];
}

/** How the patterns stand in one folder. */
export interface Position<Pattern> {
  /** Each has to match the next name. */
  readonly anchored: readonly Cursor<Pattern>[];
  /** Past a `**`. Each has the one segment that some name on the way to a file has to match. */
  readonly floating: readonly Cursor<Pattern>[];
  /** Passes every name that one of `floating` matches. */
  readonly filter?: RegExp;
  /** Each may match all that lies here and below. */
  readonly covering: readonly Pattern[];
}

const WILDCARDS = /[*?]+/;

/** Looks only for the longest plain piece of a segment, which cannot backtrack. */
function filterSource(segment: string): string {
  const pieces = segment.split(WILDCARDS);
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best));
  const forms = [...new Set([longest, longest.normalize("NFD")])].map(escapeRegExp).join("|");
  return `${pieces[0] === longest ? "^" : ""}(?:${forms})${pieces.at(-1) === longest ? "$" : ""}`;
}

/** Adds the cursors to a position that has none anchored. */
export function withCursors<Pattern>(start: Position<Pattern>, cursors: readonly Cursor<Pattern>[]): Position<Pattern> {
  const [anchored, floating, covering]: [Cursor<Pattern>[], Cursor<Pattern>[], Pattern[]] = [[], [], []];
  for (const { pattern, segments } of cursors) {
    const telling = segments.findLast((segment) => /[^*?]/.test(segment));
    if (segments.length > 0 && segments[0] !== "**") anchored.push({ pattern, segments });
    else if (telling === undefined) covering.push(pattern);
    else floating.push({ pattern, segments: [telling] });
  }
  const allFloating = floating.length === 0 ? start.floating : [...start.floating, ...floating];
  const sources = (): Set<string> => new Set(allFloating.map(({ segments: [telling = ""] }) => filterSource(telling)));
  return {
    anchored,
    floating: allFloating,
    filter: floating.length === 0 ? start.filter : new RegExp([...sources()].join("|"), "i"),
    covering: covering.length === 0 ? start.covering : [...new Set([...start.covering, ...covering])],
  };
}

export const NOWHERE: Position<never> = { anchored: [], floating: [], covering: [] };

/** The position at an entry of a folder. Case is ignored, which can only find more. */
export function stepInto<Pattern>(position: Position<Pattern>, name: string): Position<Pattern> {
  const { anchored, floating, filter } = position;
  const mayFloat = filter?.test(name);
  if (anchored.length === 0 && !mayFloat) return position;
  const normal = name.normalize("NFC");
  const advanced = (mayFloat ? [...anchored, ...floating] : anchored)
    .filter(({ segments: [next = ""] }) => matchesFolded(next, normal))
    .map(({ pattern, segments }) => ({ pattern, segments: segments.slice(1) }));
  return withCursors(position, advanced);
}

export interface Walk<Pattern> {
  readonly system: System;
  readonly budget: { steps: number };
  /** Whether to leave out a folder, given by its path from the start. */
  skips(way: string): boolean;
  /** Takes a file with the patterns that may match it, and gives false to end the walk. */
  visit(way: string, patterns: readonly Pattern[]): boolean;
}

export function isDependencyFolder(name: string): boolean {
  return name === "node_modules" || name === "site-packages";
}

function isVirtualEnvironment(entries: readonly FolderEntry[]): boolean {
  return entries.some(({ name }) => name === "pyvenv.cfg");
}

const STEPS_PER_FOLDER = 4;

/** Goes breadth first, and never into installed dependencies. Gives false if the budget runs out. */
export function walkFolder<Pattern>(start: string, from: Position<Pattern>, walk: Walk<Pattern>): boolean {
  const pending: [string, Position<Pattern>][] = [["", from]];
  for (const [folder, position] of pending) {
    const { anchored, floating, covering } = position;
    if (anchored.length + floating.length + covering.length === 0 || walk.skips(folder)) continue;
    const entries = walk.system.entriesIn(joinPath(start, folder)) ?? [];
    if (isVirtualEnvironment(entries)) continue;
    walk.budget.steps -= STEPS_PER_FOLDER + entries.length;
    for (const entry of entries) {
      if (walk.budget.steps < 0) return false;
      const { name } = entry;
      const next = stepInto(position, name);
      if (!entry.isDirectory()) {
        if (next.covering.length > 0 && !walk.visit(joinPath(folder, name), next.covering)) return true;
      } else if (!isDependencyFolder(name)) {
        // Git's own folder counts only for a pattern that leads into it.
        const isLedInto = name !== ".git" || next.anchored.length > 0 || next.covering.length > covering.length;
        if (isLedInto) pending.push([joinPath(folder, name), next]);
      }
    }
  }
  return true;
}
