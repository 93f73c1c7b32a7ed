// Finds the passwords in the commands that a text holds, by what the program table says of each program. The text may be
// a script, a script quoted inside another, or prose, so it is split into words and not parsed.
import { listedWords } from "../base/text.ts";
import { readCommand } from "../programs/read-invocation.ts";

/** The programs that take a password, listed here for speed. A test checks the list against the program table. */
export const PASSWORD_PROGRAMS = listedWords(`
  7z 7za aws awslocal az bao cargo chpasswd cqlsh doas docker gcloud gh helm htpasswd http https keytool kubectl
  ldapadd ldapmodify ldapsearch mariadb mariadb-admin mariadb-dump mongo mongodump mongorestore mongosh mycli mysql
  mysqladmin mysqldump nerdctl netlify oc openssl passwd podman redis-cli smbclient sqlcmd ssh-keygen sshpass sudo
  twine unzip useradd usermod valkey-cli vault vercel wget wrangler xh xhs zip`);

const MAX = { words: 60, characters: 4000, lookBehind: 500 };

interface Span {
  readonly start: number;
  readonly end: number;
}

interface Word extends Span {
  /** Without its quotes. */
  readonly text: string;
}

const WORD = String.raw`(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|\$\([^()]*\)|[^\s"'\\\x60;&|<>()])+`;

/** The words from `start` to the end of that command. */
function wordsFrom(text: string, start: number): Word[] {
  const next = new RegExp(String.raw`(?:[ \t]|\\\r?\n|\d?>+&? ?[^\s;&|]+)*(${WORD})`, "y");
  const rest = text.slice(start, start + MAX.characters);
  const words: Word[] = [];
  for (let found = next.exec(rest); found && words.length < MAX.words; found = next.exec(rest)) {
    const [, typed = ""] = found;
    const end = start + next.lastIndex;
    words.push({ start: end - typed.length, end, text: typed.replace(/["']/g, "") });
  }
  return words;
}

/** What is echoed into the command that spans `start` to `end`, or given to it as a here-string. */
function inputOf(text: string, { start, end }: Span): Span[] {
  const from = Math.max(0, start - MAX.lookBehind);
  const echo = String.raw`\b(?:echo|printf)(?: +-[neE]+)* +(${WORD}(?: +${WORD})*) *\|\s*(?:(?:sudo|npx|bunx) +)?[\w/]*$`;
  const piped = new RegExp(echo, "d").exec(text.slice(from, start))?.indices?.[1];
  const hereString = /^ *<<</.exec(text.slice(end, end + MAX.lookBehind))?.[0];
  return [
    ...(piped ? [{ start: from + piped[0], end: from + piped[1] }] : []),
    ...(hereString ? wordsFrom(text, end + hereString.length).slice(0, 1) : []),
  ];
}

function passwordsOfCommand(text: string, start: number): Span[] {
  const words = wordsFrom(text, start);
  const { invocation, roleWords: given, usage } = readCommand(words.map((word) => word.text));
  const values = given.flatMap(({ role, index, text: value }): Span | [] => {
    const word = words[index];
    if (role !== "password" || !word || value === "") return [];
    // In `-pVALUE` and `--password=VALUE` the flag stays.
    return { start: word.start + word.text.length - value.length, end: word.end };
  });
  const switches = usage.traits.get("password-input");
  const isOn = (name: string): boolean => invocation.flags.some(({ spellings }) => spellings.includes(name));
  const readsPassword = switches && (switches.length === 0 || switches.some(isOn));
  return readsPassword ? [...values, ...inputOf(text, { start, end: words.at(-1)?.end ?? start })] : values;
}

/** Whether a word holds the password itself, and not a variable or a command substitution. */
function isLiteral(typed: string): boolean {
  const expanded = typed.replace(/'[^']*'/g, "text");
  return !/\$\(|`|^[\s"]*\$\{?\w+\}?"?$/.test(expanded);
}

/** Whether `name` occurs with no lower-case letter after it. */
function mayEndWord(text: string, name: string): boolean {
  return text.split(name).some(([next = ""], index) => index > 0 && (next < "a" || next > "z"));
}

/** Replaces each password in `text` with `replacement`. */
export function replacePasswords(text: string, replacement: string): string {
  // A short name such as `oc` is part of many words, and the search below is costly to compile.
  const programs = PASSWORD_PROGRAMS.filter((name) => text.includes(name) && mayEndWord(text, name));
  if (programs.length === 0) return text;
  const starts = text.matchAll(
    new RegExp(String.raw`(?<![\w.-])(?:${programs.join("|")})(?:\.exe)?(?![^\s;&|)])`, "g"),
  );
  const spans = [...starts].flatMap(({ index }) => passwordsOfCommand(text, index));
  let [kept, position] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start < position || !isLiteral(text.slice(start, end))) continue;
    kept += text.slice(position, start) + replacement;
    position = end;
  }
  return kept + text.slice(position);
}
