import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { asWorkflowCommand } from "../../diagnostics/render/github.ts";
import { asSarif } from "../../diagnostics/render/sarif.ts";
import { tryGit } from "../../io/git.lazy.ts";

/** Findings for a CI system, which names a file from the root of the repository. SARIF has no place for `closing`. */
export function showFindings(
  format: "github" | "sarif",
  findings: readonly PlacedDiagnostic[],
  root: string,
  closing: readonly string[],
): string {
  const prefix = tryGit(root, ["rev-parse", "--show-prefix"])?.trimEnd() ?? "";
  if (format === "sarif") return JSON.stringify(asSarif(findings, prefix), undefined, 2);
  return [...findings.map((each) => asWorkflowCommand(each, prefix)), ...closing].join("\n");
}
