import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { PathEffect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";

/** Codex accepts an indented header, so a line of context that looks like one has to count as well. */
const HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):/;

/** The writes of a patch in the format of Codex's `apply_patch`. A move writes both of its paths. */
export function patchEffects(patch: string, cwd: string): PathEffect[] {
  const paths = patch
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => HEADER.test(line))
    .map((line) => line.replace(HEADER, "").trim())
    .filter((path) => path !== "" && !path.includes(UNKNOWN));
  return unique(paths.map((path) => resolvePath(cwd, path))).map((path) => ({
    kind: "path",
    access: "write",
    path,
    recursive: false,
  }));
}
