import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { PathEffect } from "../ir/effect.ts";

/** Codex accepts an indented header, so a line of context that looks like one has to count as well. */
const HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to):/;

/** The files that a patch in the format of Codex's `apply_patch` writes. A move writes both of its paths. */
export function patchPaths(patch: string): string[] {
  return patch
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => HEADER.test(line))
    .map((line) => line.replace(HEADER, "").trim())
    .filter((path) => path !== "");
}

export function patchEffects(patch: string, cwd: string): PathEffect[] {
  const paths = unique(patchPaths(patch).map((path) => resolvePath(cwd, path)));
  return paths.map((path) => ({ kind: "path", access: "write", path, recursive: false }));
}

/** The two headers of a unified or a context diff. A tab sets off a time stamp. */
const FILE_HEADERS = /^(?:--- (.+)\r?\n\+\+\+|\*\*\* (.+)\r?\n---) (.+)/gm;
/** For a rename, an empty or a binary file, and a change of mode, git writes only these. */
const RENAME_HEADER = /^(?:rename (?:from|to)|copy to) (.+)/gm;
const GIT_HEADER = /^diff --git (.+)/gm;

/** Git puts a name with unusual characters in quotes, with an octal escape for each byte. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name.split("\t", 1)[0] ?? "";
  return name.slice(1, name.lastIndexOf('"')).replace(/(?:\\[0-7]{3})+|\\(.)/g, (escape, letter?: string) => {
    if (letter !== undefined) return { t: "\t", n: "\n" }[letter] ?? letter;
    return new TextDecoder().decode(Uint8Array.from(escape.split("\\").slice(1), (octal) => parseInt(octal, 8)));
  });
}

/** The second name in a `diff --git` header, if the two names differ only in their prefixes. */
function repeatedName(names: string): string[] {
  const middle = names.length >> 1;
  const [before, after] = [unquoted(names.slice(0, middle)), unquoted(names.slice(middle + 1))];
  return before.slice(1) === after.slice(1) ? [after] : [];
}

/** The files that a diff writes, without their first `strip` segments, or by default without `a/` or `b/`. */
export function diffPaths(diff: string, strip: number | undefined): string[] {
  const headed = [...diff.matchAll(FILE_HEADERS)].flatMap((names) => names.slice(1).filter(Boolean).map(unquoted));
  const repeated = [...diff.matchAll(GIT_HEADER)].flatMap(([, names = ""]) => repeatedName(names));
  const renamed = [...diff.matchAll(RENAME_HEADER)].map(([, name = ""]) => (strip === 0 ? "" : "a/") + unquoted(name));
  const stripped = (name: string): string =>
    strip === undefined ? name.replace(/^[ab]\//, "") : name.split("/").slice(strip).join("/");
  return unique([...headed, ...repeated, ...renamed].filter((name) => name !== "/dev/null").map(stripped));
}
