// Cheap patterns for the hook's hot path; `policy scan` has the thorough ones. Every repeat that can be retried is bounded.

export const MASK = "****";

const SECRET_WORD = "secret|token|passw(?:or)?d|passphrase|(?:api|access|account|private)[_-]?key|credentials?";
const VALUE = String.raw`"[^"\n]{1,500}"|'[^'\n]{1,500}'|[^\s"'\x60$;&|<>()\\-][^\s"'\x60;&|<>()\\]*`;

/** The first group of each is kept, and the rest of the match is masked. */
const SECRETS = [
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----)[\w\s+/=\\]*/g,
  /\b(sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|hf_|gsk_|xai-|pypi-|AKIA|ASIA|AIza|eyJ)(?=[\w-]{0,40}[A-Z\d])[\w.-]{16,}/g,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(\s(?:-u|--user)[ =]["']?[^\s:]{1,100}:)(?!\d+\b)[^\s"'$]+/g,
  /(\bBearer |Authorization: ?(?:Basic|token) )[\w.~+/=-]+/gi,
  new RegExp(
    String.raw`((?:${SECRET_WORD}|[_?&]key)(?:=|["']?: ?)|(?:--|aws_)[a-z_-]{0,20}(?:${SECRET_WORD}) )(?:${VALUE})`,
    "gi",
  ),
];

/** Most text has none of these, and then the patterns above need not even be compiled. */
const CLUE = /[=:_]|--|-u|sk-|glpat|xox|xai-|pypi|AKIA|ASIA|AIza|eyJ|earer/;

export function maskSecrets(text: string): string {
  return CLUE.test(text) ? SECRETS.reduce((masked, secret) => masked.replace(secret, `$1${MASK}`), text) : text;
}

/** Whether an argument of this name holds a secret, whatever its value looks like. */
export function namesSecret(name: string): boolean {
  return new RegExp(`(?:${SECRET_WORD}|authorization|cookie)$`, "i").test(name);
}
