import { type Edit, getNodePath, getNodeValue, type Node } from "jsonc-parser";
import { groupBy, isRecord, sortedBy, unique, uniqueBy } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { foreignHook, misshapenSettings } from "../../diagnostics/catalogue/hosts.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { HostEntry } from "../target.ts";
import { appending, edited, removing, replacing } from "./json-edit.ts";
import { firstComment, parseSettings, spanOf, trailOf } from "./settings-file.ts";

export interface Merged {
  /** Undefined where no file is needed: it would hold nothing of the user's and nothing of ours. */
  readonly text: string | undefined;
  /** The entries in `text` that are ours. One that the user had before we wanted it stays theirs. */
  readonly owned: HostEntry[];
  /** The user's lists and objects that were empty until they got entries of ours, each by its keys joined by dots. */
  readonly wereEmpty?: readonly string[];
}

/** The same for equal values, however their keys are ordered. */
function identity(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    isRecord(each) ? Object.fromEntries(sortedBy(Object.entries(each), ([key]) => key)) : each,
  );
}

function holdsComment(text: string, { offset, length }: Node): boolean {
  return firstComment(text.slice(offset, offset + length)) !== undefined;
}

function nameOf(node: Node): string {
  return getNodePath(node).join(".");
}

/** The file's outermost object has no name, and holds every entry. */
function liesIn(name: string, { at }: HostEntry): boolean {
  return name === "" || `${at.join(".")}.`.startsWith(`${name}.`);
}

/** Takes a value out together with its key, and then each object above it that was made for it alone. */
function pruning(text: string, node: Node, wereEmpty: readonly string[]): Edit[] {
  if (wereEmpty.includes(nameOf(node))) {
    return [{ offset: node.offset, length: node.length, content: node.type === "array" ? "[]" : "{}" }];
  }
  const [property, object] = [node.parent, node.parent?.parent];
  if (!property || !object) return [{ offset: 0, length: text.length, content: "" }];
  const isAlone = object.children?.length === 1;
  const around = object.parent ? object : { ...object, offset: 0, length: text.length };
  if (isAlone && !holdsComment(text, around)) return pruning(text, object, wereEmpty);
  return removing(text, object, new Set([property]));
}

/** The entries of one list. */
interface Change {
  readonly at: readonly string[];
  readonly previous: readonly HostEntry[];
  readonly wanted: readonly HostEntry[];
}

function trailIn(text: string, at: readonly string[]): Node[] {
  const root = parseSettings({ path: "", text }).value;
  return root ? trailOf(root, at) : [];
}

function withNewList(text: string, { at, wanted }: Change, trail: readonly Node[]): string {
  const parent = trail.at(-1);
  if (wanted.length === 0) return text;
  if (!parent) return withNewList("{}\n", { at, wanted, previous: [] }, trailIn("{}\n", at));
  const [key, ...below] = at.slice(trail.length - 1);
  const values = wanted.map(({ value }) => value);
  const value = below.reduceRight<unknown>((inner, name) => ({ [name]: inner }), values);
  return edited(text, appending(text, parent, [{ key, value }]));
}

