import { listOf } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { alternativesOf } from "../patterns/parse-glob.ts";
import type { RuleEntry } from "./layers/declarations.ts";
import { globFieldsOf } from "./rule-shape.ts";

/** A glob with more alternatives than this is wide, and counts towards `LIMITS.wideAlternatives`. */
const MAX_IF_NARROW = 32;

function alternativesIfWide(pattern: string): number {
  if (!/\{|\*\*/.test(pattern) || pattern.length > LIMITS.patternLength) return 0;
  const alternatives = alternativesOf(pattern);
  return alternatives.error || alternatives.value.length <= MAX_IF_NARROW ? 0 : alternatives.value.length;
}

/** Checks the number of rules, and of glob alternatives, before any rule is lowered. */
export function exceededLimitIn(rules: readonly RuleEntry[]): Diagnostic | undefined {
  const oneTooMany = rules[LIMITS.rules];
  if (oneTooMany) return limitExceeded({ limit: "rules" }, oneTooMany.spanOf([]));
  let alternatives = 0;
  for (const { spec, spanOf } of rules) {
    for (const pattern of globFieldsOf(spec).flatMap((field) => listOf(spec[field]).map(String))) {
      alternatives += alternativesIfWide(pattern);
      if (alternatives > LIMITS.wideAlternatives) return limitExceeded({ limit: "wideAlternatives" }, spanOf([]));
    }
  }
  return undefined;
}
