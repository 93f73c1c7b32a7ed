// Removes from a script the text that it writes into files, and the values of its variables. Text that a shell may run
// stays.
import { once } from "../../base/collections.ts";
import { OMITTED } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { mayHoldContent, mayHoldValues, type ScriptOutline, type ScriptPart } from "../../shell/bash/data-flow.ts";
import { outlineOf } from "../../shell/bash/reader.ts";
import { quoteWord } from "../../shell/quote.ts";
import { isSetting, neededText } from "./needed-text.ts";
import { dataLiterals, mayHoldData } from "./powershell-data.ts";
import { abridgeUnparsed, withoutPowerShellStrings, withoutWrittenLiterals } from "./unparsed-text.lazy.ts";

/** A span of a script, and what the log shows in its place. */
interface Elision {
  readonly start: number;
  readonly end: number;
  readonly shown: string;
  /** Whether it is an argument whose position matters, so that it is not merged with the elision before it. */
  readonly isOperand?: boolean;
}

/** A longer string or value is left out without being searched. */
const MAX_NESTED = 2 ** 14;

/** The headers of a patch say which files it writes. */
function abridgePatch(patch: string): string {
  return [...patch.split("\n").filter((line) => line.startsWith("*** ")), OMITTED].join("\n");
}

/** Whether a variable's value stays in the log. */
type KeepsValue = (value: string) => boolean;

function elisionsOf({ parts }: ScriptOutline, keepsValue: KeepsValue): Elision[] {
  // In a loop or a function, the same text may be written once and run another time.
  const isRun = (part: ScriptPart): boolean =>
    part.kind === "value" ? keepsValue(part.value) : "stream" in part && part.stream.sink === "shell";
  const run = new Set(parts.filter(isRun).map(({ start }) => start));
  return parts.flatMap((part): Elision | [] => {
    if (part.kind === "substitution") return [];
    if (part.kind === "value" || part.kind === "edit") {
      return run.has(part.start) ? [] : { ...part, shown: quoteWord(part.shown), isOperand: true };
    }
    if (part.kind === "script") {
      const abridged = abridgeOutline(part.script, keepsValue);
      return abridged === part.script.text ? [] : { ...part, shown: quoteWord(abridged) };
    }
    if (part.kind === "patch") return { ...part, shown: quoteWord(abridgePatch(part.text)) };
    if (part.kind === "powershell" || part.kind === "code") {
      const text = part.text.replaceAll(UNKNOWN, "$UNKNOWN");
      const abridged = part.kind === "code" ? withoutWrittenLiterals(text) : withoutPowerShellText(text);
      return abridged === text ? [] : { ...part, shown: quoteWord(abridged) };
    }
    const isValue = part.kind === "printed" && part.stream.sink === "variable" && !keepsValue(part.value);
    const isContent = part.kind === "here-document" || part.stream.sink === "file" || isValue;
    return isContent && !run.has(part.start) ? { ...part, shown: OMITTED } : [];
  });
}

/** Splits the elisions around the substitutions in them, which are commands. Both lists are sorted. */
function aroundSubstitutions(
  text: string,
  elisions: readonly Elision[],
  substitutions: readonly Omit<Elision, "shown">[],
): Elision[] {
  let next = 0;
  return elisions.flatMap((elision) => {
    const pieces: Elision[] = [];
    let start = elision.start;
    for (let kept; (kept = substitutions[next]) && kept.start < elision.end; next += 1) {
      if (kept.start < start) continue;
      pieces.push({ start, end: kept.start, shown: OMITTED });
      start = kept.end;
    }
    if (pieces.length === 0) return elision;
    pieces.push({ start, end: elision.end, shown: OMITTED });
    const hasText = (piece: Elision): boolean => /[^'"]/.test(text.slice(piece.start, piece.end));
    if (!pieces.some(hasText)) return [];
    // A piece that is only a quote goes too, since the quote that matches it may be in another piece.
    return pieces.map((piece, at) => ({ ...piece, shown: hasText(piece) ? (at === 0 ? elision.shown : OMITTED) : "" }));
  });
}

function abridgeOutline(outline: ScriptOutline, keepsValue: KeepsValue): string {
  const { text, parts, isComplete } = outline;
  if (!isComplete) return abridgeUnparsed(text);
  parts.sort((a, b) => a.start - b.start);
  const substitutions = parts.filter(({ kind }) => kind === "substitution");
  const distinct = elisionsOf(outline, keepsValue).filter(({ start }, at, all) => start !== all[at - 1]?.start);
  let abridged = "";
  let last: Elision | undefined;
  for (const elision of aroundSubstitutions(text, distinct, substitutions).sort((a, b) => a.start - b.start)) {
    if (last && elision.start < last.end) continue;
    const between = text.slice(last?.end ?? 0, elision.start);
    const mayMerge = last?.shown === OMITTED && elision.shown === OMITTED && !elision.isOperand;
    if (!mayMerge || between.replaceAll("\\\n", "").trim() !== "") abridged += between + elision.shown;
    last = elision;
  }
  return abridged + text.slice(last?.end ?? 0);
}

export function withoutWrittenText(script: string): string {
  if (!mayHoldContent(script) && !mayHoldValues(script)) return script;
  const { outline, effects } = outlineOf(script);
  // A nested script holds its own assignments, which must not make their values look needed.
  const needed = once(() => neededText(effects, (word) => /[\s;]/.test(word) && mayHoldValues(word)));
  const isNeeded = (word: string): boolean => word === "" || needed().includes(word);
  const keepsValue: KeepsValue = (value) =>
    isSetting(value) || (value.length <= MAX_NESTED && value.replaceAll(UNKNOWN, " ").split(/\s+/).every(isNeeded));
  return abridgeOutline(outline, keepsValue);
}

/** The same for PowerShell. A script that does not parse loses all its strings. */
export function withoutPowerShellText(script: string): string {
  if (!mayHoldData(script)) return script;
  const literals = dataLiterals(script);
  if (!literals) return withoutPowerShellStrings(script);
  let [kept, reached] = ["", 0];
  for (const { start, end, text, isData, isWhole, abridged } of literals) {
    // A string that a command takes may be a script, as that of `pwsh -c` or `bash -c` is.
    const nested = (): string => (text.length > MAX_NESTED ? OMITTED : withoutWrittenText(withoutPowerShellText(text)));
    const shown = abridged ?? (isData ? abridgePatch(text) : withoutWrittenLiterals(/\s/.test(text) ? nested() : text));
    if (shown === text) continue;
    kept += script.slice(reached, start) + (isWhole ? `'${shown.replaceAll("'", "''")}'` : OMITTED);
    reached = end;
  }
  return kept + script.slice(reached);
}