function mergeList(
  text: string,
  change: Change,
  wereEmpty: readonly string[],
): { text: string; owned: readonly HostEntry[] } {
  const { at, previous, wanted } = change;
  const trail = trailIn(text, at);
  const list = trail[at.length];
  if (!list) return { text: withNewList(text, change, trail), owned: wanted };

  const items = list.children ?? [];
  const present = new Map(items.map((item, place) => [identity(getNodeValue(item)), place]));
  const placesOf = (entries: readonly HostEntry[]): Set<number> =>
    new Set(entries.flatMap(({ value }) => present.get(identity(value)) ?? []));
  const [ours, kept] = [placesOf(previous), placesOf(wanted)];
  const missing = wanted.filter(({ value }) => !present.has(identity(value)));
  const isOutdated = (_: Node, place: number): boolean => ours.has(place) && !kept.has(place);
  const owned = wanted.filter(({ value }) => {
    const place = present.get(identity(value));
    return place === undefined || ours.has(place);
  });
  if (missing.length === 0 && !items.some(isOutdated)) return { text, owned };

  if (ours.size === items.length && !holdsComment(text, list)) {
    const values = wanted.map(({ value }) => value);
    const edits = values.length > 0 ? replacing(text, list, values) : pruning(text, list, wereEmpty);
    return { text: edited(text, edits), owned };
  }
  const longer = missing.length > 0 ? edited(text, appending(text, list, missing)) : text;
  const longerList = trailIn(longer, at).at(-1) ?? list;
  const outdated = new Set(longerList.children?.filter(isOutdated));
  return { text: edited(longer, removing(longer, longerList, outdated)), owned };
}

function shapeFaults(path: string, root: Node, lists: readonly (readonly string[])[]): Diagnostic[] {
  const faults = lists.flatMap((at) =>
    trailOf(root, at).flatMap((node, depth) => {
      const expected = depth < at.length ? "object" : "array";
      return node.type === expected
        ? []
        : misshapenSettings({ keys: at.slice(0, depth), expected }, spanOf(path, node));
    }),
  );
  return uniqueBy(faults, ({ message }) => message);
}

function foreignHooks(
  path: string,
  root: Node,
  lists: readonly (readonly string[])[],
  ours: readonly HostEntry[],
): Diagnostic[] {
  const known = new Set(ours.map(({ value }) => identity(value)));
  const isForeign = (entry: string): boolean => /policy hook [a-z]/.test(entry) && !known.has(entry);
  return lists
    .filter(([key]) => key === "hooks")
    .flatMap((at) => trailOf(root, at)[at.length]?.children ?? [])
    .filter((item) => isForeign(identity(getNodeValue(item))))
    .map((item) => foreignHook({}, spanOf(path, item)));
}

/**
 * Brings our entries in a host's JSON settings from `previous` to `wanted`, and leaves all else as it is. A file that
 * is absent has empty text. After an error the text is unchanged, and so is what we own.
 */
export function mergeEntries(
  file: SourceFile,
  previous: readonly HostEntry[],
  wanted: readonly HostEntry[],
  wereEmpty?: readonly string[],
): Checked<Merged> {
  const byList = (entries: readonly HostEntry[]): Map<string, HostEntry[]> =>
    groupBy(entries, ({ at }) => identity(at));
  const [before, after] = [byList(previous), byList(uniqueBy(wanted, identity))];
  const lists = uniqueBy([...wanted, ...previous], ({ at }) => identity(at)).map(({ at }) => at);

  const parsed = file.text.trim() === "" ? undefined : parseSettings(file);
  const root = parsed?.value;
  const faults = root ? shapeFaults(file.path, root, lists) : (parsed?.diagnostics ?? []);
  if (faults.length > 0) return { value: { text: file.text, owned: [...previous], wereEmpty }, diagnostics: faults };

  const empty = root ? lists.flatMap((at) => trailOf(root, at).filter(({ children }) => children?.length === 0)) : [];
  const theirs = unique([...(wereEmpty ?? []), ...empty.map(nameOf)]);
  let { text } = file;
  const owned = lists.flatMap((at) => {
    const list = identity(at);
    const merged = mergeList(text, { at, previous: before.get(list) ?? [], wanted: after.get(list) ?? [] }, theirs);
    text = merged.text;
    return merged.owned;
  });
  const filled = theirs.filter((name) => owned.some((entry) => liesIn(name, entry)));
  const merged = { text: text === "" ? undefined : text, owned, ...(filled.length > 0 && { wereEmpty: filled }) };
  return { value: merged, diagnostics: root ? foreignHooks(file.path, root, lists, [...previous, ...wanted]) : [] };
}
