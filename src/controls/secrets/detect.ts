import path from "node:path";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleCreator } from "@secretlint/types";
import { digestOf } from "../../base/digest.ts";
import { positionsIn } from "../../base/source.ts";
import { MASK } from "../../credentials/mask.ts";
import { OWN_RULES } from "./own-rules.ts";

export interface Secret {
  readonly line: number;
  /** Whose it is, or what: `aws`, `privatekey`. */
  readonly kind: string;
  readonly masked: string;
  /** Names this secret in a waiver, wherever it stands. */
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
 * `filter-comments` would let the scanned text switch the scan off. `gcp` reads the disk behind our back, and places its
 * finding at the start of a file whose key `privatekey` finds on its own line.
 */
const LEFT_OUT = ["filter-comments", "gcp"];

const RULES = [...(recommended as SecretLintRuleCreator[]), ...OWN_RULES].filter(
  (rule) => !LEFT_OUT.includes(kindOf(rule)),
);

/** On this machine, or with a bare name as in a Compose file: such a password stands in many a README, and opens nothing. */
const LOCAL_URL = /^[a-z+:]+:\/\/[^/]*@(?:[\w-]+|127\.0\.0\.1|\[::1\])(?::\d+)?(?![\w.:@-])/;

/** A stand-in for a secret repeats one character, says what it is, or names a variable. */
const PLACEHOLDER =
  /(.)\1{11}|example|placeholder|redacted|change[_-]?me|your[_-]|^(?:pass(?:word)?|secret|x+|\*+|[$%]?[<{(].*|\$\w+)$/i;

/** A real private key can have a run of one character, so its own rule tells a stand-in. */
function isPlaceholder(value: string): boolean {
  const passwordInUrl = /^[a-z+:]+:\/\/[^/:]*:([^/]*)@/.exec(value)?.[1];
  return !value.startsWith("-----") && PLACEHOLDER.test(passwordInUrl ?? value);
}

/** Takes a rule's reports directly, since secretlint would compare each with every other. */
function reportingTo(hits: Hit[], rule: SecretLintRuleCreator): SecretLintRuleCreator {
  const report: Parameters<typeof rule.create>[0]["report"] = ({ message, range: [start, end] }) => {
    const value = Object.values(message.data ?? {}).join("");
    if (!LOCAL_URL.test(value) && !isPlaceholder(value)) hits.push({ kind: kindOf(rule), start, end, value });
  };
  return { ...rule, create: (context, options) => rule.create({ ...context, report }, options) };
}

/** Where two rules find one secret, the first to start stands. */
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
