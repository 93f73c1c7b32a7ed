import path from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleCreator } from "@secretlint/types";
import { digestOf } from "../../base/digest.ts";
import { positionsIn } from "../../base/source.ts";
import { KEY_FORMS, PRIVATE_KEY_START } from "../../credentials/forms.ts";
import { MASK } from "../../credentials/mask.ts";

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
const OWN_RULES: SecretLintRuleCreator[] = PATTERNS.map(({ id, pattern }) => ({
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

export interface Secret {
  readonly line: number;
  /** The secret's issuer or type, such as `aws` or `privatekey`. */
  readonly kind: string;
  readonly masked: string;
  /** Identifies the secret in a waiver, whichever file holds it. */
  readonly fingerprint: string;
}

interface Hit {
  readonly kind: string;
  readonly start: number;
  readonly end: number;
  readonly value: string;
}

// The profiler is always on, and searches all its earlier marks at each new one: a thousand files would take minutes.
secretLintProfiler.mark = () => {};

const kindOf = ({ meta }: SecretLintRuleCreator): string => meta.id.replace("@secretlint/secretlint-rule-", "");

/**
 * `filter-comments` would let the scanned text switch the scan off. `gcp` reads files from disk itself, and duplicates
 * `privatekey` with a less precise position.
 */
const DISABLED_RULES = ["filter-comments", "gcp"];

const RULES = [...(recommended as SecretLintRuleCreator[]), ...OWN_RULES].filter(
  (rule) => !DISABLED_RULES.includes(kindOf(rule)),
);

/** A URL of localhost or of a bare host name, as in a Compose file. Its password is not reported. */
const LOCAL_URL = /^[a-z+:]+:\/\/[^/]*@(?:[\w-]+|127\.0\.0\.1|\[::1\])(?::\d+)?(?![\w.:@-])/;

/** Matches a placeholder: one repeated character, a word such as "example", or a variable. */
const PLACEHOLDER =
  /(.)\1{11}|example|placeholder|redacted|change[_-]?me|your[_-]|^(?:pass(?:word)?|secret|x+|\*+|[$%]?[<{(].*|\$\w+)$/i;

/** Private keys are exempt: a real one can repeat a character, so their own rule tests for placeholders. */
function isPlaceholder(value: string): boolean {
  const passwordInUrl = /^[a-z+:]+:\/\/[^/:]*:([^/]*)@/.exec(value)?.[1];
  return !value.startsWith("-----") && PLACEHOLDER.test(passwordInUrl ?? value);
}

/** Collects a rule's reports in `hits`. Secretlint's own collection takes quadratic time. */
function reportingTo(hits: Hit[], rule: SecretLintRuleCreator): SecretLintRuleCreator {
  const report: Parameters<typeof rule.create>[0]["report"] = ({ message, range: [start, end] }) => {
    const value = Object.values(message.data ?? {}).join("");
    if (!LOCAL_URL.test(value) && !isPlaceholder(value)) hits.push({ kind: kindOf(rule), start, end, value });
  };
  return { ...rule, create: (context, options) => rule.create({ ...context, report }, options) };
}

/** Of overlapping hits, keeps the one that starts first. */
function withoutOverlaps(hits: readonly Hit[]): Hit[] {
  const kept: Hit[] = [];
  for (const hit of hits.toSorted((a, b) => a.start - b.start)) {
    if (hit.start >= (kept.at(-1)?.end ?? 0)) kept.push(hit);
  }
  return kept;
}

function masked(value: string): string {
  const harmless = /^-----[A-Z ]+-----|^[a-z+:]+:\/\//.exec(value)?.[0] ?? value.slice(0, value.length < 20 ? 0 : 4);
  return harmless + MASK;
}

export async function secretsIn(file: string, text: string): Promise<Secret[]> {
  const hits: Hit[] = [];
  const rules = RULES.map((rule) => ({ id: rule.meta.id, rule: reportingTo(hits, rule) }));
  await lintSource({
    source: { content: text, filePath: file, ext: path.extname(file), contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  if (hits.length === 0) return [];
  const positionOf = positionsIn(text);
  return withoutOverlaps(hits).map(({ kind, start, value }) => ({
    line: positionOf(start).line,
    kind,
    masked: masked(value),
    fingerprint: digestOf(value),
  }));
}
