import type { SecretLintRuleCreator } from "@secretlint/types";

const PEM_LINE_END = String.raw`(?:\s|\\[rn]|["',+]){1,200}`;
/** A stand-in for a key repeats one character, as in `MIIExxxx…`. */
const NO_PLACEHOLDER = String.raw`(?!\S{0,48}(\S)\1{11})`;

/** What secretlint's recommended rules let through. Each has a fixed prefix, so that prose and hashes never match. */
const KEYS: Readonly<Record<string, RegExp>> = {
  // Theirs wants a long, unencrypted RSA or OpenSSH key, and so misses P-256, Ed25519 and PGP.
  privatekey: new RegExp(
    String.raw`-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:${PEM_LINE_END}[\w-]{1,20}: [^\n\\]{1,100}){0,4}` +
      String.raw`${PEM_LINE_END}${NO_PLACEHOLDER}[A-Za-z\d+/]{60}[^-]{0,20000}`,
    "g",
  ),
  anthropic: /\bsk-ant-(?:admin|api|oat|ort)\d\d-[\w-]{80,200}/g,
  // Their rule for key ids also reports account numbers, and the one for secret keys misses any that ends in `+` or `/`.
  aws: /\b(?:AKIA|ASIA)[A-Z\d]{16}\b(?<!EXAMPLE)|(?:ACCESS_KEY|access_key|AccessKey)[\s"':=]{1,9}[A-Za-z\d+/]{39}[+/]/g,
  azure: /\bAccountKey=[A-Za-z\d+/]{86}==/g,
  google: /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28})(?![\w-])/g,
  openai: /\bsk-(?:proj|svcacct|admin)-[\w-]{20,200}T3BlbkFJ[\w-]{20,200}/g,
  openrouter: /\bsk-or-v1-[a-f\d]{64}\b/g,
  stripe: /\b[sr]k_live_[A-Za-z\d]{24,200}\b/g,
  xai: /\bxai-[A-Za-z\d]{80}\b/g,
};

export const MORE_KEYS: SecretLintRuleCreator[] = Object.entries(KEYS).map(([id, pattern]) => ({
  messages: {},
  meta: { id, type: "scanner", recommended: true, supportedContentTypes: ["text"] },
  create: (context) => ({
    file({ content }) {
      for (const { 0: key, index } of content.matchAll(pattern)) {
        context.report({ message: { message: id, messageId: id, data: { key } }, range: [index, index + key.length] });
      }
    },
  }),
}));
