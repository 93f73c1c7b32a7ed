// Cheap patterns for the hook's hot path; `policy scan` has the thorough ones. Every repeat that can be retried is bounded.
import { anyKeyPrefix, KEY_PREFIXES, PRIVATE_KEY_START, SECRET_NAME, SECRET_NAME_KEYWORDS } from "./forms.ts";
import { replacePasswords } from "./passwords.ts";

export const MASK = "****";

const VALUE = String.raw`"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'\x60$;&|<>()\\-][^\s"'\x60;&|<>()\\]*`;
/** A list of cookies. All are masked, since any could be the session's. */
const COOKIES = String.raw`(?:[\w.-]{1,100}=[^\s"'\x60$;&|<>()]*(?:; ?(?=[\w.-]{1,100}=))?){1,50}`;
/** Suffixes that keep a name secret, as in `SECRET_KEY_BASE` and `TOKEN_2`, but not `TOKEN_FILE`. */
const NAME_END = String.raw`(?:[_-]?\d{1,3}|[_-](?:key|base|value|hash|prod|production|live|test|dev|old|new)){0,4}`;
/** Short words for a password. They need a boundary, because they also occur in words such as `bypass`. */
const SHORT_WORD = "(?<![a-z])pass|_pwd?";

/** Where only a space separates a name from its value: in an option, and in `npm config set NAME VALUE`. */
const BEFORE_SPACED_NAME = String.raw`(?:--|\s-|aws_)[a-z_-]{0,20}|\bconfig(?:ure)? (?:set |--global |--local ){0,2}[\w/:.@-]{0,100}`;

interface SecretPattern {
  /** A lower-case prefilter: `pattern` is compiled only for text that has one of these. */
  readonly keywords: readonly string[];
  /** Its first group is kept, and the rest of the match is masked. */
  readonly pattern: () => RegExp;
}

const SECRETS: readonly SecretPattern[] = [
  { keywords: ["private key"], pattern: () => new RegExp(String.raw`(${PRIVATE_KEY_START})[\w\s+/=\\]*`, "g") },
  {
    keywords: KEY_PREFIXES.map((prefix) => prefix.toLowerCase()),
    pattern: () =>
      new RegExp(
        String.raw`\b(${anyKeyPrefix()})(?=[\w-]{0,40}(?:[A-Z\d]|[a-z]{20}))(?:[\w.-]{16}|[A-Z\d]{5,15}/|[A-Za-z\d+/]{32})[\w.+/=-]*`,
        "g",
      ),
  },
  // A URL's user name is a token if there is no password, or if the password is `x-oauth-basic`.
  { keywords: ["@"], pattern: () => /(\bhttps?:\/\/)[\w.%~-]{1,300}(?=(?::(?:x-oauth-basic)?)?@)/gi },
  { keywords: ["@"], pattern: () => /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g },
  {
    keywords: ["-u", "-creds"],
    pattern: () =>
      /(\s(?:-[uU] ?|--(?:(?:proxy-)?user|(?:src-|dest-)?creds)[ =])["']?(?!\+)[^\s:]{1,100}:)(?!\d+\b|\/\/)[^\s"'$]+/g,
  },
  {
    keywords: ["bearer ", "authorization:"],
    pattern: () => /(\bBearer |Authorization: ?(?:Basic|token) )[\w.~+/=-]+/gi,
  },
  { keywords: ["sig=", "signature="], pattern: () => /([?&](?:sig|[\w-]{0,10}signature)=)[\w%+/=~.-]+/gi },
  { keywords: ["cookie:"], pattern: () => new RegExp(String.raw`(\bCookie: ?)${COOKIES}`, "gi") },
  {
    keywords: ["--cookie", " -b "],
    pattern: () => new RegExp(String.raw`(\s(?:-b|--cookie)[ =]["']?)${COOKIES}`, "g"),
  },
  {
    keywords: [...SECRET_NAME_KEYWORDS, "_pw"],
    pattern: () =>
      new RegExp(
        String.raw`((?:${SECRET_NAME}|[_?&]key)${NAME_END}(?:=|["']?: ?)|(?:${SHORT_WORD})${NAME_END}=|(?:${BEFORE_SPACED_NAME})(?:${SECRET_NAME})(?:-string)? )(?:${VALUE})`,
        "gi",
      ),
  },
  // SQL, in which the string's quotes may be escaped for the shell.
  {
    keywords: ["password ", "identified "],
    pattern: () =>
      /(\b(?:(?:USER|ROLE) \S{1,100} (?:\w+ ){0,5}PASSWORD|IDENTIFIED (?:WITH \w+ )?BY) ['"\\]{1,5})[^\s'"\\$][^\n'"\\]{0,200}/gi,
  },
  // PowerShell: `$env:TOKEN = "…"` and `ConvertTo-SecureString "…"`.
  {
    keywords: [...SECRET_NAME_KEYWORDS, "securestring"],
    pattern: () =>
      new RegExp(
        String.raw`((?:${SECRET_NAME}|_key)${NAME_END}["']? {1,20}= {0,20}|SecureString (?:-String )?)(?=["'])(?:${VALUE})`,
        "gi",
      ),
  },
];

export function maskSecrets(text: string): string {
  const lower = text.toLowerCase();
  const likely = SECRETS.filter(({ keywords }) => keywords.some((keyword) => lower.includes(keyword)));
  return likely.reduce((masked, { pattern }) => masked.replace(pattern(), `$1${MASK}`), replacePasswords(text, MASK));
}

/** Whether an argument of this name holds a secret, whatever its value looks like. */
export function namesSecret(name: string): boolean {
  return new RegExp(`(?:${SECRET_NAME}|${SHORT_WORD}|authorization|cookie)${NAME_END}$`, "i").test(name);
}
