// The log says what an agent did, and never what a file or a variable holds. What is left of a request can still be
// judged again.
import { isRecord } from "../../base/collections.ts";
import { clipped, OMITTED } from "../../base/text.ts";
import { MASK, maskSecrets, namesSecret } from "../../credentials/mask.ts";
import { REWRITE_NOTICE } from "../../host/events.ts";
import { type Request, requestField, type RequestField } from "../../ir/request.ts";
import { withoutPowerShellText, withoutWrittenText } from "./written-text.ts";

const MAX_KEPT = { script: 8000, argument: 200, items: 50, depth: 5 };

function isLong(text: string): boolean {
  return text.length > MAX_KEPT.argument || text.includes("\n");
}

/** The argument of PowerShell's `-EncodedCommand`, which is a script as Base64 of UTF-16. */
const ENCODED_COMMAND = /(\s(?:--?|\/)e(?:c|n[a-z]*)?\s+["']?)([a-z\d+/]{8,}=*)/gi;

/** An encoded script is abridged like any other, and stays encoded so that it can be judged again. */
function abridgeEncoded(text: string): string {
  const lower = text.toLowerCase();
  if (!lower.includes("pwsh") && !lower.includes("powershell")) return text;
  return text.replace(ENCODED_COMMAND, (whole, flag: string, encoded: string) => {
    const script = Buffer.from(encoded, "base64").toString("utf16le");
    const abridged = abridgeText(script, withoutPowerShellText);
    return abridged === script ? whole : flag + Buffer.from(abridged, "utf16le").toString("base64");
  });
}

function abridgeText(text: string, withoutContent = withoutWrittenText): string {
  // Masking shortens a text, so more is masked than is kept.
  return clipped(maskSecrets(abridgeEncoded(clipped(withoutContent(text), 8 * MAX_KEPT.script))), MAX_KEPT.script);
}

function writesText({ shell = "", powershell = "" }: Request): boolean {
  return (
    abridgeEncoded(withoutWrittenText(shell)) !== shell ||
    abridgeEncoded(withoutPowerShellText(powershell)) !== powershell
  );
}

/**
 * A reason is prose, which quotes commands in backticks. After a rewrite it repeats the script, perhaps clipped before
 * the redirect that tells what it writes.
 */
export function abridgeReason(reason: string, requests: readonly Request[] = []): string {
  const notice = reason.indexOf(REWRITE_NOTICE);
  const prose = notice >= 0 && requests.some(writesText) ? reason.slice(0, notice) + REWRITE_NOTICE + OMITTED : reason;
  const parts = prose.split("`");
  const quotations = parts.map((part, at) => (at % 2 === 1 ? withoutWrittenText(part) : part)).join("`");
  // What a rule's own reason quotes is no part of the call, and stays whole if the call held nothing to leave out.
  const abridged = quotations !== prose && requests.some(writesText) ? quotations : prose;
  return clipped(maskSecrets(abridged), MAX_KEPT.script);
}

const CONTENT_NAME = /(?:content|contents|data|text|body|patch|diff|source|prompt|old_?str(?:ing)?|new_?str(?:ing)?)$/i;

function abridgeValue(name: string, value: unknown, depth: number): unknown {
  // A plural names secrets only if it is no count, as `max_tokens` is.
  const secretName = typeof value === "object" ? name.replace(/s$/i, "") : name;
  if (typeof value !== "boolean" && value !== null && namesSecret(secretName)) return MASK;
  if (typeof value === "string") {
    if (/^https?:\S+$/.test(value)) return abridgeText(value);
    return isLong(value) || CONTENT_NAME.test(name) ? OMITTED : abridgeText(value);
  }
  if (typeof value !== "object" || value === null) return value;
  if (depth === MAX_KEPT.depth || /^env(?:ironment)?(?:_?var(?:iable)?s)?$/i.test(name)) return OMITTED;
  if (!isRecord(value))
    return (value as unknown[]).slice(0, MAX_KEPT.items).map((item) => abridgeValue(name, item, depth + 1));
  const fields = Object.entries(value).slice(0, MAX_KEPT.items);
  // A form's field or a header may be a pair, as in `{ name: "Password", value: "…" }`.
  const label = [value.name, value.key].find((each) => typeof each === "string");
  const nameOf = (key: string): string => (key === "value" ? (label ?? key) : key);
  return Object.fromEntries(fields.map(([key, field]) => [key, abridgeValue(nameOf(key), field, depth + 1)]));
}

const ABRIDGERS: Readonly<Record<Exclude<RequestField["logged"], "never">, (value: never) => unknown>> = {
  whole: (value) => value,
  "without env": (context: object) => ({ ...context, env: undefined }),
  script: (script: string) => abridgeText(script),
  powershell: (script: string) => abridgeText(script, withoutPowerShellText),
  words: (argv: readonly string[]) => argv.map((word, index) => abridgeValue(flagBefore(argv, index), word, 0)),
  values: (value) => abridgeValue("", value, 0),
};

/** Keeps only the fields that `REQUEST_FIELDS` lists, each in the way that it says. */
export function abridge(request: Request): Request {
  const kept = Object.entries(request).flatMap(([name, value]) => {
    const field = requestField(name);
    return field && field.logged !== "never" && value !== undefined
      ? [[name, ABRIDGERS[field.logged](value as never)]]
      : [];
  });
  return Object.fromEntries(kept);
}

function flagBefore(argv: readonly string[], index: number): string {
  const before = argv[index - 1] ?? "";
  return before.startsWith("--") ? before : "";
}
