// Applies each kind of output to a file that may already exist, and may hold the user's own text.
import { diffArrays } from "diff";
import type { ProjectFiles, SavedFile } from "../base/project-files.ts";
import { unclosedFence } from "../base/text.ts";
import { blockInFence, damagedBlock, foreignFile } from "../diagnostics/catalogue/outputs.ts";
import { type Checked, type Diagnostic, hasErrors, startOf } from "../diagnostics/diagnostic.ts";
import { findBlock } from "../ir/agents-block.ts";
import { OUR_FOLDER } from "../ir/files.ts";
import type { Owned } from "../ir/manifest.ts";
import { mergeSettingsFile } from "./native/properties.ts";
import { meansTheSame } from "./same-meaning.ts";
import type { HostEntry, Output } from "./target.ts";

/** The text to save, or undefined if the file should not exist. */
export type Edited = Checked<string | undefined>;

const BOM = "\uFEFF";

/** Every generated file starts with the same header line. */
function looksGenerated({ text }: SavedFile, wanted: string): boolean {
  return text.trim() === "" || text.split("\n", 1)[0] === wanted.split("\n", 1)[0];
}

export function withWholeFile(present: SavedFile | undefined, text: string, wasOurs: boolean): Edited {
  if (!present) return { value: text, diagnostics: [] };
  const { path, saved } = present;
  const isOurs = wasOurs || path.startsWith(`${OUR_FOLDER}/`) || looksGenerated(present, text);
  if (!isOurs) return { value: saved, diagnostics: [foreignFile({ path }, startOf(path))] };
  // A host refuses a rules file that starts with a BOM.
  const isLoadable = path.startsWith(`${OUR_FOLDER}/`) || !saved.startsWith(BOM);
  const isCurrent = isLoadable && meansTheSame(path, present.text, text);
  return { value: isCurrent ? saved : withLineEndsOf(present, text), diagnostics: [] };
}

function withBlockAppended(present: SavedFile, block: string): string {
  const lineEnds = present.text.length - present.text.replace(/\n{1,2}$/, "").length;
  const gap = present.text === "" ? "" : "\n".repeat(2 - lineEnds);
  return present.saved + withLineEndsOf(present, `${gap}${block}\n`);
}

/** Also removes the blank line before the block. */
function withBlockRemoved(before: string, after: string): string | undefined {
  const rest = after.replace(/^[ \t]*(?:\r\n|\r|\n)?/, "");
  const text = before.replace(/(?<=\n|\r(?!\n))(?:\r\n|\r|\n)$/, "") + rest;
  return text.trim() === "" ? undefined : text;
}

function withBlockEdited(present: SavedFile, block: string | undefined): Edited {
  const { path, saved } = present;
  const search = findBlock(present.text);
  if (search.state === "damaged") {
    const spans = search.markers.slice(0, 4).map(({ start, end }) => ({ file: path, start, end }));
    return { value: saved, diagnostics: [damagedBlock({ file: path }, ...spans)] };
  }
  const found = findBlock(saved);
  if (search.state === "absent" || found.state !== "found") {
    return { value: block ? withBlockAppended(present, block) : saved, diagnostics: [] };
  }
  const [before, after] = [saved.slice(0, found.start), saved.slice(found.end)];
  if (!block) return { value: withBlockRemoved(before, after), diagnostics: [] };
  const isCurrent = meansTheSame(path, present.text.slice(search.start, search.end), block);
  return { value: isCurrent ? saved : before + withLineEndsOf(present, block) + after, diagnostics: [] };
}

function checkFences({ path, text }: SavedFile): Diagnostic[] {
  const fence = unclosedFence(text);
  if (!fence) return [];
  const search = findBlock(text);
  if (search.state === "found" && search.start < fence.start) return [];
  return [blockInFence({}, { file: path, start: fence.start, end: fence.end })];
}

/** `block` includes its markers. If it is undefined, the existing block is removed. */
export function withBlock(present: SavedFile | undefined, block: string | undefined): Edited {
  if (!present) return { value: block && `${block}\n`, diagnostics: [] };
  const { value, diagnostics } = withBlockEdited(present, block);
  return { value, diagnostics: [...diagnostics, ...(block ? checkFences(present) : [])] };
}

export function withEntries(
  present: SavedFile | undefined,
  { path, entries = [], were_empty }: Owned,
  wanted: readonly HostEntry[],
): Edited & Pick<Owned, "entries" | "were_empty"> {
  const previous = entries.map(({ at, value }) => ({ at: at === "" ? [] : at.split("."), value }));
  const wereEmpty = were_empty?.map(({ at }) => at);
  const { value: merged, diagnostics } = mergeSettingsFile(present ?? { path, text: "" }, previous, wanted, wereEmpty);
  const owned = {
    entries: merged.owned.map(({ at, value }) => ({ at: at.join("."), value })),
    were_empty: merged.wereEmpty?.map((at) => ({ at })),
  };
  if (present && merged.text === present.text) return { value: present.saved, ...owned, diagnostics };
  const mark = present?.saved.startsWith(BOM) ? BOM : "";
  return { value: merged.text && mark + withEachLineEndOf(present, merged.text), ...owned, diagnostics };
}

const LINE_END = /\r\n|\r|\n/g;

/** Gives every line of `text` the first line end of the file. */
export function withLineEndsOf(present: SavedFile | undefined, text: string): string {
  return text.replaceAll("\n", present?.saved.match(LINE_END)?.[0] ?? "\n");
}

/**
 * For an edit of the user's JSON: each existing line keeps its line end, and a new line takes that of the line before.
 */
export function withEachLineEndOf(present: SavedFile | undefined, text: string): string {
  const ends = present?.saved.match(LINE_END) ?? [];
  if (!present || new Set(ends).size < 2) return withLineEndsOf(present, text);
  // A line stays the same line when it gains or loses a comma.
  const bare = (line: string): string => line.replace(/,$/, "");
  const lines = text.split("\n");
  const newEnds: string[] = [];
  let [old, end] = [0, ends[0] ?? "\n"];
  for (const { added, removed, count } of diffArrays(present.text.split("\n").map(bare), lines.map(bare))) {
    for (let line = 0; line < count; line += 1) {
      if (!added) end = ends[old++] ?? end;
      if (!removed) newEnds.push(end);
    }
  }
  return lines.map((line, at) => (at < lines.length - 1 ? line + newEnds[at] : line)).join("");
}

/** Whether the project has an output as it would be written. A block is advice, so it is not compared. */
export function isInPlace(files: ProjectFiles, output: Output): boolean {
  if (output.kind === "block") return true;
  const { path } = output;
  const present = files.read(path);
  if (!present || present.error) return output.kind === "entries" && output.entries.length === 0;
  const { value, diagnostics } =
    output.kind === "file"
      ? withWholeFile(present, output.text, true)
      : withEntries(present, { path, kind: "entries" }, output.entries);
  return value === present.saved && !hasErrors(diagnostics);
}
