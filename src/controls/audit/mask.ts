// Cheap patterns for the hook's hot path; `policy scan` has the thorough ones. Every repeat that can be retried is bounded.

export const MASK = "****";

const SECRET_WORD = "secret|token|passw(?:or)?d|passphrase|(?:api|access|account|private)[_-]?key|credentials?";
const VALUE = String.raw`"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'\x60$;&|<>()\\-][^\s"'\x60;&|<>()\\]*`;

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
      "sk- k_live_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox npm_ hf_ gsk_ xai- pypi- akia asia aiza eyj".split(
        " ",
      ),
    pattern: () =>
      /\b(sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|gsk_|xai-|pypi-|AKIA|ASIA|AIza|eyJ)(?=[\w-]{0,40}(?:[A-Z\d]|[a-z]{20}))[\w.-]{16,}/g,
  },
  { clues: ["@"], pattern: () => /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g },
  { clues: ["-u"], pattern: () => /(\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)(?!\d+\b)[^\s"'$]+/g },
  { clues: ["bearer ", "authorization:"], pattern: () => /(\bBearer |Authorization: ?(?:Basic|token) )[\w.~+/=-]+/gi },
  {
    clues: ["secret", "token", "pass", "key", "credential"],
    pattern: () =>
      new RegExp(
        String.raw`((?:${SECRET_WORD}|[_?&]key)(?:=|["']?: ?)|(?:--|aws_)[a-z_-]{0,20}(?:${SECRET_WORD}) )(?:${VALUE})`,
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
  return new RegExp(`(?:${SECRET_WORD}|authorization|cookie)$`, "i").test(name);
}
