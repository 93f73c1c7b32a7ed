import { SCHEMA_VERSION } from "../../src/ir/document.ts";
import type { Rule } from "../../src/ir/rule.ts";
import { storedForm } from "../../src/ir/rule-spec.ts";
import render from "./candidates.hbs";
import { yamlMapping } from "./yaml-text.ts";

/** `sources` are the files that `--source` chose, so that `adopt` takes what was shown and no more. */
export function writeCandidates(rules: readonly Rule[], sources: readonly string[]): string {
  const chosen = sources.length > 0 ? sources : undefined;
  return render({
    contents: yamlMapping({ schema_version: SCHEMA_VERSION, sources: chosen, candidates: rules.map(storedForm) }),
  });
}
