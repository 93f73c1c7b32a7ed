// Users' text in the Markdown that we write. It can start no block and close none, and Prettier leaves it as it is.
import { escapeControls } from "../base/style.ts";
import { oneLine } from "../base/text.ts";

/** Neither we nor an agent must take it for a marker of our block. */
function disarmed(text: string): string {
  return text.replace(/<(?=\s*\/?\s*policy\\?_system)/gi, "&lt;").replace(/\p{Cs}/gu, "\uFFFD");
}

function inline(text: string): string {
  return escapeControls(disarmed(oneLine(text)));
}

export function codeSpan(text: string): string {
  const content = inline(text);
  const runs = new Set(content.match(/`+/g));
  let fence = "`";
  while (runs.has(fence)) fence += "`";
  const padding = content.startsWith("`") || content.endsWith("`") ? " " : "";
  return `${fence}${padding}${content || " "}${padding}${fence}`;
}

const SIMPLE_CODE = /(?<![`\\])`[^`\s](?:[^`]*[^`\s])?`(?!`)/g;
const MARKUP = /[\\`*[\]<>~|$&{}]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u;

/** For the middle of a line. Text that could be read as markup is set as code, where nothing needs an escape. */
export function phrase(text: string): string {
  const content = inline(text);
  return MARKUP.test(content.replace(SIMPLE_CODE, "code")) ? codeSpan(text) : content;
}

/** Whatever is left open in a quotation ends with it. */
export function quotation(markdown: string): string {
  return escapeControls(disarmed(markdown))
    .split("\n")
    .map((line) => (line === "" ? ">" : `> ${line}`))
    .join("\n");
}
