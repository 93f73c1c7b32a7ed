// Cheap patterns for the hook's hot path; `policy scan` has the thorough ones. Every repeat that can be retried is bounded.

export const MASK = "****";

const SECRET_WORD = "secret|token|passw(?:or)?d|passphrase|(?:api|access|account|private)[_-]?key|credentials?";
const VALUE = String.raw`"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'\x60$;&|<>()\\-][^\s"'\x60;&|<>()\\]*`;
/** Any of them may be the session. */
const COOKIES = String.raw`(?:[\w.-]{1,100}=[^\s"'\x60$;&|<>()]*(?:; ?(?=[\w.-]{1,100}=))?){1,50}`;
/** What may follow the telling word of a name, as in `SECRET_KEY_BASE` and `TOKEN_2`. Not `TOKEN_FILE`. */
const NAME_END = String.raw`(?:[_-]?\d{1,3}|[_-](?:key|base|value|hash|prod|production|live|test|dev|old|new)){0,4}`;
/** These are also parts of other words, such as `bypass`. */
const SHORT_WORD = "(?<![a-z])pass|_pwd?";

interface Secret {
  /** In lower case. Text that has none of them cannot match, and then the pattern need not even be compiled. */
  readonly clues: readonly string[];
  /** Its first group is kept, and the rest of the match is masked. */
  readonly pattern: () => RegExp;
}

const SECRETS: readonly Secret[] = [
  { clues: ["private key"], pattern: () => /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----)[\w\s+/=\\]*/g },
  {
    clues:
      "sk- k_live_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox npm_ hf_ gsk_ xai- pypi- akia asia aiza gocspx- eyj".split(
        " ",
      ),
    pattern: () =>
      /\b(sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|gsk_|xai-|pypi-|AKIA|ASIA|AIza|GOCSPX-|eyJ)(?=[\w-]{0,40}(?:[A-Z\d]|[a-z]{20}))[\w.-]{16,}/g,
  },
  { clues: ["@"], pattern: () => /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g },
  { clues: ["-u"], pattern: () => /(\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)(?!\d+\b)[^\s"'$]+/g },
  { clues: ["bearer ", "authorization:"], pattern: () => /(\bBearer |Authorization: ?(?:Basic|token) )[\w.~+/=-]+/gi },
  { clues: ["cookie:"], pattern: () => new RegExp(String.raw`(\bCookie: ?)${COOKIES}`, "gi") },
  {
    clues: ["--cookie", " -b "],
    pattern: () => new RegExp(String.raw`(\s(?:-b|--cookie)[ =]["']?)${COOKIES}`, "g"),
  },
  {
    clues: ["secret", "token", "pass", "_pw", "key", "credential"],
    pattern: () =>
      new RegExp(
        String.raw`((?:${SECRET_WORD}|[_?&]key)${NAME_END}(?:=|["']?: ?)|(?:${SHORT_WORD})${NAME_END}=|(?:--|aws_)[a-z_-]{0,20}(?:${SECRET_WORD}) )(?:${VALUE})`,
        "gi",
      ),
  },
];

export function maskSecrets(text: string): string {
  const lower = text.toLowerCase();
  const likely = SECRETS.filter(({ clues }) => clues.some((clue) => lower.includes(clue)));
  return likely.reduce((masked, { pattern }) => masked.replace(pattern(), `$1${MASK}`), text);
}

/** Whether an argument of this name holds a secret, whatever its value looks like. */
export function namesSecret(name: string): boolean {
  return new RegExp(`(?:${SECRET_WORD}|${SHORT_WORD}|authorization|cookie)${NAME_END}$`, "i").test(name);
}
