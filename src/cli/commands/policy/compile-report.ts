import { EXIT, type ExitCode } from "../../../base/errors.ts";
import { isChanged } from "../../../base/project-files.ts";
import { counted } from "../../../base/text.ts";
import { asJson } from "../../../diagnostics/render/json.ts";
import { asText } from "../../../diagnostics/render/text.ts";
import type { CompileReport } from "../../../workspace/compile-report.ts";
import { isUpToDate, isValid, reportFile, reportFindings } from "../../../workspace/reported.ts";
import type { CommandResult } from "../../command.ts";
import { showChanges, showDiff, showRemovals } from "../../show/changes.ts";
import { showTrustSteps } from "../../show/instructions.ts";

export function exitOf(compiled: CompileReport): ExitCode {
  if (compiled.conflicts.length > 0) return EXIT.cannotAnswer;
  return isValid(compiled) ? EXIT.ok : EXIT.invalid;
}

/** Formats diagnostics for stderr. Notes appear only with `verbose`, because they would repeat on every run. */
export function problemsOf({ diagnostics }: Pick<CompileReport, "diagnostics">, verbose: boolean): () => string {
  return () => asText(diagnostics.filter(({ severity }) => verbose || severity !== "note"));
}

function showCheck(compiled: CompileReport): string[] {
  if (isUpToDate(compiled)) return ["Everything is up to date."];
  const outdated = compiled.changes.filter(isChanged);
  return [
    ...outdated.map(showDiff),
    ...showRemovals(compiled.removed, "would remove"),
    ...(outdated.length > 0
      ? [`${counted(outdated.length, "file is", "files are")} out of date; run \`policy sync\`.`]
      : []),
    ...(compiled.stale.length > 0 ? [`${counted(compiled.stale.length, "rule is", "rules are")} stale.`] : []),
  ];
}

function showWritten({ changes, removed, summary }: CompileReport): string[] {
  return changes.some(isChanged)
    ? [...showChanges(changes), ...showRemovals(removed, "removed"), ...showTrustSteps(summary)]
    : ["Everything is up to date."];
}

interface Extra {
  readonly data?: object;
  readonly before?: () => readonly string[];
  readonly after?: () => readonly string[];
}

/** The result of any command that ends in a sync. */
export function syncReport(
  compiled: CompileReport,
  flags: { readonly verbose: boolean; readonly check?: boolean },
  { data, before, after }: Extra = {},
): CommandResult {
  const failure = exitOf(compiled);
  const lines = (): string[] => [
    ...(before?.() ?? []),
    ...(flags.check ? showCheck(compiled) : showWritten(compiled)),
    ...(after?.() ?? []),
  ];
  return {
    data: { files: compiled.changes.map(reportFile), removed: compiled.removed, ...reportFindings(compiled), ...data },
    problems: problemsOf(compiled, flags.verbose),
    text: () => (failure ? "Nothing was written." : lines().join("\n")),
    exit: failure || (flags.check && !isUpToDate(compiled) ? EXIT.invalid : EXIT.ok),
  };
}

/** The result of a command that edits files without compiling. It exits 1 after an error, or if `fails` is set. */
export function editReport(
  edited: Pick<CompileReport, "diagnostics" | "changes">,
  verbose: boolean,
  { data, text, fails }: Pick<CommandResult, "text"> & { readonly data?: object; readonly fails?: boolean },
): CommandResult {
  return {
    data: { ...data, files: edited.changes.map(reportFile), diagnostics: edited.diagnostics.map(asJson) },
    problems: problemsOf(edited, verbose),
    text,
    exit: fails || !isValid(edited) ? EXIT.invalid : EXIT.ok,
  };
}
