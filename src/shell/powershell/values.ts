// What is known of a PowerShell value before the script runs. Numbers and booleans are kept as their text.
import type { BlockNode } from "../../../grammar/powershell/syntax.ts";
import { once, uniqueBy } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, Locate, ScriptStep } from "../../programs/program.ts";

/** One text for each file that a listing finds, such as its path or its name. The disk is read only on demand. */
export interface PerFileValue {
  readonly kind: "per-file";
  readonly files: () => readonly string[];
  readonly textOf: (file: string) => string;
  /** `FOLDER/*`, if the value is the path of everything in one folder. */
  readonly pattern?: string;
  /** It is the item of a loop, which is one of the files at a time. */
  readonly isOneItem?: boolean;
}

export interface SourceText extends Pick<ScriptStep, "originAt"> {
  readonly text: string;
  readonly locate: Locate;
}

export interface BlockValue {
  readonly kind: "block";
  readonly node: BlockNode;
  readonly source: SourceText;
}

type Shape =
  /** `isBare` marks an argument without quotes, whose wildcards are expanded for a program. */
  | { readonly kind: "text"; readonly word: Argument; readonly isBare?: boolean }
  /** `isOneWord` marks the argument `a,b`, which a program gets as it is written. */
  | { readonly kind: "list"; readonly items: readonly Value[]; readonly isOneWord?: boolean }
  /** Any one of these, depending on the branches that the script takes. No option is itself a choice. */
  | { readonly kind: "choice"; readonly options: readonly Value[] }
  /** The keys are in lower case. */
  | { readonly kind: "table"; readonly entries: ReadonlyMap<string, Value> }
  | PerFileValue
  | BlockValue;

export type Value = Shape & {
  /** About the number of steps that it takes to use the whole value. */
  readonly size: number;
  /** It is a file object, such as `Get-ChildItem` gives, and not just the text of a path. */
  readonly isFileObject?: boolean;
};

const MAX_OPTIONS = 16;
const MAX_COMBINATIONS = 64;
const MAX_PER_FILE_SIZE = 1024;

function sizeOf(values: Iterable<Value>): number {
  let size = 1;
  for (const value of values) size += value.size;
  return size;
}

export function text(word: Argument | string): Value {
  if (typeof word === "string") return text({ text: word });
  if (word.matches && word.text === UNKNOWN) return perFile(word.matches);
  return { kind: "text", word, size: 1 + (word.text.length >> 3) };
}

export const UNKNOWN_VALUE = text(UNKNOWN);
export const NULL: Value = { kind: "list", items: [], size: 1 };
export const TRUE = "True";
export const FALSE = "False";

export function perFile(files: () => readonly string[], pattern?: string): Value {
  return { kind: "per-file", files: once(files), textOf: (file) => file, pattern, size: 1 };
}

export function list(items: readonly Value[]): Value {
  return { kind: "list", items, size: sizeOf(items) };
}

export function table(entries: ReadonlyMap<string, Value>): Value {
  return { kind: "table", entries, size: sizeOf(entries.values()) };
}

export function optionsOf(value: Value): readonly Value[] {
  return value.kind === "choice" ? value.options : [value];
}

/** Past a number of options, the later ones are replaced by an unknown value. */
export function choice(values: readonly Value[]): Value {
  const all = uniqueBy(values.flatMap(optionsOf), (each) => (each.kind === "text" ? each.word.text : each));
  const options = all.length > MAX_OPTIONS ? [...all.slice(0, MAX_OPTIONS - 1), UNKNOWN_VALUE] : all;
  return options.length > 1 ? { kind: "choice", options, size: sizeOf(options) } : (options[0] ?? NULL);
}

/** What several statements output together: their lists are joined, and a single item is no list. */
export function outputOf(values: readonly Value[]): Value {
  const items = values.flatMap((value) => (value.kind === "list" ? value.items : value));
  return (items.length === 1 && items[0]) || list(items);
}

/** Every item that a pipeline may get from a value. */
export function itemsOf(value: Value): readonly Value[] {
  const items = optionsOf(value).flatMap((option) => (option.kind === "list" ? option.items : option));
  return value.kind === "choice" ? [...new Set(items)] : items;
}

