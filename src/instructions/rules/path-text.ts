// Converts a path as written in prose to a glob.
import { EXTENSIONS, SUFFIXES, SYSTEM_FOLDERS } from "../../../grammar/sentence/lexicon/files.ts";
import { isPath } from "../../../grammar/sentence/shapes.ts";
import { unique } from "../../base/collections.ts";
import { segmentsOf } from "../../base/paths.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import type { Trigger } from "../meaning/triggers.ts";
import { isName, wordsIn } from "../meaning/words.ts";
import type { FileContext, SentenceContext } from "./extraction.ts";

export function exists(path: string, { folder, repo }: FileContext): boolean {
  return repo.hasPath([...segmentsOf(folder), ...segmentsOf(path)].join("/"));
}

/** The folder that a row of a table is about. */
function folderOfRow({ statement: { layout, parts } }: SentenceContext): string | undefined {
  return layout === "row" ? /^`([\w./-]+\/)`$/.exec(parts[0] ?? "")?.[1] : undefined;
}

/** The folder that the nearest heading or parent item names, if it names just one. */
function folderAbove({ statement }: SentenceContext): string | undefined {
  const [lead] = statement.leads.filter(({ layout }) => layout === "heading" || layout === "item");
  const names = (lead ? parseStatement(lead).directives : []).flatMap(wordsIn).filter(isName);
  const text = names.length === 1 ? names[0]?.text : undefined;
  return text && isPath(text) && /\/[\w-]*$/.test(text) && !/[*<{]/.test(text) ? text : undefined;
}

export function joinPaths(folder: string, path: string): string {
  return `${folder.replace(/\/(\*\*)?$/, "")}/${path.replace(/^\.?\//, "")}`;
}

/** Resolves a path against the folder above it, if it is an entry in that folder's listing or it exists there. */
function placed(path: string, isTopic: boolean, context: SentenceContext): string {
  const row = folderOfRow(context) === path ? undefined : folderOfRow(context);
  const folder = row ?? folderAbove(context);
  if (!folder || /^[~/*]/.test(path) || segmentsOf(folder)[0] === segmentsOf(path)[0]) return path;
  const joined = joinPaths(folder, path.includes("*") && !path.includes("/") ? `**/${path}` : path);
  return exists(joined, context) || ((isTopic || row) && !exists(path, context)) ? joined : path;
}

/** Removes the file's own folder from a path that a nested file wrote from the project's root. */
function withoutOwnFolder(path: string, context: SentenceContext): string {
  const prefix = `${context.folder}/`;
  return context.folder !== "" && path.startsWith(prefix) && !exists(path, context)
    ? path.slice(prefix.length - 1)
    : path;
}

/** Whether a name is a file name ending: "a `.proto` file", "`_pb2.py` files". */
export function isEnding(path: string): boolean {
  const [, suffix, extension = ""] = /^([._][a-z\d]+)?\.(\w+)$/.exec(path.toLowerCase()) ?? [];
  const isDotfile = [suffix?.slice(1), extension].some((part) => part === "env" || part === "config");
  return (
    !isDotfile &&
    EXTENSIONS.has(extension) &&
    (suffix === undefined || SUFFIXES.has(suffix) || EXTENSIONS.has(suffix.slice(1)))
  );
}

/** Whether a list has `docs/out/` beside `out/`. The short path then means only the top-level folder. */
function hasNestedNamesake(path: string, { neighbours }: SentenceContext): boolean {
  return !path.slice(0, -1).includes("/") && neighbours.some(({ text }) => text.includes(`/${path}\``));
}

export function globOf(written: string, context: SentenceContext, isTopic = false): string {
  const path = withoutOwnFolder(placed(written, isTopic, context), context)
    .replace(/<[^<>]*>|\{\w+\}|\[\w+\](?=\.|$)/g, "*")
    .replace(/\/\.\.\.(?=\/|$)/g, "/**")
    .replace(/^\.\//, "/");
  if (isEnding(path)) return `*${path}`;
  if (isTopic && hasNestedNamesake(path, context)) return `/${path}`;
  if (path.startsWith("/") && SYSTEM_FOLDERS.has(segmentsOf(path)[0] ?? "")) return `/${path}`;
  // People write `*/gen/` for any depth, and `gen/*` for all that is in it.
  return path.replace(/^\*\//, "**/").replace(/\/\*$/, "/**");
}

export function globsOf({ paths, kinds }: Trigger, context: SentenceContext): string[] {
  return unique([...paths.map((path) => globOf(path, context)), ...kinds]);
}
