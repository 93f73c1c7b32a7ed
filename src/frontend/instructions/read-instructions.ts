import type { SourceFile } from "../../base/source.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import type { Evidence, Instructions, Proposal, Unrecognized } from "../../ir/instructions.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import { sentencesOf } from "./sentences-of.ts";

const FORMS: readonly (readonly [RegExp, (a: string, b: string) => RuleSpec])[] = [
  [/^Never edit `(.+?)`/, (a) => ({ id: `protect-${a}`, paths: [a], action: "block" })],
  [/^Never run `(.+?)`/, (a) => ({ id: `no-${a}`, command: [a], action: "block" })],
  [/^Use `(.+?)`, not `(.+?)`/, (a, b) => ({ id: `use-${a}`, command: [b], rewrite_to: a, action: "rewrite" })],
  [/^Ask before running `(.+?)`/, (a) => ({ id: `ask-${a}`, command: [a], action: "require_approval" })],
  [/^Avoid `(.+?)`/, (a) => ({ id: `avoid-${a}`, command: [a], action: "warn" })],
  [
    /^Run `(.+?)` after changing `(.+?)`/,
    (a, b) => ({ id: `check-${a}`, when_changed: [b], checks: [a], action: "warn" }),
  ],
  [
    /^Do not run `(.+?)` for docs-only changes/,
    (a) => ({ id: `skip-${a}`, when_all_changed: ["docs/", "*.md"], skip_checks: [a] }),
  ],
];

export function readInstructions(file: SourceFile, _folder: string, _evidence: Evidence): Checked<Instructions> {
  const sentences = sentencesOf(file);
  const proposals: Proposal[] = [];
  const unrecognized: Unrecognized[] = [];
  for (const sentence of sentences) {
    const [spec] = FORMS.flatMap(([form, lower]) => {
      const [matched, a = "", b = ""] = form.exec(sentence.text) ?? [];
      return matched ? [lower(a, b)] : [];
    });
    const id =
      spec?.id
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join("-") ?? "";
    if (spec) proposals.push({ spec: { ...spec, id }, sentence });
    else if (/^(Never|Do not)/.test(sentence.text))
      unrecognized.push({ sentence, reason: "it names no command or path" });
  }
  return { value: { sentences, proposals, unrecognized }, diagnostics: [] };
}
