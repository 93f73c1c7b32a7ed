import { listOf, once, uniqueBy, weaklyMemoised } from "../base/collections.ts";
import type { SourceFile } from "../base/source.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../diagnostics/diagnostic.ts";
import type { ExtractedSpec, Instructions, Recommended, RepoFacts } from "../ir/instructions.ts";
import { fileContextOf, freeUnneeded, required } from "./file-context.ts";
import { scopeOf, withinScope } from "./file-scope.ts";
import { outlineOf } from "./outline/outline.ts";
import { citations, cited, type Statement } from "./outline/statement.ts";
import { specOfDraft } from "./rule-id.ts";
import { type DirectiveResult, extractRules } from "./rules/extract.ts";
import type { Extraction } from "./rules/extraction.ts";
import { mayGiveRule } from "./rules/triage.ts";
import { whyUnrecognized } from "./unrecognized.ts";

/** How many statements before and after a ban are searched for its alternative. */
const NEIGHBOURS = { before: 2, after: 4 };

/** Each draft is asked for twice, and finding its spec parses its patterns. */
const specOf = weaklyMemoised(specOfDraft);

function specsOf(statement: Statement, extractions: readonly Extraction[]): ExtractedSpec[] {
  const specs = extractions.flatMap((extraction) => {
    const spec = extraction.draft && specOf(extraction.draft);
    return spec ? [{ spec, sentence: cited(statement, extraction.dependsOn), doubt: extraction.doubt }] : [];
  });
  return uniqueBy(specs, ({ spec }) => JSON.stringify(spec));
}

/** Removes the drafts that would not lower, so that their directive is listed as advice. */
function withoutInvalid({ directive, extractions }: DirectiveResult): DirectiveResult {
  return { directive, extractions: extractions.filter(({ draft }) => !draft || specOf(draft)) };
}

/**
 * Finds the rules in an instruction file that governs `folder`. The Markdown is split into statements (outline/), each
 * that may give a rule is parsed into directives (meaning/), and a directive gives a rule (rules/), which is doubtful
 * unless it accounts for every word.
 */
export function readInstructions(file: SourceFile, folder: string, repo: RepoFacts): Checked<Instructions> {
  const outline = outlineOf(file);
  const statements = outline ?? [];
  const scope = scopeOf(file.text);
  const { shown, recommended: advised, languages, commitTypes } = fileContextOf(statements, scope, folder, repo);
  const read = statements.map((statement, at) => {
    const neighbours = statements.slice(Math.max(0, at - NEIGHBOURS.before), at + NEIGHBOURS.after + 1);
    neighbours.splice(Math.min(at, NEIGHBOURS.before), 1);
    const context = { folder, repo, shown, recommended: advised, languages, commitTypes, statement, neighbours };
    const directives = mayGiveRule(context) ? extractRules(context).map(withoutInvalid) : undefined;
    return { statement, directives, extractions: directives?.flatMap(({ extractions }) => extractions) ?? [] };
  });

  const giving = read.filter(({ extractions }) => extractions.length > 0);
  // A lead-in whose items gave rules is not listed as advice.
  const usedLeadIns = new Set(giving.flatMap(({ extractions }) => extractions.map(({ dependsOn }) => dependsOn)));
  const unrecognized = read
    .map(({ statement, directives }) =>
      usedLeadIns.has(statement) ? undefined : whyUnrecognized(statement, directives),
    )
    .filter((advice) => advice !== undefined);
  const specs = giving
    .flatMap(({ statement, extractions }) => specsOf(statement, extractions))
    .map((each) => ({ ...each, spec: withinScope(each.spec, scope) }));
  const checks = specs.flatMap(({ spec, doubt }) => (doubt ? [] : listOf(spec.checks)));
  const recommended: Recommended = (isRelevant) => [...advised(isRelevant), ...checks.filter(isRelevant).map(required)];
  freeUnneeded(statements);
  return {
    value: { sentences: once(() => statements.flatMap(citations)), specs, unrecognized, recommended },
    diagnostics: outline ? [] : [limitExceeded({ limit: "nesting" }, startOf(file.path))],
  };
}
