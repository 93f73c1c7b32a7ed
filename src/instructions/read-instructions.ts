import { listOf, uniqueBy } from "../base/collections.ts";
import type { SourceFile } from "../base/source.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../diagnostics/diagnostic.ts";
import type { RepoFacts, ExtractedSpec, Instructions } from "../ir/instructions.ts";
import { scopeOf, withinScope } from "./file-scope.ts";
import { outlineOf } from "./outline/outline.ts";
import { citations, cited, type Statement } from "./outline/statement.ts";
import { required } from "./recommended.ts";
import { specOfDraft } from "./rule-id.ts";
import type { Extraction } from "./rules/extraction.ts";
import { type ReadOrder, readOrders } from "./rules/extract.ts";
import { settingOf } from "./file-context.ts";
import { whyUnrecognized } from "./unrecognized.ts";

/** How far before and after a ban its remedy is looked for, in statements. */
const REACH = { before: 2, after: 4 };

function specsOf(statement: Statement, findings: readonly Extraction[]): ExtractedSpec[] {
  const specs = findings.flatMap((finding) => {
    const spec = finding.draft && specOfDraft(finding.draft);
    return spec ? [{ spec, sentence: cited(statement, finding.context), doubt: finding.doubt }] : [];
  });
  return uniqueBy(specs, ({ spec }) => JSON.stringify(spec));
}

/** A draft that would not lower gives no rule, so its order must be listed as advice. */
function withoutInvalid({ order, findings }: ReadOrder): ReadOrder {
  return { order, findings: findings.filter(({ draft }) => !draft || specOfDraft(draft)) };
}

/**
 * Finds the rules in an instruction file that governs `folder`. Markdown gives statements (outline/), the grammar
 * gives their orders (meaning/), and an order gives a rule, which is doubtful unless it accounts for every word (rules/).
 */
export function readInstructions(file: SourceFile, folder: string, evidence: RepoFacts): Checked<Instructions> {
  const outline = outlineOf(file);
  const statements = outline ?? [];
  const setting = settingOf(statements, folder, evidence);
  const read = statements.map((statement, at) => {
    const around = statements.slice(Math.max(0, at - REACH.before), at + REACH.after + 1);
    const neighbours = around.filter((each) => each !== statement);
    const orders = readOrders({ ...setting, statement, neighbours }).map(withoutInvalid);
    return { statement, orders, findings: orders.flatMap(({ findings }) => findings) };
  });

  // A lead-in has done its work if its items gave rules.
  const served = new Set(read.flatMap(({ findings }) => findings.map(({ context }) => context)));
  const unrecognized = read.flatMap(({ statement, orders }) =>
    served.has(statement) ? [] : (whyUnrecognized(statement, orders) ?? []),
  );
  const scope = scopeOf(file.text);
  const specs = read
    .flatMap(({ statement, findings }) => specsOf(statement, findings))
    .map((each) => ({ ...each, spec: withinScope(each.spec, scope) }));
  const checks = specs.flatMap(({ spec, doubt }) => (doubt ? [] : listOf(spec.checks)));
  const recommended = [...setting.recommended, ...checks.map(required)];
  return {
    value: { sentences: statements.flatMap(citations), specs, unrecognized, recommended },
    diagnostics: outline ? [] : [limitExceeded({ limit: "nesting" }, startOf(file.path))],
  };
}
