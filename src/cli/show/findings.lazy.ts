import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { asWorkflowCommand } from "../../diagnostics/render/github.ts";
import { asSarif } from "../../diagnostics/render/sarif.ts";
import { tryGit } from "../../io/git.lazy.ts";

/** Formats findings for CI, with paths relative to the top of the repository. SARIF omits `closing`. */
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
