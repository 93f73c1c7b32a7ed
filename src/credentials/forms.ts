// The formats of secrets. Three matchers read this table: the scan, which avoids false positives; the audit log's
// masking, which must be fast; and the redaction for `eval decision`, which avoids false negatives.
import { escapeRegExp } from "../base/text.ts";

export interface KeyForm {
  /** The issuer, as the scan's findings name it. */
  readonly kind: string;
  /** What its keys start with, separated by spaces. */
  readonly prefixes: string;
  /** The whole key, for the scan. It is given where secretlint's recommended rules lack the form or miss some keys. */
  readonly exact?: string;
}

export const KEY_FORMS: readonly KeyForm[] = [
  { kind: "1password", prefixes: "ops_ey" },
  { kind: "anthropic", prefixes: "sk-", exact: String.raw`\bsk-ant-(?:admin|api|oat|ort)\d\d-[\w-]{80,200}` },
  {
    kind: "aws",
    prefixes: "AKIA ASIA",
    // Secretlint's rule for key ids also reports account numbers, and that for secret keys misses any that ends in + or /.
    exact: String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b|(?:ACCESS_KEY|access_key|AccessKey)[\s"':=]{1,9}[A-Za-z\d+/]{39}[+/]`,
  },
  { kind: "azure", prefixes: "AccountKey=", exact: String.raw`\bAccountKey=[A-Za-z\d+/]{86}==` },
  { kind: "cloudflare", prefixes: "cfat_ cfut_" },
  { kind: "databricks", prefixes: "dapi" },
  { kind: "docker", prefixes: "dckr_pat_" },
  { kind: "figma", prefixes: "figd_" },
  { kind: "github", prefixes: "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_" },
  { kind: "gitlab", prefixes: "glpat-" },
  { kind: "google", prefixes: "AIza GOCSPX-", exact: String.raw`\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])` },
  { kind: "grafana", prefixes: "glc_ glsa_" },
  { kind: "groq", prefixes: "gsk_" },
  { kind: "hashicorp-vault", prefixes: "hvs. hvb. hvr." },
  { kind: "huggingface", prefixes: "hf_" },
  { kind: "jwt", prefixes: "eyJ" },
  { kind: "linear", prefixes: "lin_api_" },
  { kind: "notion", prefixes: "ntn_" },
  { kind: "npm", prefixes: "npm_" },
  {
    kind: "openai",
    prefixes: "sk-",
    exact: String.raw`\bsk-(?:proj|svcacct|admin)-[\w-]{20,200}T3BlbkFJ[\w-]{20,200}`,
  },
  { kind: "openrouter", prefixes: "sk-", exact: String.raw`\bsk-or-v1-[a-f\d]{64}\b` },
  { kind: "pypi", prefixes: "pypi-" },
  { kind: "sendgrid", prefixes: "SG." },
  { kind: "shopify", prefixes: "shpat_ shpca_ shppa_ shpss_" },
  { kind: "slack", prefixes: "xoxa- xoxb- xoxc- xoxe- xoxo- xoxp- xoxr- xoxs- xapp- hooks.slack.com/services/" },
  { kind: "stripe", prefixes: "sk_ rk_ whsec_", exact: String.raw`\b[sr]k_live_[A-Za-z\d]{24,200}\b` },
  { kind: "vercel", prefixes: "vca_ vci_ vck_ vcp_ vcr_" },
  { kind: "xai", prefixes: "xai-", exact: String.raw`\bxai-[A-Za-z\d]{80}\b` },
];

export const KEY_PREFIXES: readonly string[] = KEY_FORMS.map(({ prefixes }) => prefixes)
  .join(" ")
  .split(" ");

/** The source of a regular expression for any of the prefixes. */
export function anyKeyPrefix(): string {
  return `(?:${KEY_PREFIXES.map(escapeRegExp).join("|")})`;
}

/** The line that opens a private key, as the source of a regular expression. */
export const PRIVATE_KEY_START = "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----";

/** The words that mark a variable, a field or an option as holding a secret, as the source of a regular expression. */
export const SECRET_NAME =
  "secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|account|private|secret|signing)[_ -]?key";

/** Text in lower case that has none of these holds no `SECRET_NAME`. */
export const SECRET_NAME_KEYWORDS = ["secret", "token", "pass", "credential", "key"];
