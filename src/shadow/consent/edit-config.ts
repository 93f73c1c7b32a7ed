import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isNode, isScalar, type Pair, parseDocument, visit, YAMLMap } from "yaml";
import { valueAt } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { type Config, parseConfig } from "./config-files.ts";
import { type PreferenceValue, SECTION } from "./preferences.ts";

function pairIn(map: unknown, key: string | undefined): Pair | undefined {
  return isMap(map) ? map.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;
}

function commentsIn(...parts: unknown[]): string | undefined {
  const comments: (string | null | undefined)[] = [];
  for (const part of parts.filter(isNode)) {
    visit(part, { Node: (_, { commentBefore, comment }) => void comments.push(commentBefore, comment) });
  }
  return comments.filter(Boolean).join("\n") || undefined;
}

function isEmpty(node: unknown): boolean {
  return node === undefined || (isScalar(node) && node.value === null) || (isMap(node) && node.items.length === 0);
}

function set(document: Document, path: readonly string[], value: PreferenceValue): void {
  for (let depth = 1; depth < path.length; depth++) {
    const node = document.getIn(path.slice(0, depth), true);
    if (!isEmpty(node)) continue;
    // Turn an absent, null or `{}` parent into a block map.
    const block = Object.assign(new YAMLMap(), { commentBefore: commentsIn(node) });
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const pair = pairIn(parent, path[depth - 1]);
    if (pair) pair.value = block;
    else document.setIn(path.slice(0, depth), block);
  }
  document.setIn(path, value);
}

/** Removes a key, and moves its comments to the end of its map. */
function unset(document: Document, path: readonly string[]): void {
  const map = document.getIn(path.slice(0, -1), true);
  const pair = pairIn(map, path.at(-1));
  if (!isMap(map) || !pair) return;
  map.items.splice(map.items.indexOf(pair), 1);
  map.comment = [commentsIn(pair.key, pair.value), map.comment].filter(Boolean).join("\n") || undefined;
}

/** The range to rewrite: only our section, or the whole file if its top level is indented or in flow style. */
function sectionRange(text: string): readonly [number, number] {
  const { contents } = parseDocument(text);
  if (isMap(contents) && (contents.flow || /[^\n]/.test(text[contents.range[0] - 1] ?? ""))) return [0, text.length];
  if (pairIn(contents, "<<")) throw new Error("the section may be merged in from elsewhere");
  const { key, value } = pairIn(contents, SECTION) ?? {};
  if (isNode(key) && key.range && isNode(value) && value.range) {
    const lineEnd = text.indexOf("\n", value.range[2] - 1);
    return [key.range[0], lineEnd + 1];
  }
  const end = /^\.\.\.(?=\s)/m.exec(text)?.index ?? text.length;
  return [end, end];
}

function rewrite(text: string, path: readonly string[], value: PreferenceValue | undefined): string {
  const [start, end] = sectionRange(text);
  const section = text.slice(start, end);
  const document = parseDocument(section);
  if (value === undefined) unset(document, path);
  else set(document, path, value);
  const indent = /^ +(?=[^\s#])/m.exec(section)?.[0].length ?? 2;
  return text.slice(0, start) + document.toString({ indent, lineWidth: 0 }) + text.slice(end);
}

function savedLike(saved: string, text: string): string {
  const mark = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  return mark + (saved.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

const otherSections = (config: Config): Config => ({ ...config, [SECTION]: undefined });

/** Sets a key, or removes it for an undefined value. Comments, line ends and the other sections stay as they are. */
export function editConfig(saved: string, file: string, name: string, value: PreferenceValue | undefined): string {
  const before = parseConfig(saved, file);
  if (valueAt(before, name.split(".")) === value) return saved;
  try {
    const text = rewrite(sourceFile(file, saved).text.replace(/[^\n]$/, "$&\n"), name.split("."), value);
    const after = parseConfig(text, file);
    if (valueAt(after, name.split(".")) === value && isDeepStrictEqual(otherSections(after), otherSections(before))) {
      return savedLike(saved, text);
    }
  } catch {
    // An alias, a merge key or a value in the way of the key is refused like an edit that went wrong.
  }
  throw new UserError("cannot_edit", `${file}: ${quoted(name)} cannot be changed safely; edit the file by hand`);
}
