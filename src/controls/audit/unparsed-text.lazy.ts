// Removes written text by its pattern, from inline code and from a script that does not parse.
import { OMITTED } from "../../base/text.ts";

const HERE_DOCUMENT = /(<<-?(?: ?['"\\]| (?=[A-Z])|)([A-Za-z_]\w*).*\n?)[^]*?(\n\t*\2(?=\r?\n|$)|$)/g;
const PRINTED_WORDS = /\b((?:echo|printf) +)(?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|\\\n|[^\n;&|<>'"])+/g;
const ASSIGNED_OR_EDITED =
  /((?<![\w$.-])[A-Z][A-Z\d_]*=(?!=)|\b(?:g?sed|perl) (?:-\S+ |'' ){0,8})(?:'[^']*'?|"(?:\\[^]|[^"\\])*"?|[^\s;&|<>()'"`])+/g;
/** The most of an unparsed script that is searched. The log keeps far less. */
const MAX_UNPARSED = 2 ** 16;

/** The fallback for a script that has no complete outline. */
export function abridgeUnparsed(script: string): string {
  const isClipped = script.length > MAX_UNPARSED;
  const text = script
    .slice(0, MAX_UNPARSED)
    .replace(HERE_DOCUMENT, `$1${OMITTED}$3`)
    .replace(ASSIGNED_OR_EDITED, `$1${OMITTED}`);
  const abridged = text.replace(PRINTED_WORDS, (words, program: string, at: number) => {
    const next = text[at + words.length];
    if (next === undefined && isClipped) return program + OMITTED;
    return next === ">" || next === "|" ? `${program}${OMITTED} ` : words;
  });
  return isClipped ? abridged + OMITTED : abridged;
}

/** The start of a call in inline code that writes to a file, and then the string literal that it writes. */
const WRITTEN_LITERAL =
  /((?:(?:(?:write|append)File(?:Sync)?|\b(?:File|IO|Bun)\.write)\([^,\n]{1,200},|(?<!std(?:out|err)|\b(?:File|IO|Bun))\.write(?:_text)?\()\s*[bfr]?)("{3}|'{3}|["'`])(?:\\[^]|(?!\2)[^\\])*(?:\2|\\?$)/g;

/** A call that replaces one string literal with another, as code does with a file's text before it writes it back. */
const REPLACED_LITERALS = /(\.replace(?:All)?\()(?:\s*[bfr]?(["'`])(?:\\[^]|(?!\2)[^\\]){0,4000}\2,?){2}/g;

export function withoutWrittenLiterals(code: string): string {
  if (!/(?:write|appendFile)\w*\(/.test(code)) return code;
  const written = code.slice(0, MAX_UNPARSED).replace(WRITTEN_LITERAL, `$1$2${OMITTED}$2`);
  return written.replace(REPLACED_LITERALS, `$1$2${OMITTED}$2, $2${OMITTED}$2`);
}

const POWERSHELL_STRING = /@(["'])\s*\n[^]*?(?:\n\1@|$)|'[^']*'?|"(?:`[^]|[^"`])*"?/g;

export function withoutPowerShellStrings(script: string): string {
  return script.slice(0, MAX_UNPARSED).replace(POWERSHELL_STRING, `'${OMITTED}'`);
}
