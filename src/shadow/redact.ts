// Redacts what is sent to a provider. Unlike the secret scan, it removes anything that might be private.
import { isRecord } from "../base/collections.ts";
import { anyKeyPrefix, SECRET_NAME } from "../credentials/forms.ts";
import { replacePasswords } from "../credentials/passwords.ts";
import { isPath, joinPaths } from "./path-words.ts";

const SECRET = "[redacted]";

const CREDENTIAL_NAME = `(?:${SECRET_NAME}|pwd|authorization|cookie|account[_ -]?id|[_-](?:key|pass))`;
/**
 * A credential's name in an assignment. It may have a suffix (`API_KEY_2`), or be plural unless its value is a count.
 */
const ASSIGNED_NAME = String.raw`${CREDENTIAL_NAME}(?:s(?!\s*[:=]\s*\d{1,5}\b))?\d{0,3}(?:_[a-z\d]{1,20}){0,3}`;
const QUOTED = String.raw`"[^"]*"|'[^']*'`;

const ISSUED_TOKEN = new RegExp(
  String.raw`(?<![A-Za-z\d])(?:${anyKeyPrefix()}|[sprt][ks][_-])(?=[\w-]*[A-Z\d]|[\w-]*[a-z]{16})(?:[\w-]+\.){0,2}[\w-]{4,}(?<=\S{11})`,
  "g",
);
const LONG_RUN = /[\w+/=-]{20,}/g;

/** Whether a run of letters and digits reads as generated rather than as words. */
function looksRandom(run: string): boolean {
  const capitals = run.replace(/[^A-Z]/g, "").length / run.length;
  const unbroken = (run.match(/[A-Za-z\d]{20,}/g) ?? []).some((part) => /\d/.test(part) && /\D/.test(part));
  const mixedCase = capitals > 0.25 && capitals < 0.75 && /[a-z]/.test(run);
  return unbroken || mixedCase || /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i.test(run);
}

function withoutTokens(text: string): string {
  return text.replace(ISSUED_TOKEN, SECRET).replace(LONG_RUN, (run) => (looksRandom(run) ? SECRET : run));
}

export function looksLikeSecret(text: string): boolean {
  return withoutTokens(text) !== text;
}

export function looksLikeCredentialName(name: string): boolean {
  return new RegExp(`${CREDENTIAL_NAME}(?![a-z])`, "i").test(name);
}

/** Patterns that can span several words, each with its replacement. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/-----BEGIN [A-Z ]+-----[^]*?(?:-----END [A-Z ]+-----|$)/g, SECRET],
  [/\b[a-z][a-z\d+.-]{0,20}:\/\/\S+/gi, "[url]"],
  // Any of a header's cookies may be the session.
  [/(\bcookies?["']?\s*[:=]\s*)[^\s;"']+(?:; *[^\s;=]+=[^\s;]*)+/gi, `$1${SECRET}`],
  // "Tests pass: 3" is prose, so after a colon the value has to mix letters and digits.
  [
    new RegExp(
      String.raw`(\b(?:pass|pw)\d{0,3}(?: ?= ?|["']?: *(?=\S{0,40}(?:[a-z]\d|\d[a-z]{3}))))(?:${QUOTED}|\S+)`,
      "gi",
    ),
    `$1${SECRET}`,
  ],
  [
    new RegExp(
      String.raw`((?<!\S)(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =]))(?=["']?[^\s:]{1,100}:\S)(?:${QUOTED}|\S+)`,
      "g",
    ),
    `$1${SECRET}`,
  ],
  [
    new RegExp(
      String.raw`(${ASSIGNED_NAME}["']?\s*(?:=>|[:=]+)\s*)(?:${QUOTED}|(?:(?:bearer|basic|token) +)?\S+)`,
      "gi",
    ),
    `$1${SECRET}`,
  ],
  [new RegExp(String.raw`(--[\w-]{0,40}${CREDENTIAL_NAME} +)(?:${QUOTED}|\S+)`, "gi"), `$1${SECRET}`],
  [
    new RegExp(String.raw`((?:${CREDENTIAL_NAME}|\bbearer)(?: is| was)? +)(?:${QUOTED}|(?=\S*\d)\S{6,}|\S{16,})`, "gi"),
    `$1${SECRET}`,
  ],
  [/(["'`])(?:~|\.{1,2}|[A-Za-z]:)?[/\\][^"'`\n]*\1/g, "[path]"],
];

function redactWord(word: string): string {
  const [, before = "", core = "", after = ""] = /^([(<["'`]*)(.*?)([)>\]"'`.,;:!?]{0,4})$/.exec(word) ?? [];
  if (/[^@]@[^@]+\.\p{L}{2}/u.test(core)) return `${before}[email]${after}`;
  return isPath(core) ? `${before}[path]${after}` : withoutTokens(word);
}

function redactText(text: string, credentials: readonly string[]): string {
  // Invisible characters could otherwise split what the patterns look for.
  const plain = text
    .replace(/\p{Cf}/gu, "")
    .normalize("NFC")
    .trim();
  const known = credentials.reduce((rest, credential) => rest.replaceAll(credential, SECRET), plain);
  const phrased = PHRASES.reduce(
    (rest, [phrase, replacement]) => rest.replace(phrase, replacement),
    replacePasswords(known, SECRET),
  );
  return phrased.replace(/.+/g, joinPaths).replace(/\S+/g, redactWord);
}

/** Redacts every string in a JSON value, and drops the keys that name a credential. */
export function redact(value: unknown, credentials: readonly string[]): unknown {
  if (typeof value === "string") return redactText(value, credentials);
  if (Array.isArray(value)) return value.map((item) => redact(item, credentials));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !looksLikeCredentialName(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, redact(item, credentials)]));
}
