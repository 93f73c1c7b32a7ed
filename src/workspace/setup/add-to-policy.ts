// Adds items to a list in the project's policy by inserting text, so that every comment and all the layout stay.
import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, type ParsedNode, parseDocument, stringify } from "yaml";
import { withEachLineEndOf } from "../../backend/edits.ts";
import { listOf } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { changeOf, type FileChange, type ProjectFiles } from "../../base/project-files.ts";
import { quoted } from "../../base/text.ts";
import { findFrontmatter } from "../../frontend/data/frontmatter.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";

/** The file with the project's settings: POLICY.md, or a standalone policy.yaml whose settings one would override. */
export function settingsFile(files: ProjectFiles): string | undefined {
  if (files.has(POLICY_FILE)) return POLICY_FILE;
  const text = files.read(POLICY_DOCUMENT)?.text ?? "";
  const hasSettings = /^(?!schema_version|rules|dismissed|layers)\w+:/m.test(text) && !/^settings_from:/m.test(text);
  return hasSettings ? POLICY_DOCUMENT : undefined;
}

const splice = (text: string, start: number, end: number, inserted: string): string =>
  text.slice(0, start) + inserted + text.slice(end);

function blockItems(items: readonly unknown[], indent: string): string {
  return stringify(items, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^(?=.)/gm, indent);
}

/** Flow items are JSON unless they are plain words in YAML, so that frontmatter written as JSON stays JSON. */
function flowItems(items: readonly unknown[], isJson: boolean): string {
  return items.map((item) => (!isJson && typeof item === "string" ? item : JSON.stringify(item))).join(", ");
}

function lineEndAfter(text: string, offset: number): number {
  return text.indexOf("\n", offset - 1) + 1;
}

function withNewKey(yaml: string, root: ParsedNode | null, key: string, items: readonly unknown[]): string {
  if (isMap(root) && root.flow) {
    const [start] = root.range;
    return splice(
      yaml,
      start + 1,
      start + 1,
      `"${key}": [${flowItems(items, true)}]${root.items.length > 0 ? ", " : ""}`,
    );
  }
  const indent = /^ *(?=[^\s#])/m.exec(yaml)?.[0] ?? "";
  const value =
    typeof items[0] === "string" ? ` [${flowItems(items, false)}]\n` : `\n${blockItems(items, `${indent}  `)}`;
  return `${yaml}${indent}${key}:${value}`;
}

/** `yaml` is empty or ends with a line end. */
function withItems(yaml: string, key: string, items: readonly unknown[]): string {
  const root = parseDocument(yaml).contents;
  const pair = isMap(root) ? root.items.find((each) => isScalar(each.key) && each.key.value === key) : undefined;
  if (!pair?.value) return withNewKey(yaml, root, key, items);
  const { value } = pair;
  const [start, end] = value.range;
  const isJson = isMap(root) && root.flow === true;
  const last = isSeq(value) ? value.items.at(-1) : undefined;
  const indentAt = (offset: number): string => " ".repeat(offset - yaml.lastIndexOf("\n", offset - 1) - 1);
  if (last && isSeq(value)) {
    if (value.flow) return splice(yaml, last.range[1], last.range[1], `, ${flowItems(items, isJson)}`);
    const at = lineEndAfter(yaml, last.range[1]);
    return splice(yaml, at, at, blockItems(items, indentAt(start)));
  }
  // What is left is an empty list, no value, or one string that stands for a list.
  const all = isScalar(value) && value.value !== null ? [value.value, ...items] : items;
  const before = yaml.slice(0, start).trimEnd();
  if (isJson || typeof items[0] === "string")
    return `${before} [${flowItems(all, isJson)}]${start === end && yaml[end] === "#" ? " " : ""}${yaml.slice(end)}`;
  const at = lineEndAfter(yaml, end + 1);
  return before + yaml.slice(end, at) + blockItems(all, `${indentAt(pair.key.range[0])}  `) + yaml.slice(at);
}

/** Whether the edit added the items and changed nothing else. An alias or a merge key could make it do otherwise. */
function isFaithful(before: string, after: string, key: string, items: readonly unknown[]): boolean {
  const [old, now] = [parseDocument(before), parseDocument(after)];
  if (old.errors.length + now.errors.length > 0) return false;
  const data = (old.toJS() ?? {}) as Record<string, unknown>;
  const added = JSON.parse(JSON.stringify(items)) as unknown[];
  return isDeepStrictEqual(now.toJS(), { ...data, [key]: [...listOf(data[key] ?? undefined), ...added] });
}

/** The change that appends `items` to the list `key`. It creates the key, the frontmatter or POLICY.md as needed. */
export function addToPolicy(files: ProjectFiles, key: string, items: readonly unknown[]): FileChange {
  const path = settingsFile(files) ?? POLICY_FILE;
  const present = files.read(path);
  const refusal = new UserError(
    "cannot_edit",
    `${quoted(key)} in ${path} cannot be changed safely; \`policy validate\` shows any error, or else edit it by hand`,
  );
  let text = (present?.text ?? "").replace(/[^\n]$/, "$&\n");
  let range = path === POLICY_FILE ? findFrontmatter(text) : { start: 0, end: text.length };
  if (present?.error || range === "unclosed") throw refusal;
  if (path === POLICY_FILE && range.start === 0) {
    text = `---\n---\n${text === "" ? "" : "\n"}${text}`;
    range = { start: "---\n".length, end: "---\n".length };
  }
  const yaml = text.slice(range.start, range.end);
  const edited = withItems(yaml, key, items);
  if (!isFaithful(yaml, edited, key, items)) throw refusal;
  const mark = present?.saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  return changeOf(path, present, mark + withEachLineEndOf(present, splice(text, range.start, range.end, edited)));
}
