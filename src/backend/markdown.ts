// Quotes users' text for the Markdown that we write, so that it can neither open nor close a block.
import { escapeControls } from "../base/style.ts";
import { oneLine } from "../base/text.ts";

/** Escapes text that we or an agent could mistake for a marker of the policy block. */
function escapeMarkers(text: string): string {
  return text.replace(/<(?=\s*\/?\s*policy\\?_system)/gi, "&lt;").replace(/\p{Cs}/gu, "\uFFFD");
}

function inline(text: string): string {
  return escapeControls(escapeMarkers(oneLine(text)));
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

/** Text for the middle of a line. If it could be read as markup, it becomes a code span, which needs no escapes. */
export function phrase(text: string): string {
  const content = inline(text);
  return MARKUP.test(content.replace(SIMPLE_CODE, "code")) ? codeSpan(text) : content;
}

/** A block quote. An unclosed fence or tag in `markdown` ends where the quote does. */
export function quotation(markdown: string): string {
  return escapeControls(escapeMarkers(markdown))
    .split("\n")
    .map((line) => (line === "" ? ">" : `> ${line}`))
    .join("\n");
}
