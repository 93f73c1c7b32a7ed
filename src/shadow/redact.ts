// A secret scanner must be sure before it speaks. This has the opposite duty: what might be private goes.
import { isRecord } from "../base/collections.ts";

const SECRET = "[redacted]";

const CREDENTIAL_NAME = String.raw`(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|authorization|cookie|account[_ -]?id|(?:api|access|private|secret|signing)[_ -]?key|[_-](?:key|pass))`;
const QUOTED = String.raw`"[^"]*"|'[^']*'`;

const ISSUED_TOKEN =
  /(?<![A-Za-z0-9])(?:(?:[sprt][ks]|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|npm|hf|pypi|whsec|cf[a-z]t)[_-](?=[\w-]*[A-Z\d]|[\w-]*[a-z]{16})[\w-]{8,}|(?:AKIA|ASIA)[A-Z\d]{12,}|AIza[\w-]{20,}|eyJ[\w-]+\.[\w-]+\.[\w-]*)/g;
const LONG_RUN = /[\w+/=-]{20,}/g;

const EXTENSIONS =
  "[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|c|cc|cpp|h|hpp|sh|ps1|sql|tf|vue|svelte|html?|s?css|mdx?|txt|jsonl?|ya?ml|toml|ini|cfg|conf|env|xml|lock|log|csv|pdf|docx?|xlsx?|pptx?|png|jpe?g|svg|zip|gz|db|pem|key|crt";
const FILE_NAME = new RegExp(String.raw`[\p{L}\p{N}_]\.(?:${EXTENSIONS})(?![\p{L}\p{N}])`, "iu");
const PROSE =
  /^(?:[/\\]+|\d+(?:\/\d+)+|and\/or|n\/a|i\/o|a\/b|ci\/cd|ui\/ux|tcp\/ip|read\/write|input\/output|(?:node|next|vue)\.js)$/i;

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

/** What may run over several words, and is known by how it starts. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/-----BEGIN [A-Z ]+-----[^]*?(?:-----END [A-Z ]+-----|$)/g, SECRET],
  [/\b[a-z][a-z\d+.-]{0,20}:\/\/\S+/gi, "[url]"],
  [
    new RegExp(
      String.raw`(${CREDENTIAL_NAME}["']?\s*(?:=>|[:=]+)\s*)(?:${QUOTED}|(?:(?:bearer|basic|token) +)?\S+)`,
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
  const isPath = (/[/\\]/.test(core) || FILE_NAME.test(core)) && !PROSE.test(core);
  return isPath ? `${before}[path]${after}` : withoutTokens(word);
}

function redactText(text: string, credentials: readonly string[]): string {
  // Invisible characters could otherwise split what the patterns look for.
  const plain = text
    .replace(/\p{Cf}/gu, "")
    .normalize("NFC")
    .trim();
  const known = credentials.reduce((rest, credential) => rest.replaceAll(credential, SECRET), plain);
  return PHRASES.reduce((rest, [phrase, standIn]) => rest.replace(phrase, standIn), known).replace(/\S+/g, redactWord);
}

/** Redacts every string in a JSON value, and drops the keys that name a credential. */
export function redact(value: unknown, credentials: readonly string[]): unknown {
  if (typeof value === "string") return redactText(value, credentials);
  if (Array.isArray(value)) return value.map((item) => redact(item, credentials));
  if (!isRecord(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !looksLikeCredentialName(key));
  return Object.fromEntries(kept.map(([key, item]) => [key, redact(item, credentials)]));
}
