// A file, a location and a command are each kept as their path, so their properties are parts of that text.
import { baseName, folderName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown } from "../../programs/path-effects.ts";
import type { PowerShellFrame } from "./frame.ts";
import { booleanText } from "./operators.ts";
import { list, mapLeaves, mapTexts, text, UNKNOWN_VALUE, type Value } from "./values.ts";

const WHOLE_PATH = new Set(["fullname", "path", "providerpath", "pspath", "source", "definition"]);

function slashed(path: string): string {
  return path.replaceAll("\\", "/").replace(/(?<=.)\/$/, "");
}

export function parentOf(path: string): string {
  if (!isKnown(baseName(slashed(path)))) return UNKNOWN;
  return folderName(slashed(path)) || (/^[\\/]/.test(path) ? "/" : "");
}

export function leafOf(path: string): string {
  const name = baseName(slashed(path));
  return isKnown(name) ? name : UNKNOWN;
}

export function stemOf(path: string): string {
  return leafOf(path).replace(/\.[^.]*$/, "");
}

export function extensionOf(path: string): string {
  return isKnown(leafOf(path)) ? leafOf(path).slice(stemOf(path).length) : UNKNOWN;
}

const PARTS = new Map([
  ["name", leafOf],
  ["pschildname", leafOf],
  ["basename", stemOf],
  ["extension", extensionOf],
  ["directory", parentOf],
  ["directoryname", parentOf],
  ["parent", parentOf],
]);

/** `name` is in lower case. The property of a list is that of each of its items. */
export function propertyOf(target: Value, name: string, { interpreter }: PowerShellFrame): Value {
  const isFolder = (path: string): string =>
    booleanText(
      isKnown(path) && path.startsWith("/") ? interpreter.metered.system.namesIn(path) !== undefined : undefined,
    );
  const part = name === "psiscontainer" ? isFolder : PARTS.get(name);
  if (name === "count" || name === "length") return UNKNOWN_VALUE;
  return mapLeaves(target, (leaf) => {
    if (leaf.kind === "table") {
      const all =
        name === "keys" ? [...leaf.entries.keys()].map(text) : name === "values" && [...leaf.entries.values()];
      return leaf.entries.get(name) ?? (all ? list(all) : UNKNOWN_VALUE);
    }
    if (WHOLE_PATH.has(name)) return { ...leaf, isFileObject: false };
    return part ? mapTexts(leaf, part) : UNKNOWN_VALUE;
  });
}