/** The same, at any depth of lists and choices. */
export function leavesOf(value: Value | undefined): readonly Value[] {
  if (value?.kind === "list" || value?.kind === "choice") return itemsOf(value).flatMap(leavesOf);
  return value ? [value] : [];
}

/** Changes each leaf of a value, and keeps its lists and choices. */
export function mapLeaves(value: Value, change: (leaf: Value) => Value): Value {
  if (value.kind === "choice") return choice(value.options.map((option) => mapLeaves(option, change)));
  return value.kind === "list" ? outputOf(value.items.map((item) => mapLeaves(item, change))) : change(value);
}

/** Each way to take one item from every row. If there are too many, only enough ways to take each item once. */
export function combinations<T>(rows: readonly (readonly T[])[]): T[][] {
  const count = rows.reduce((product, row) => product * row.length, 1);
  const isAll = count <= MAX_COMBINATIONS;
  const length = isAll ? count : rows.reduce((most, row) => Math.max(most, row.length), 0);
  return Array.from({ length }, (_, number) => {
    let period = 1;
    return rows.map((row) => {
      const item = row[Math.floor(number / period) % row.length] as T;
      if (isAll) period *= row.length;
      return item;
    });
  });
}

/** Each list of leaves that the values may amount to. */
export function flattenings(values: readonly Value[]): Value[][] {
  const ways = (value: Value): Value[][] =>
    optionsOf(value).flatMap((option) => (option.kind === "list" ? flattenings(option.items) : [[option]]));
  return combinations(values.map(ways))
    .map((way) => way.flat())
    .slice(0, MAX_COMBINATIONS);
}

/** A leaf as an argument of a command. */
export function argumentOf(leaf: Value): Argument {
  if (leaf.kind === "text") return leaf.word;
  if (leaf.kind === "block") return { text: leaf.source.text.slice(leaf.node.start, leaf.node.end) };
  if (leaf.kind !== "per-file") return { text: UNKNOWN };
  return { text: leaf.pattern ?? UNKNOWN, matches: once(() => leaf.files().map(leaf.textOf)) };
}

/** The text of each leaf. That of a per-file value is unknown. */
export function textsIn(value: Value | undefined): string[] {
  return leavesOf(value).map((leaf) => (leaf.kind === "text" ? leaf.word.text : UNKNOWN));
}

function applyToLeaves(leaves: readonly Value[], apply: (texts: string[]) => string): Value {
  const size = sizeOf(leaves);
  const first = size > MAX_PER_FILE_SIZE ? undefined : leaves.find((leaf) => leaf.kind === "per-file");
  const textOf = (file: string): string =>
    apply(
      leaves.map((leaf) => {
        if (leaf.kind === "per-file" && leaf.files === first?.files) return leaf.textOf(file);
        return leaf.kind === "text" ? leaf.word.text : UNKNOWN;
      }),
    );
  return first ? { kind: "per-file", files: first.files, textOf, size } : text(textOf(""));
}

/** Applies a function to the texts of all the leaves, for each option of a choice and each file of a listing. */
export function applyToTexts(values: readonly Value[], apply: (texts: string[]) => string): Value {
  return choice(flattenings(values).map((leaves) => applyToLeaves(leaves, apply)));
}

export function joinTexts(value: Value, separator: string): Value {
  return value.kind === "text" ? value : applyToTexts([value], (texts) => texts.join(separator));
}

/** As in a string with expansions, where a list is joined by spaces. A value that may be `$null` is taken not to be. */
export function concatenate(values: readonly Value[]): Value {
  return applyToTexts(
    values.map((value) => joinTexts(choice(optionsOf(value).filter((option) => option !== NULL)), " ")),
    (texts) => texts.join(""),
  );
}

/** Applies a function to each leaf of `target`, which gets its text first and then the texts of `others`. */
export function mapTexts(target: Value, apply: (...texts: string[]) => string, others: readonly Value[] = []): Value {
  return mapLeaves(target, (leaf) => applyToTexts([leaf, ...others], (texts) => apply(...texts)));
}
