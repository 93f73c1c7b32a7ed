import { EXIT, type ExitCode } from "../../../base/errors.ts";
import { isChanged } from "../../../base/project-files.ts";
import { counted } from "../../../base/text.ts";
import { asText } from "../../../diagnostics/render/text.ts";
import type { CompileReport } from "../../../workspace/compile-report.ts";
import { isUpToDate, isValid, reportFile, reportFindings } from "../../../workspace/reported.ts";
import type { Report } from "../../command.ts";
import { showChanges, showDiff, showRemovals } from "../../show/changes.ts";
import { showTrustSteps } from "../../show/instructions.ts";

export function exitOf(outcome: CompileReport): ExitCode {
  if (outcome.conflicts.length > 0) return EXIT.cannotAnswer;
  return isValid(outcome) ? EXIT.ok : EXIT.invalid;
}

/** Notes are for `validate`. Elsewhere they would be repeated at each run, and hide what matters. */
export function problemsOf({ diagnostics }: Pick<CompileReport, "diagnostics">, verbose: boolean): () => string {
  return () => asText(diagnostics.filter(({ severity }) => verbose || severity !== "note"));
}

function showCheck(outcome: CompileReport): string[] {
  if (isUpToDate(outcome)) return ["Everything is up to date."];
  const outdated = outcome.changes.filter(isChanged);
  return [
    ...outdated.map(showDiff),
    ...showRemovals(outcome.removed, "would remove"),
    ...(outdated.length > 0
      ? [`${counted(outdated.length, "file is", "files are")} out of date; run \`policy sync\`.`]
      : []),
    ...(outcome.stale.length > 0 ? [`${counted(outcome.stale.length, "rule is", "rules are")} stale.`] : []),
  ];
}

function showWritten({ changes, removed, standing }: CompileReport): string[] {
  return changes.some(isChanged)
    ? [...showChanges(changes), ...showRemovals(removed, "removed"), ...showTrustSteps(standing)]
    : ["Everything is up to date."];
}

interface Extra {
  readonly data?: object;
  readonly before?: () => readonly string[];
  readonly after?: () => readonly string[];
}

/** The report of any command that ends in a sync. */
export function syncReport(
  outcome: CompileReport,
  flags: { readonly verbose: boolean; readonly check?: boolean },
  { data, before, after }: Extra = {},
): Report {
  const failure = exitOf(outcome);
  const lines = (): string[] => [
    ...(before?.() ?? []),
    ...(flags.check ? showCheck(outcome) : showWritten(outcome)),
    ...(after?.() ?? []),
  ];
  return {
    data: { files: outcome.changes.map(reportFile), removed: outcome.removed, ...reportFindings(outcome), ...data },
    problems: problemsOf(outcome, flags.verbose),
    text: () => (failure ? "Nothing was written." : lines().join("\n")),
    exit: failure || (flags.check && !isUpToDate(outcome) ? EXIT.invalid : EXIT.ok),
  };
}
