import { uniqueBy } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { limitExceeded } from "../../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../../diagnostics/diagnostic.ts";
import type { Evidence, ExtractedSpec, Instructions } from "../../ir/instructions.ts";
import { outlineOf } from "./outline/outline.ts";
import { citations, cited, type Statement } from "./outline/statement.ts";
import { specOfDraft } from "./rule-id.ts";
import type { Finding } from "./rules/finding.ts";
import { findingsAt } from "./rules/findings.ts";
import { settingOf } from "./setting.ts";
import { whyUnrecognized } from "./unrecognized.ts";

/** How far before and after a ban its remedy is looked for, in statements. */
const REACH = { before: 2, after: 4 };

function proposalsOf(statement: Statement, findings: readonly Finding[]): ExtractedSpec[] {
  const proposals = findings.flatMap((finding) => {
    const spec = finding.draft && specOfDraft(finding.draft);
    return spec ? [{ spec, sentence: cited(statement, finding.basis) }] : [];
  });
  return uniqueBy(proposals, ({ spec }) => JSON.stringify(spec));
}

/**
 * Finds the rules in an instruction file that governs `folder`. Markdown gives statements (outline/), the grammar
 * gives their orders (meaning/), and an order gives a rule where every word of it is accounted for (rules/).
 */
export function readInstructions(file: SourceFile, folder: string, evidence: Evidence): Checked<Instructions> {
  const outline = outlineOf(file);
  const statements = outline ?? [];
  const setting = settingOf(file, statements, folder, evidence);
  const read = statements.map((statement, at) => {
    const around = statements.slice(Math.max(0, at - REACH.before), at + REACH.after + 1);
    const findings = findingsAt({ ...setting, statement, neighbours: around.filter((each) => each !== statement) });
    return { statement, findings, proposals: proposalsOf(statement, findings) };
  });

  // A lead-in has done its work if its items gave rules.
  const fruitful = read.filter(({ proposals }) => proposals.length > 0);
  const served = new Set(
    fruitful.flatMap(({ statement, findings }) => [statement, ...findings.map(({ basis }) => basis)]),
  );
  const unrecognized = read.flatMap(({ statement, findings }) =>
    served.has(statement) ? [] : (whyUnrecognized(statement, findings) ?? []),
  );
  return {
    value: {
      sentences: statements.flatMap(citations),
      recommended: [],
      specs: read.flatMap((each) => each.proposals),
      unrecognized,
    },
    diagnostics: outline ? [] : [limitExceeded({ limit: "nesting" }, startOf(file.path))],
  };
}
