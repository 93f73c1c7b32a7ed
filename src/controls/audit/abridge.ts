// The log says what an agent did, and never what a file holds. What is left of a request can still be judged again.
import { isRecord } from "../../base/collections.ts";
import { clipped } from "../../base/words.ts";
import type { Request } from "../../ir/request.ts";
import { MASK, maskSecrets, namesSecret } from "./mask.ts";

const MOST = { script: 8000, argument: 200, items: 50, depth: 5 };
const OMITTED = "…";

const HERE_DOCUMENT = /(?<!<)<<-?[ \t]*(?:\\?["']([^"'\\\n]+)|\\?([A-Za-z_][\w.-]*))/g;
const FEEDS_SHELL =
  /(?:^|[\s;&|(/])(?:ba|da|k|z)?sh(?: +-\S*){0,5} *<<|\| *(?:sudo +)?(?:ba|da|k|z)?sh(?: +-\S*){0,5} *$/;

/** Works on the text and not on a syntax tree, so that it also covers a script that is quoted or does not parse. */
function withoutHereDocuments(script: string): string {
  if (!script.includes("<<")) return script;
  const kept: string[] = [];
  const awaited: string[] = [];
  for (const line of script.split("\n")) {
    if (awaited.length === 0) {
      kept.push(line);
      if (FEEDS_SHELL.test(line)) continue;
      for (const [, quoted, bare] of line.matchAll(HERE_DOCUMENT)) awaited.push(quoted ?? bare ?? "");
      if (awaited.length > 0) kept.push(OMITTED);
    } else if (/^\t*([^"')\r]*)["')]*\r?$/y.exec(line)?.[1] === awaited[0]) {
      kept.push(line);
      awaited.shift();
    }
  }
  return kept.join("\n");
}

const PRINTED_TEXT =
  /((?:\b(?:echo|printf)(?: +(?:-\w+|["']?%s(?:\\n)?["']?)){0,3}|<<<) *)('[^']*'|"(?:[^"\\]|\\[^])*")/g;

function isLong(text: string): boolean {
  return text.length > MOST.argument || text.includes("\n");
}

/** A long text that is echoed is how a file gets written without a here-document. */
function withoutPrintedText(script: string): string {
  if (!isLong(script)) return script;
  return script.replace(PRINTED_TEXT, (all, printer: string, text: string) =>
    isLong(text) ? `${printer}'${OMITTED}'` : all,
  );
}

export function abridgeText(text: string): string {
  return clipped(maskSecrets(text), MOST.script);
}

const CONTENT_NAME = /(?:content|contents|text|body|patch|diff|source|old_?str(?:ing)?|new_?str(?:ing)?)$/i;

function abridgeValue(name: string, value: unknown, depth: number): unknown {
  if (typeof value === "string") {
    if (namesSecret(name)) return MASK;
    if (/^https?:\S+$/.test(value)) return abridgeText(value);
    return isLong(value) || CONTENT_NAME.test(name) ? OMITTED : maskSecrets(value);
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth === MOST.depth) return OMITTED;
  if (!isRecord(value))
    return (value as unknown[]).slice(0, MOST.items).map((item) => abridgeValue(name, item, depth + 1));
  const fields = Object.entries(value).slice(0, MOST.items);
  return Object.fromEntries(fields.map(([key, field]) => [key, abridgeValue(key, field, depth + 1)]));
}

export function abridge(request: Request): Request {
  const { shell, argv, input } = request;
  return {
    ...request,
    ...(shell !== undefined && { shell: abridgeText(withoutPrintedText(withoutHereDocuments(shell))) }),
    ...(argv && { argv: argv.map((word, index) => abridgeValue(flagBefore(argv, index), word, 0) as string) }),
    ...(input && { input: abridgeValue("", input, 0) as Request["input"] }),
  };
}

function flagBefore(argv: readonly string[], index: number): string {
  const before = argv[index - 1] ?? "";
  return before.startsWith("--") ? before : "";
}
