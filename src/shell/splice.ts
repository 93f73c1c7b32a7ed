import { groupBy, uniqueBy } from "../base/collections.ts";
import type { CommandEdit, Quoting, ScriptSpan } from "../ir/effect.ts";
import { isKnown } from "../programs/path-effects.ts";
import { quoteWord } from "./quote.ts";

interface Patch {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Escapes text for each kind of quoting. */
const ESCAPING: Readonly<Record<Quoting, (text: string) => string>> = {
  bare: (text) => text && quoteWord(text),
  single: (text) => text.replaceAll("'", "'\\''"),
  double: (text) => text.replace(/[$`"\\]/g, "\\$&"),
  backtick: (text) => text.replace(/[$`\\]/g, "\\$&"),
  "here-document": (text) => text.replace(/[$`\\]/g, "\\$&"),
  "quoted-here-document": (text) => text,
  powershell: (text) => text,
};

/** A word that PowerShell and `cmd` take as it is, in quotes or not. PowerShell splits `-a.b` and `-a:b` in two. */
const PLAIN_IN_POWERSHELL = /^(?:(?:--|(?!-))[\w./:=+-]+|-[\w=-]+)$/;

function escaped(text: string, { quotings }: ScriptSpan): string {
  return quotings.reduce((inner, quoting) => ESCAPING[quoting](inner), text);
}

/** Removes a word and one space: the space before it, or the one after it if the word leads its command. */
function removal(script: string, { start, end }: ScriptSpan, leads: boolean): Patch {
  if (leads) return { start, end: script[end] === " " ? end + 1 : end, text: "" };
  return { start: script[start - 1] === " " && script[start - 2] !== "\\" ? start - 1 : start, end, text: "" };
}

/** Replaces one word. If `words` includes the old word, that keeps its original quotes and expansions. */
function patchOf(
  script: string,
  span: ScriptSpan,
  old: string,
  words: readonly string[],
  leads: boolean,
): Patch | undefined {
  if (words.length === 0) return removal(script, span, leads);
  const kept = words.indexOf(old);
  // A new line could end a here-document.
  if (words.some((word, at) => at !== kept && (!isKnown(word) || word.includes("\n")))) return undefined;
  const isPlain = (word: string, at: number): boolean => at === kept || PLAIN_IN_POWERSHELL.test(word);
  if (span.quotings.includes("powershell") && !words.every(isPlain)) return undefined;
  const written = words.map((word, at) => quoteWord(word, leads && at === 0));
  // Digits before a redirect would be taken for its descriptor.
  const gap = /^\d+$/.test(written.at(-1) ?? "") && /[<>]/.test(script[span.end] ?? "") ? " " : "";
  if (kept < 0) return { ...span, text: escaped(written.join(" ") + gap, span) };
  const before = written.slice(0, kept).map((word) => `${word} `);
  const after = written.slice(kept + 1).map((word) => ` ${word}`);
  const original = script.slice(span.start, span.end);
  return { ...span, text: escaped(before.join(""), span) + original + escaped(after.join("") + gap, span) };
}

/** Text that runs several times, in a loop or a function, can change only if each run asks for the same change. */
function agreedPatches(script: string, commands: readonly CommandEdit[]): Patch[] | undefined {
  const candidates: (Patch & { readonly runs: number })[] = [];
  for (const { command, edits } of commands) {
    const source = command.source?.();
    const { argv } = command.invocation;
    const removed = new Set(edits.flatMap(({ index, words }) => (words.length === 0 ? index : [])));
    const firstKept = argv.findIndex((_, index) => !removed.has(index));
    for (const { index, words } of edits) {
      const span = source?.spans[index];
      const patch = span && patchOf(script, span, argv[index] ?? "", words, index <= firstKept);
      if (!source || !patch) return undefined;
      candidates.push({ ...patch, runs: source.runs });
    }
  }
  const keyOf = ({ start, end, text }: Patch): string => `${start} ${end} ${text}`;
  const isAgreed = [...groupBy(candidates, keyOf).values()].every((same) =>
    same.every(({ runs }) => runs <= same.length),
  );
  return isAgreed ? uniqueBy(candidates, keyOf) : undefined;
}

/** The script with these edits made and nothing else changed, or undefined where that cannot be done safely. */
export function spliceScript(script: string, edits: readonly CommandEdit[]): string | undefined {
  const patches = agreedPatches(script, edits)?.toSorted((a, b) => a.start - b.start);
  if (!patches) return undefined;
  let [spliced, reached] = ["", 0];
  for (const { start, end, text } of patches) {
    if (start < reached) return undefined;
    spliced += script.slice(reached, start) + text;
    reached = end;
  }
  return spliced + script.slice(reached);
}
