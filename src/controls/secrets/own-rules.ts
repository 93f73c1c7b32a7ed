import type { SecretLintRuleCreator } from "@secretlint/types";
import { KEY_FORMS, PRIVATE_KEY_START } from "../../credentials/forms.ts";

const PEM_LINE_END = String.raw`(?:\s|\\[rn]|["',+]){1,200}`;
/** Rejects a placeholder key, which repeats one character, as in `MIIExxxx…`. */
const NO_PLACEHOLDER = String.raw`(?!\S{0,48}(\S)\1{11})`;

/** Secretlint's rule wants a long, unencrypted RSA or OpenSSH key, and so misses P-256, Ed25519 and PGP. */
const PRIVATE_KEY =
  String.raw`${PRIVATE_KEY_START}(?:${PEM_LINE_END}[\w-]{1,20}: [^\n\\]{1,100}){0,4}` +
  String.raw`${PEM_LINE_END}${NO_PLACEHOLDER}[A-Za-z\d+/]{60}[^-]{0,20000}`;

const PATTERNS = [{ kind: "privatekey", exact: PRIVATE_KEY }, ...KEY_FORMS].flatMap(({ kind, exact }) =>
  exact === undefined ? [] : { id: kind, pattern: new RegExp(exact, "g") },
);

/** Rules for keys that secretlint's recommended ones miss. Each has a fixed prefix, so prose and hashes never match. */
export const OWN_RULES: SecretLintRuleCreator[] = PATTERNS.map(({ id, pattern }) => ({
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
