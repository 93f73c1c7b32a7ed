// Finds the files below a folder that some patterns may match. It enters only the folders that one can match in, and
// tests each name once against all of them, so its time is that of listing the folders.
import { joinPath } from "../base/paths.ts";
import { escapeRegExp } from "../base/text.ts";
import type { FolderEntry, System } from "../ir/system.ts";
import { matchesFolded } from "../patterns/glob.ts";

/** A pattern, with the segments that it has yet to match. */
export interface Cursor<Pattern> {
  readonly pattern: Pattern;
  readonly segments: readonly string[];
}

/** The state of all the patterns at one folder of the walk. */
export interface WalkState<Pattern> {
  /** Cursors whose first segment must match the next name. */
  readonly anchored: readonly Cursor<Pattern>[];
  /** Cursors past a `**`. Each keeps one segment, which some name on the way to a file must match. */
  readonly floating: readonly Cursor<Pattern>[];
  /** A quick test that passes every name which a `floating` cursor matches. */
  readonly filter?: RegExp;
  /** The patterns that may match every file in and below this folder. */
  readonly covering: readonly Pattern[];
}

const WILDCARDS = /[*?]+/;

/** A regular expression for the longest literal part of a segment. It cannot backtrack. */
function filterSource(segment: string): string {
  const pieces = segment.split(WILDCARDS);
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best));
  const forms = [...new Set([longest, longest.normalize("NFD")])].map(escapeRegExp).join("|");
  return `${pieces[0] === longest ? "^" : ""}(?:${forms})${pieces.at(-1) === longest ? "$" : ""}`;
}

/** The state with these cursors added. The anchored cursors of `start` are dropped. */
export function withCursors<Pattern>(
  start: WalkState<Pattern>,
  cursors: readonly Cursor<Pattern>[],
): WalkState<Pattern> {
  const [anchored, floating, covering]: [Cursor<Pattern>[], Cursor<Pattern>[], Pattern[]] = [[], [], []];
  for (const { pattern, segments } of cursors) {
    const selective = segments.findLast((segment) => /[^*?]/.test(segment));
    if (segments.length > 0 && segments[0] !== "**") anchored.push({ pattern, segments });
    else if (selective === undefined) covering.push(pattern);
    else floating.push({ pattern, segments: [selective] });
  }
  const allFloating = floating.length === 0 ? start.floating : [...start.floating, ...floating];
  const sources = (): Set<string> =>
    new Set(allFloating.map(({ segments: [selective = ""] }) => filterSource(selective)));
  return {
    anchored,
    floating: allFloating,
    filter: floating.length === 0 ? start.filter : new RegExp([...sources()].join("|"), "i"),
    covering: covering.length === 0 ? start.covering : [...new Set([...start.covering, ...covering])],
  };
}

export const NO_PATTERNS: WalkState<never> = { anchored: [], floating: [], covering: [] };

/** The state after one name. Case is ignored, which can only find more files. */
export function stepInto<Pattern>(state: WalkState<Pattern>, name: string): WalkState<Pattern> {
  const { anchored, floating, filter } = state;
  const mayFloat = filter?.test(name);
  if (anchored.length === 0 && !mayFloat) return state;
  const normal = name.normalize("NFC");
  const advanced = (mayFloat ? [...anchored, ...floating] : anchored)
    .filter(({ segments: [next = ""] }) => matchesFolded(next, normal))
    .map(({ pattern, segments }) => ({ pattern, segments: segments.slice(1) }));
  return withCursors(state, advanced);
}

export interface Walk<Pattern> {
  readonly system: System;
  readonly budget: { steps: number };
  /** Whether to leave out a folder, given by its path from the start. */
  skips(relative: string): boolean;
  /** Called with a file and the patterns that may match it. Returns false to end the walk. */
  visit(relative: string, patterns: readonly Pattern[]): boolean;
}

export function isDependencyFolder(name: string): boolean {
  return name === "node_modules" || name === "site-packages";
}

function isVirtualEnvironment(entries: readonly FolderEntry[]): boolean {
  return entries.some(({ name }) => name === "pyvenv.cfg");
}

const STEPS_PER_FOLDER = 4;

/** Walks breadth first, and skips installed dependencies. Returns false if the budget runs out. */
export function walkFolder<Pattern>(start: string, from: WalkState<Pattern>, walk: Walk<Pattern>): boolean {
  const pending: [string, WalkState<Pattern>][] = [["", from]];
  for (const [folder, state] of pending) {
    const { anchored, floating, covering } = state;
    if (anchored.length + floating.length + covering.length === 0 || walk.skips(folder)) continue;
    const entries = walk.system.entriesIn(joinPath(start, folder)) ?? [];
    if (isVirtualEnvironment(entries)) continue;
    walk.budget.steps -= STEPS_PER_FOLDER + entries.length;
    for (const entry of entries) {
      if (walk.budget.steps < 0) return false;
      const { name } = entry;
      const next = stepInto(state, name);
      if (!entry.isDirectory()) {
        if (next.covering.length > 0 && !walk.visit(joinPath(folder, name), next.covering)) return true;
      } else if (!isDependencyFolder(name)) {
        // `.git` is entered only for a pattern that names it.
        const isNamed = name !== ".git" || next.anchored.length > 0 || next.covering.length > covering.length;
        if (isNamed) pending.push([joinPath(folder, name), next]);
      }
    }
  }
  return true;
}
