// Takes out of a script the text that it writes into files. This works on the text and not on a syntax tree, so that it
// also covers a script that is quoted or does not parse.

export const OMITTED = "…";

const SHELL = String.raw`(?:sudo +)?(?:ba|da|k|z)?sh\b(?: +-\S*){0,5} *`;
const FEEDS_SHELL = new RegExp(String.raw`(?:^|[\s;&|(/])${SHELL}<<|\| *${SHELL}$`);
const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(?:\\?["']([^"'\\\n]+)|\\?([A-Za-z_][\w.-]*))/;

/** The word that a line would end a here-document with. Inside a quoted script, the quote may close right after it. */
function delimiterOn(line: string): string {
  return line.split(/["'`)\r]/, 1)[0]?.trimStart() ?? "";
}

function withoutHereDocuments(script: string): string {
  const lines = script.split("\n");
  const lastLineOf = new Map(lines.map((line, index) => [delimiterOn(line), index]));
  const kept: string[] = [];
  let awaited: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (awaited !== undefined && delimiterOn(line) !== awaited) continue;
    kept.push(line);
    const [, quoted, bare] = (!FEEDS_SHELL.test(line) && HERE_DOCUMENT.exec(line)) || [];
    const delimiter = quoted ?? bare;
    // One that never ends is a shift, or words in a string, and what follows it are commands.
    awaited = delimiter !== undefined && (lastLineOf.get(delimiter) ?? 0) > index ? delimiter : undefined;
    if (awaited !== undefined) kept.push(OMITTED);
  }
  return kept.join("\n");
}

/** Holds no substitution: that is a command, which the log must show. */
const PLAIN_WORD = String.raw`(?:'[^']*'|"(?:[^"\\$\x60]|\\[^]|\$(?!\())*"|[^\s'"\x60;&|<>()]{1,200})`;
// V8 unrolls a repeat of up to three, which makes the pattern several times slower to compile.
const FILTERS = String.raw`(?:\|(?! *${SHELL})[^|;&>\n]{1,100}){0,4}`;
const INTO_FILE = String.raw` *${FILTERS}(?:>(?!&| */dev/)|\| *(?:sudo +)?tee\b)`;
const PRINTED = new RegExp(String.raw`(\becho|\bprintf|<<<)(?: +${PLAIN_WORD}){1,30}(?<! 2)(?=${INTO_FILE})`, "g");

export function withoutWrittenText(script: string): string {
  const rest = script.includes("<<") ? withoutHereDocuments(script) : script;
  const prints = ["echo", "printf", "<<<"].some((word) => rest.includes(word));
  return prints ? rest.replace(PRINTED, `$1 ${OMITTED}`) : rest;
}
