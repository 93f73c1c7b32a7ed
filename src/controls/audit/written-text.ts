// Removes from a script the text that it writes into files. Text that a shell may run stays.
import { UNKNOWN } from "../../ir/invocation.ts";
import { mayHoldContent, type ScriptOutline } from "../../shell/bash/data-flow.ts";
import { outlineOf } from "../../shell/bash/reader.ts";
import { dataLiterals, mayHoldData } from "../../shell/powershell-data.ts";
import { quoteWord } from "../../shell/quote.ts";

export const OMITTED = "…";

/** A span of a script, and what the log shows in its place. */
interface Elision {
  readonly start: number;
  readonly end: number;
  readonly shown: string;
}

const HERE_DOCUMENT = /(<<-?(?: ?['"\\]| (?=[A-Z])|)([A-Za-z_]\w*).*\n?)[^]*?(\n\t*\2(?=\r?\n|$)|$)/g;
const PRINTED_WORDS = /\b((?:echo|printf) +)(?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|\\\n|[^\n;&|<>'"])+/g;
/** The most of an unparsed script that is searched. The log keeps far less. */
const MAX_UNPARSED = 2 ** 16;

/** The fallback for a script that has no complete outline. */
function abridgeUnparsed(script: string): string {
  const isClipped = script.length > MAX_UNPARSED;
  const text = script.slice(0, MAX_UNPARSED).replace(HERE_DOCUMENT, `$1${OMITTED}$3`);
  const abridged = text.replace(PRINTED_WORDS, (words, program: string, at: number) => {
    const next = text[at + words.length];
    if (next === undefined && isClipped) return program + OMITTED;
    return next === ">" || next === "|" ? `${program}${OMITTED} ` : words;
  });
  return isClipped ? abridged + OMITTED : abridged;
}

/** The headers of a patch say which files it writes. */
function abridgePatch(patch: string): string {
  return [...patch.split("\n").filter((line) => line.startsWith("*** ")), OMITTED].join("\n");
}

/** The start of a call in inline code that writes to a file, and then the string literal that it writes. */
const WRITTEN_LITERAL =
  /((?:(?<!std(?:out|err))\.write(?:_text)?\(|(?:write|append)File(?:Sync)?\([^,\n]{1,200},)\s*[bfr]?)("{3}|'{3}|["'`])(?:\\[^]|(?!\2)[^\\])*(?:\2|\\?$)/g;

function withoutWrittenLiterals(code: string): string {
  return code.slice(0, MAX_UNPARSED).replace(WRITTEN_LITERAL, `$1$2${OMITTED}$2`);
}

function elisionsOf({ parts }: ScriptOutline): Elision[] {
  // In a loop or a function, the same text may be written once and run another time.
  const run = new Set(parts.flatMap((part) => ("stream" in part && part.stream.sink === "shell" ? part.start : [])));
  return parts.flatMap((part): Elision | [] => {
    if (part.kind === "substitution") return [];
    if (part.kind === "script") {
      const abridged = abridgeOutline(part.script);
      return abridged === part.script.text ? [] : { ...part, shown: quoteWord(abridged) };
    }
    if (part.kind === "patch") return { ...part, shown: quoteWord(abridgePatch(part.text)) };
    if (part.kind === "powershell" || part.kind === "code") {
      const text = part.text.replaceAll(UNKNOWN, "$UNKNOWN");
      const abridged = part.kind === "code" ? withoutWrittenLiterals(text) : withoutPowerShellText(text);
      return abridged === text ? [] : { ...part, shown: quoteWord(abridged) };
    }
    const isContent = part.kind === "here-document" || part.stream.sink === "file";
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
    return pieces.filter((piece) => /[^'"]/.test(text.slice(piece.start, piece.end)));
  });
}

function abridgeOutline(outline: ScriptOutline): string {
  const { text, parts, isComplete } = outline;
  if (!isComplete) return abridgeUnparsed(text);
  parts.sort((a, b) => a.start - b.start);
  const substitutions = parts.filter(({ kind }) => kind === "substitution");
  const distinct = elisionsOf(outline).filter(({ start }, at, all) => start !== all[at - 1]?.start);
  let abridged = "";
  let last: Elision | undefined;
  for (const elision of aroundSubstitutions(text, distinct, substitutions).sort((a, b) => a.start - b.start)) {
    if (last && elision.start < last.end) continue;
    const between = text.slice(last?.end ?? 0, elision.start);
    const continues =
      last?.shown === OMITTED && elision.shown === OMITTED && between.replaceAll("\\\n", "").trim() === "";
    if (!continues) abridged += between + elision.shown;
    last = elision;
  }
  return abridged + text.slice(last?.end ?? 0);
}

export function withoutWrittenText(script: string): string {
  return mayHoldContent(script) ? abridgeOutline(outlineOf(script)) : script;
}

const POWERSHELL_STRING = /@(["'])\s*\n[^]*?(?:\n\1@|$)|'[^']*'?|"(?:`[^]|[^"`])*"?/g;
/** A longer string that a command takes is not read again as a script. */
const MAX_NESTED = 2 ** 14;

/** The same for PowerShell. A script that does not parse loses all its strings. */
export function withoutPowerShellText(script: string): string {
  if (!mayHoldData(script)) return script;
  const literals = dataLiterals(script);
  if (!literals) return script.slice(0, MAX_UNPARSED).replace(POWERSHELL_STRING, `'${OMITTED}'`);
  let [abridged, reached] = ["", 0];
  for (const { start, end, text, isData, isWhole } of literals) {
    // A string that a command takes may be a script, as that of `pwsh -c` or `bash -c` is.
    const nested = (): string => (text.length > MAX_NESTED ? OMITTED : withoutWrittenText(withoutPowerShellText(text)));
    const shown = isData ? abridgePatch(text) : /\s/.test(text) ? nested() : text;
    if (shown === text) continue;
    abridged += script.slice(reached, start) + (isWhole ? `'${shown.replaceAll("'", "''")}'` : OMITTED);
    reached = end;
  }
  return abridged + script.slice(reached);
}
