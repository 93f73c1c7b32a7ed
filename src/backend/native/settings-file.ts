// Reads a host's JSON settings, and reports what in them keeps our entries from taking effect.
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { type ProjectFiles, readableFile } from "../../base/project-files.ts";
import type { SourceFile, Span } from "../../base/source.ts";
import { invalidSyntax, limitExceeded, mergeConflict } from "../../diagnostics/catalogue/files.ts";
import { hooksDisabled, ignoredSettings } from "../../diagnostics/catalogue/hosts.ts";
import { type Checked, type Diagnostic, failed, startOf } from "../../diagnostics/diagnostic.ts";

export function spanOf(file: string, { offset, length }: Pick<Node, "offset" | "length">): Span {
  return { file, start: offset, end: offset + length };
}

/** Reads JSON that may have comments. */
export function parseSettings({ path, text }: SourceFile): Checked<Node | undefined> {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors);
    const [first] = errors;
    if (!first) return { value: root, diagnostics: [] };
    const problem = printParseErrorCode(first.error)
      .replace(/(?<=.)[A-Z]/g, " $&")
      .toLowerCase();
    const marker = text.search(/^<{7} /m);
    if (marker >= 0) return failed(mergeConflict(undefined, spanOf(path, { offset: marker, length: 7 })));
    const hint = "fix the file, which is left as it is until then";
    return failed(invalidSyntax({ language: "JSON", problem, hint }, spanOf(path, first)));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return failed(limitExceeded({ limit: "nesting" }, startOf(path)));
  }
}

/** The nodes from the root along `keys`, as far as they exist. Of duplicate keys the last counts, as in the hosts. */
export function nodesAlong(root: Node, keys: readonly string[]): Node[] {
  const [key, ...rest] = keys;
  const properties = root.type === "object" ? root.children : undefined;
  const next = properties?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  return next ? [root, ...nodesAlong(next, rest)] : [root];
}

/** The value of a setting, or undefined if the file is unreadable or lacks it. */
export function settingIn(files: ProjectFiles, path: string, keys: readonly string[]): Node | undefined {
  const file = readableFile(files, path);
  const root = file && parseSettings(file).value;
  return root && nodesAlong(root, keys)[keys.length];
}

export function firstComment(text: string): Pick<Node, "offset" | "length"> | undefined {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    if (text[offset] === "/") return { offset, length: scanner.getTokenLength() };
  }
  return undefined;
}

/** Reports a comment in a file that its host reads as strict JSON. */
export function commentsIn(files: ProjectFiles, path: string, host: string): Diagnostic[] {
  const comment = firstComment(readableFile(files, path)?.text ?? "");
  return comment ? [ignoredSettings({ host, cause: "this comment" }, spanOf(path, comment))] : [];
}

/**
 * Warns if the setting at `keys` is `off`, or is a list that holds `off`. A function tests each value instead. The
 * first of `paths` that has the setting decides.
 */
export function switchedOff(
  files: ProjectFiles,
  paths: readonly string[],
  keys: readonly string[],
  off: boolean | string | ((value: unknown) => boolean),
): Diagnostic[] {
  for (const path of paths) {
    const node = settingIn(files, path, keys);
    if (!node) continue;
    const found = (node.children ?? [node]).find(({ value }) =>
      typeof off === "function" ? off(value) : value === off,
    );
    return found ? [hooksDisabled({ setting: keys.join(".") }, spanOf(path, found))] : [];
  }
  return [];
}
