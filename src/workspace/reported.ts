// The JSON of a compilation, which the commands print and the library returns.
import { type FileChange, isChanged } from "../base/project-files.ts";
import { asJson, type ReportedDiagnostic } from "../diagnostics/render/json.ts";
import type { CompileReport } from "./compile-report.ts";

export interface ReportedFile {
  readonly path: string;
  /** Under `--check`, what would be done. */
  readonly status: "created" | "updated" | "removed" | "unchanged";
}

export interface ReportedFindings extends Pick<CompileReport, "conflicts" | "ambiguous" | "stale"> {
  readonly diagnostics: readonly ReportedDiagnostic[];
}

export function reportFile(change: FileChange): ReportedFile {
  const { path, before, after } = change;
  if (!isChanged(change)) return { path, status: "unchanged" };
  if (before === undefined) return { path, status: "created" };
  return { path, status: after === undefined ? "removed" : "updated" };
}

export function reportFindings({ diagnostics, conflicts, ambiguous, stale }: CompileReport): ReportedFindings {
  return { diagnostics: diagnostics.map(asJson), conflicts, ambiguous, stale };
}

export function isValid({ diagnostics }: Pick<CompileReport, "diagnostics">): boolean {
  return diagnostics.every(({ severity }) => severity !== "error");
}

export function isUpToDate({ changes, stale }: CompileReport): boolean {
  return stale.length === 0 && !changes.some(isChanged);
}
