import { LIMITS } from "../base/limits.ts";
import type { Parsed } from "../base/errors.ts";
import { segmentsOf } from "../base/paths.ts";
import type { Glob, GlobBase, GlobPath } from "../ir/patterns.ts";

/** Where a layer's patterns start: at a folder of the project, or, for a layer that holds everywhere, anywhere. */
export type GlobScope = { readonly folder: string } | "everywhere";

const TOO_MANY = `it stands for more than ${LIMITS.globAlternatives} alternatives`;
const TOO_LONG = `its alternatives come to more than ${LIMITS.expandedGlobLength} characters`;

/** Expands `{a,b}`. Braces with no comma are literal, as in a shell. */
function expandBraces(text: string): Parsed<string[]> {
  if (!text.includes("{")) return { value: [text] };
  const open: { readonly before: string[]; readonly options: string[][] }[] = [];
  let current = [""];
  for (const token of text.split(/([{},])/)) {
    const group = open.at(-1);
    if (token === "{") {
      if (open.push({ before: current, options: [] }) > LIMITS.nesting) return { error: { message: TOO_MANY } };
      current = [""];
    } else if (token === "," && group) {
      group.options.push(current);
      if (group.options.flat().length > LIMITS.globAlternatives) return { error: { message: TOO_MANY } };
      current = [""];
    } else if (token === "}" && group) {
      open.pop();
      const inner =
        group.options.length === 0 ? current.map((each) => `{${each}}`) : [...group.options.flat(), ...current];
      if (group.before.length * inner.length > LIMITS.globAlternatives) return { error: { message: TOO_MANY } };
      current = group.before.flatMap((head) => inner.map((tail) => head + tail));
    } else current = current.map((each) => each + token);
  }
  return open.length === 0 ? { value: current } : { error: { message: "a `{` is never closed" } };
}

/** `a**b` crosses segments, so it is `a*b`, or `a*` and `*b` with any segments between them. */
function bracedDoubleStars(text: string): string {
  return text.replace(/\*{2,}/g, (stars, offset: number) => {
    const starts = /^$|[/{,]/.test(text.charAt(offset - 1));
    const ends = /^$|[/},]/.test(text.charAt(offset + stars.length));
    if (starts && ends) return "**";
    return "{*,*/**/*}";
  });
}

/** The alternatives of a glob, each as it would be written alone. */
export function alternativesOf(text: string): Parsed<string[]> {
  const expanded = expandBraces(bracedDoubleStars(text.normalize("NFC")));
  if (expanded.error) return expanded;
  const length = expanded.value.reduce((sum, each) => sum + each.length, 0);
  return length > LIMITS.expandedGlobLength ? { error: { message: TOO_LONG } } : expanded;
}

function pathOf(alternative: string, prefix: readonly string[]): GlobPath {
  const own = segmentsOf(alternative);
  const isFolder = own.length === 0 || alternative.endsWith("/");
  const segments = [...prefix, ...own, ...(isFolder ? ["**"] : [])];
  return {
    segments: segments.filter((segment, index) => segment !== "**" || segments[index - 1] !== "**"),
    mayBeFolder: !isFolder && !/[*?]/.test(own.at(-1) ?? ""),
  };
}

function startOf(typed: string, scope: GlobScope): { base: GlobBase; prefix: string[]; rest: string } {
  if (typed.startsWith("//")) return { base: "root", prefix: [], rest: typed.slice(2) };
  if (typed === "~" || typed.startsWith("~/")) return { base: "home", prefix: [], rest: typed.slice(2) };
  const folder = scope === "everywhere" ? [] : segmentsOf(scope.folder.normalize("NFC"));
  if (typed.slice(0, -1).includes("/")) return { base: "project", prefix: folder, rest: typed };
  const anywhere = scope === "everywhere" && segmentsOf(typed).length > 0;
  return { base: anywhere ? "root" : "project", prefix: [...folder, "**"], rest: typed };
}

export function parseGlob(text: string, scope: GlobScope): Parsed<Glob> {
  if (text.startsWith("!")) {
    return { error: { message: "a path pattern cannot be negated", hint: "list it, without the `!`, under `except`" } };
  }
  if (/^(?:\$HOME|\$\{HOME\}|%USERPROFILE%)(?:$|[\\/])/.test(text)) {
    return { error: { message: "a path pattern has no variables", hint: "start it with `~/` for the home folder" } };
  }
  const { base, prefix, rest } = startOf(text.replaceAll("\\", "/"), scope);
  const alternatives = alternativesOf(rest);
  if (alternatives.error) return alternatives;
  const paths = alternatives.value.map((alternative) => pathOf(alternative, prefix));
  if (paths.some(({ segments }) => segments.includes(".."))) {
    const hint = "start it with `~/` for the home folder, or `//` for the root of the file system";
    return { error: { message: "a path pattern cannot go up with `..`", hint } };
  }
  return { value: { text, base, paths } };
}
