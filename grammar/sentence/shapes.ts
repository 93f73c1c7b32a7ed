// Classifies a name by its shape. Whether it is meant as a command or a path also depends on the sentence's verb.
import { memoised } from "../../src/base/collections.ts";
import { EXTENSIONS, NOT_FILES, PLAIN_FILE_NAMES, RECEIVERS } from "./lexicon/files.ts";
import { isProgram } from "./lexicon/programs.ts";

const ASSIGNMENT = /^[A-Z_][A-Z\d_]*=/;
const SCRIPT = /^(\.\/[\w./-]*\w|([\w.-]+\/)*(bin|scripts?|tools|hack)\/[\w./-]*\w|[\w./-]+\.(sh|ps1|cmd|bat))$/;

/** Each name of a sentence is classified many times. */
const remembered = (test: (text: string) => boolean): typeof test => memoised(test, 5000);

export function isFlag(text: string): boolean {
  return /^--?[a-z][\w*-]*([= ]\S+)?$/i.test(text);
}

function extensionOf(text: string): string {
  return /\.(\w+)$/.exec(text)?.[1]?.toLowerCase() ?? "";
}

export const isPath = remembered((text) => {
  if (!/^[\p{L}\d_.~*/{<[][\p{L}\p{M}\d_.~*/{},<>[\]@+-]*$/u.test(text) || NOT_FILES.has(text.toLowerCase()))
    return false;
  if (!/[\p{L}\d]/u.test(text) || RECEIVERS.has(text.slice(0, text.indexOf("."))) || text === ".only") return false;
  return /\/|^\.\w|^\*|\.\*$/.test(text) || EXTENSIONS.has(extensionOf(text)) || PLAIN_FILE_NAMES.has(text);
});

/** Whether a word without backticks is a path. A slash alone is not enough, since in prose it often means "or". */
export function isBarePath(text: string): boolean {
  const shown = /^\.?\/|^\.[a-z]|\/$|\*|^(src|docs|packages|scripts?|bin)\//.test(text);
  return (shown || EXTENSIONS.has(extensionOf(text)) || PLAIN_FILE_NAMES.has(text)) && isPath(text);
}

/** The words of a command, from its program on. */
function programAndArguments(text: string): string[] {
  const words = text.includes(" ") ? text.split(" ") : [text];
  const program = words.findIndex((word) => !ASSIGNMENT.test(word));
  return program < 0 ? [] : words.slice(program);
}

/** Whether the text could be a command, if a sentence says to run it. */
export const mayBeCommand = remembered((text) => {
  const [program = "", next] = programAndArguments(text);
  return SCRIPT.test(program) || (/^[a-z][\w:+-]*(\.py|\/[\w./-]*\w)?(?<!:)$/.test(program) && next !== "=");
});

/** Whether the text is a command by its shape alone. */
export const isCommand = remembered((text) => {
  if (!mayBeCommand(text)) return false;
  const [program = "", ...rest] = programAndArguments(text);
  return isProgram(program) || SCRIPT.test(program) || rest.some(isFlag);
});
