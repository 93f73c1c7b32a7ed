import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { PathEffect } from "../ir/effect.ts";
import type { Replacement } from "../ir/written.ts";

/** A file that a patch writes, under the name that the patch gives it. */
export interface PatchedFile extends Pick<PathEffect, "content" | "edit" | "deletes"> {
  readonly name: string;
}

/** Each hunk replaces its context and its removed lines by its context and its added lines. */
function replacementsOf(body: string): Replacement[] {
  return body
    .replaceAll("\r\n", "\n")
    .split(/^@@.*\n?/m)
    .flatMap((hunk) => {
      const lines = hunk
        .replace(/(?<!\n)\n+$/, "")
        .split("\n")
        .filter((line) => /^(?:[ +-]|$)/.test(line));
      const without = (mark: string): string =>
        lines.flatMap((line) => (line.startsWith(mark) ? [] : `${line.slice(1)}\n`)).join("");
      return lines.some((line) => /^[+-]/.test(line)) ? { old: without("+"), new: without("-") } : [];
    });
}

/** Codex accepts an indented header, so a line of context that looks like one has to count as well. */
const HEADER = /^[^\S\n]*\*\*\* (Add File|Update File|Delete File|Move to):(.*)/gm;

/** The files that a patch in the format of Codex's `apply_patch` writes. A move writes both of its paths. */
export function patchFiles(patch: string, cwd: string): PatchedFile[] {
  const headers = [...patch.matchAll(HEADER)];
  const files = headers.flatMap(({ 0: header, 1: verb, 2: given = "", index }, at): PatchedFile[] => {
    const [name, next] = [given.trim(), headers[at + 1]];
    const replacements = (): Replacement[] =>
      replacementsOf(patch.slice(index + header.length, next?.index).replace(/^\r?\n/, ""));
    if (name === "") return [];
    if (verb === "Delete File" || next?.[1] === "Move to") return [{ name, deletes: true }];
    if (verb === "Add File") return [{ name, content: () => ({ text: replacements()[0]?.new ?? "", appends: false }) }];
    const from = verb === "Move to" ? resolvePath(cwd, headers[at - 1]?.[2]?.trim() ?? name) : undefined;
    return [{ name, edit: () => ({ replacements: replacements(), from }) }];
  });
  // To delete a file and add it again is to rewrite it.
  const kept = new Set(files.flatMap(({ name, deletes }) => (deletes ? [] : name)));
  return files.filter(({ name, deletes }) => !deletes || !kept.has(name));
}

export function patchEffects(patch: string, cwd: string): PathEffect[] {
  return patchFiles(patch, cwd).map(({ name, ...write }) => ({
    ...write,
    kind: "path",
    access: "write",
    path: resolvePath(cwd, name),
    recursive: false,
  }));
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
export function diffFiles(diff: string, strip: number | undefined): PatchedFile[] {
  const headers = [...diff.matchAll(FILE_HEADERS)];
  const headed = headers.flatMap((names) => names.slice(1).filter(Boolean).map(unquoted));
  const repeated = [...diff.matchAll(GIT_HEADER)].flatMap(([, names = ""]) => repeatedName(names));
  const renamed = [...diff.matchAll(RENAME_HEADER)].map(([, name = ""]) => (strip === 0 ? "" : "a/") + unquoted(name));
  const stripped = (name: string): string =>
    strip === undefined ? name.replace(/^[ab]\//, "") : name.split("/").slice(strip).join("/");
  const writes = new Map<string, Omit<PatchedFile, "name">>();
  for (const [, name = ""] of diff.matchAll(/^rename from (.+)/gm))
    writes.set(stripped((strip === 0 ? "" : "a/") + unquoted(name)), { deletes: true });
  for (const [at, { 0: header, 1: before, 3: after = "", index }] of headers.entries()) {
    // A context diff has no `before` here, and its hunks are not read.
    if (before === undefined) continue;
    const body = (): string => diff.slice(index + header.length, headers[at + 1]?.index).replace(/^diff [^]*/m, "");
    if (unquoted(after) === "/dev/null") writes.set(stripped(unquoted(before)), { deletes: true });
    else writes.set(stripped(unquoted(after)), { edit: () => ({ replacements: replacementsOf(body()) }) });
  }
  return unique([...headed, ...repeated, ...renamed].filter((name) => name !== "/dev/null").map(stripped)).map(
    (name) => ({ name, ...writes.get(name) }),
  );
}
