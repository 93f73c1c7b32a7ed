import { type Dialect, type Prefix, prefixesOf } from "../../src/backend/native/prefixes.ts";
import {
  justificationOf,
  REFUSES_REWRITE,
  stringLiteral,
  translate,
  type Translated,
  untranslated,
} from "../../src/backend/native/translate.ts";
import type { Target } from "../../src/backend/target.ts";
import { groupBy } from "../../src/base/collections.ts";
import { readableFile } from "../../src/base/project-files.ts";
import { linkedOutput } from "../../src/diagnostics/catalogue/outputs.ts";
import { startOf } from "../../src/diagnostics/diagnostic.ts";
import type { Policy } from "../../src/ir/policy.ts";
import type { Rule } from "../../src/ir/rule.ts";
import { CODEX_RULES } from "./info.ts";
import render from "./rules.hbs";

/** The alternatives for each word. */
type Pattern = readonly (readonly string[])[];

/** Merges patterns that differ in only one word, trying each position from last to first. */
export function patternsOf(prefixes: readonly Prefix[]): Pattern[] {
  let patterns: Pattern[] = prefixes.map(({ words }) => words.map((word) => [word]));
  const longest = patterns.reduce((most, { length }) => Math.max(most, length), 0);
  for (let place = longest - 1; place >= 0; place -= 1) {
    const alike = groupBy(patterns, (pattern) => JSON.stringify(pattern.map((word, at) => at === place || word)));
    patterns = [...alike.values()].map((group) =>
      (group[0] ?? []).map((word, at) => (at === place ? group.flatMap((pattern) => pattern[at] ?? []) : word)),
    );
  }
  return patterns;
}

function list(items: readonly string[]): string {
  return `[${items.join(", ")}]`;
}

function alternatives(word: readonly string[]): string {
  const literals = word.map(stringLiteral);
  return literals.length > 1 ? list(literals) : literals.join("");
}

/** A command that comes close to the pattern, and does not match it. */
function nearMiss([programs = [], ...rest]: Pattern, example: readonly string[]): readonly string[] {
  if (rest.length > 0) return example.slice(0, -1);
  let mention = "which";
  while (programs.includes(mention)) mention += "-not";
  return [mention, ...example];
}

function prefixRule(rule: Rule, pattern: Pattern): object {
  const example = pattern.flatMap((word) => word.slice(0, 1));
  return {
    pattern: list(pattern.map(alternatives)),
    // `decision` defaults to allow, and Codex runs an allowed command outside its sandbox.
    decision: rule.action === "require_approval" ? "prompt" : "forbidden",
    justification: stringLiteral(justificationOf(rule)),
    match: list(example.map(stringLiteral)),
    notMatch: list(nearMiss(pattern, example).map(stringLiteral)),
  };
}

export const codexTarget: Target = {
  name: "codex",
  caveat:
    "Codex loads these rules only in a trusted project, and compares the first words of plain commands. A redirect, variable, substitution, glob or wrapper gets past them, as does an option before the subcommand.",
  emit(policy) {
    const { rules, enforcementOf } = translateForCodex(policy);
    const prefixRules = rules.flatMap(({ rule, nativeRules }) =>
      patternsOf(nativeRules).map((each) => prefixRule(rule, each)),
    );
    return { outputs: [{ kind: "file", path: CODEX_RULES, text: render({ prefixRules }) }], enforcementOf };
  },
  inspect(files) {
    const isLink = readableFile(files, CODEX_RULES)?.link === "symbolic";
    return isLink ? [linkedOutput({ path: CODEX_RULES }, startOf(CODEX_RULES))] : [];
  },
};

const SHELLS = new Set(["bash", "zsh", "sh", "pwsh", "powershell", "cmd"]);

const EXECPOLICY: Dialect = {
  hasEndAnchor: false,
  whyUnsupported(words) {
    if (words.some((word) => word.trim() === "")) return "a native rule cannot have an empty word";
    // Codex matches a script that it cannot split as `bash -lc SCRIPT`, so a rule on `bash` would stop every such
    // script.
    const [program = "", ...rest] = words;
    const startsEveryScript = SHELLS.has(program) && rest.every((word) => /^(?:-|\/c$)/.test(word));
    return startsEveryScript ? "Codex runs every command through a shell, and would stop them all" : undefined;
  },
};

export function translateForCodex(policy: Policy): Translated<Prefix> {
  return translate(policy, "codex", (rule, overrides) => {
    if (rule.kind === "protected_path") return untranslated("Codex's rules see commands, and no paths");
    const translation = prefixesOf(rule, overrides, EXECPOLICY);
    return rule.action === "rewrite" ? { ...translation, stricter: REFUSES_REWRITE } : translation;
  });
}
