import { type Edit, getNodePath, getNodeValue, type Node } from "jsonc-parser";
import { groupBy, isRecord, sortedBy, unique, uniqueBy } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { foreignHook, misshapenSettings } from "../../diagnostics/catalogue/hosts.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { HostEntry } from "../target.ts";
import { appendEdits, applyEdits, removeEdits, replaceEdits } from "./json-edit.ts";
import { firstComment, parseSettings, spanOf, nodesAlong } from "./settings-file.ts";

export interface MergedSettings {
  /** Undefined if the file would hold nothing, and so should not exist. */
  readonly text: string | undefined;
  /** The entries in `text` that we own. An entry that the user had already stays theirs. */
  readonly owned: HostEntry[];
  /** The user's lists and objects that were empty before we added entries, as dotted key paths. */
  readonly wereEmpty?: readonly string[];
}

/** A key that is the same for equal values, whatever the order of their properties. */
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

/** Whether the entry is inside the value at the key path `name`. The root object's path is empty. */
function isInside(name: string, { at }: HostEntry): boolean {
  return name === "" || `${at.join(".")}.`.startsWith(`${name}.`);
}

/** The edits that remove a value with its key, and each enclosing object that we created only for it. */
function pruneEdits(text: string, node: Node, wereEmpty: readonly string[]): Edit[] {
  if (wereEmpty.includes(nameOf(node))) {
    return [{ offset: node.offset, length: node.length, content: node.type === "array" ? "[]" : "{}" }];
  }
  const [property, object] = [node.parent, node.parent?.parent];
  if (!property || !object) return [{ offset: 0, length: text.length, content: "" }];
  const isAlone = object.children?.length === 1;
  const around = object.parent ? object : { ...object, offset: 0, length: text.length };
  if (isAlone && !holdsComment(text, around)) return pruneEdits(text, object, wereEmpty);
  return removeEdits(text, object, new Set([property]));
}

/** The old and the new entries of one list. */
interface Change {
  readonly at: readonly string[];
  readonly previous: readonly HostEntry[];
  readonly wanted: readonly HostEntry[];
}

function nodesInText(text: string, at: readonly string[]): Node[] {
  const root = parseSettings({ path: "", text }).value;
  return root ? nodesAlong(root, at) : [];
}

function withNewList(text: string, { at, wanted }: Change, nodes: readonly Node[]): string {
  const parent = nodes.at(-1);
  if (wanted.length === 0) return text;
  if (!parent) return withNewList("{}\n", { at, wanted, previous: [] }, nodesInText("{}\n", at));
  const [key, ...below] = at.slice(nodes.length - 1);
  const values = wanted.map(({ value }) => value);
  const value = below.reduceRight<unknown>((inner, name) => ({ [name]: inner }), values);
  return applyEdits(text, appendEdits(text, parent, [{ key, value }]));
}

function mergeList(
  text: string,
  change: Change,
  wereEmpty: readonly string[],
): { text: string; owned: readonly HostEntry[] } {
  const { at, previous, wanted } = change;
  const nodes = nodesInText(text, at);
  const list = nodes[at.length];
  if (!list) return { text: withNewList(text, change, nodes), owned: wanted };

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
    const edits = values.length > 0 ? replaceEdits(text, list, values) : pruneEdits(text, list, wereEmpty);
    return { text: applyEdits(text, edits), owned };
  }
  const longer = missing.length > 0 ? applyEdits(text, appendEdits(text, list, missing)) : text;
  const longerList = nodesInText(longer, at).at(-1) ?? list;
  const outdated = new Set(longerList.children?.filter(isOutdated));
  return { text: applyEdits(longer, removeEdits(longer, longerList, outdated)), owned };
}

function checkShape(path: string, root: Node, lists: readonly (readonly string[])[]): Diagnostic[] {
  const errors = lists.flatMap((at) =>
    nodesAlong(root, at).flatMap((node, depth) => {
      const expected = depth < at.length ? "object" : "array";
      return node.type === expected
        ? []
        : misshapenSettings({ keys: at.slice(0, depth), expected }, spanOf(path, node));
    }),
  );
  return uniqueBy(errors, ({ message }) => message);
}

function foreignHooks(
  path: string,
  root: Node,
  lists: readonly (readonly string[])[],
  ours: readonly HostEntry[],
): Diagnostic[] {
  const known = new Set(ours.map(({ value }) => identity(value)));
  const isForeign = (entry: string): boolean => /(?:policy|run\.cjs\S*) hook [a-z]/.test(entry) && !known.has(entry);
  return lists
    .filter(([key]) => key === "hooks")
    .flatMap((at) => nodesAlong(root, at)[at.length]?.children ?? [])
    .filter((item) => isForeign(identity(getNodeValue(item))))
    .map((item) => foreignHook({}, spanOf(path, item)));
}

/**
 * Changes our entries in a host's JSON settings from `previous` to `wanted`, and leaves the rest as it is. Pass empty
 * text for an absent file. After an error, both the text and the owned entries are unchanged.
 */
export function mergeEntries(
  file: SourceFile,
  previous: readonly HostEntry[],
  wanted: readonly HostEntry[],
  wereEmpty?: readonly string[],
): Checked<MergedSettings> {
  const byList = (entries: readonly HostEntry[]): Map<string, HostEntry[]> =>
    groupBy(entries, ({ at }) => identity(at));
  const [before, after] = [byList(previous), byList(uniqueBy(wanted, identity))];
  const lists = uniqueBy([...wanted, ...previous], ({ at }) => identity(at)).map(({ at }) => at);

  const parsed = file.text.trim() === "" ? undefined : parseSettings(file);
  const root = parsed?.value;
  const errors = root ? checkShape(file.path, root, lists) : (parsed?.diagnostics ?? []);
  if (errors.length > 0) return { value: { text: file.text, owned: [...previous], wereEmpty }, diagnostics: errors };

  const empty = root
    ? lists.flatMap((at) => nodesAlong(root, at).filter(({ children }) => children?.length === 0))
    : [];
  const theirs = unique([...(wereEmpty ?? []), ...empty.map(nameOf)]);
  let { text } = file;
  const owned = lists.flatMap((at) => {
    const list = identity(at);
    const merged = mergeList(text, { at, previous: before.get(list) ?? [], wanted: after.get(list) ?? [] }, theirs);
    text = merged.text;
    return merged.owned;
  });
  const filled = theirs.filter((name) => owned.some((entry) => isInside(name, entry)));
  const merged = { text: text === "" ? undefined : text, owned, ...(filled.length > 0 && { wereEmpty: filled }) };
  return { value: merged, diagnostics: root ? foreignHooks(file.path, root, lists, [...previous, ...wanted]) : [] };
}
