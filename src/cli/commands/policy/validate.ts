import { badArguments, EXIT } from "../../../base/errors.ts";
import { counted } from "../../../base/text.ts";
import type { Severity } from "../../../diagnostics/diagnostic.ts";
import { watchFolders } from "../../../io/watch.ts";
import { validateProject, type Validation } from "../../../workspace/commands/list.lazy.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { type CommandCall, type CommandResult, defineCommand, type Options } from "../../command.ts";
import { printError, printResult } from "../../execute.ts";
import { showFindings } from "../../show/findings.lazy.ts";
import { exitOf, problemsOf } from "./compile-report.ts";

const OPTIONS = {
  "fail-on-stale": {
    help: "fail if the sentence behind a rule has changed or gone, or the files that it protects have moved",
  },
  "fail-on-pending": { help: "fail if a candidate awaits adoption" },
  strict: { help: "fail on a warning" },
  watch: { help: "validate again whenever a source changes" },
  format: { value: "format", choices: ["text", "github", "sarif"], help: "how to print the findings" },
} as const satisfies Options;

type ValidateCall = CommandCall<typeof OPTIONS>;

function countOf({ diagnostics }: Validation, wanted: Severity): number {
  return diagnostics.filter(({ severity }) => severity === wanted).length;
}

function failedGates(validation: Validation, { flags }: ValidateCall): string[] {
  const gates = [
    ["strict", countOf(validation, "warning"), "warning"],
    ["fail-on-stale", validation.stale.length, "stale rule"],
    ["fail-on-pending", validation.candidates.length, "pending candidate"],
  ] as const;
  return gates.flatMap(([flag, count, noun]) =>
    flags[flag] && count > 0 ? `--${flag} fails on ${counted(count, noun)}.` : [],
  );
}

function summaryOf(validation: Validation): string {
  const { summary, tests, candidates } = validation;
  const counts = [
    counted(summary.rules, "rule"),
    ...(tests.total > 0 ? [`${tests.total - tests.failed} of ${counted(tests.total, "test")} passed`] : []),
    ...(candidates.length > 0 ? [`${counted(candidates.length, "candidate")} pending`] : []),
    counted(countOf(validation, "error"), "error"),
    counted(countOf(validation, "warning"), "warning"),
  ];
  return `${exitOf(validation) ? "Invalid" : "Valid"}: ${counts.join(", ")}.`;
}

function reportOf(validation: Validation, call: ValidateCall): CommandResult {
  const { diagnostics, candidates, tests } = validation;
  const failed = failedGates(validation, call);
  const closing = [summaryOf(validation), ...failed];
  const report = {
    data: { ...reportFindings(validation), pending: candidates.map(({ id }) => id), tests },
    exit: exitOf(validation) || (failed.length > 0 ? EXIT.invalid : EXIT.ok),
  };
  const { format = "text", quiet } = call.flags;
  if (format !== "text") return { ...report, text: () => showFindings(format, diagnostics, call.root, closing) };
  return { ...report, problems: problemsOf(validation, !quiet), text: () => closing.join("\n") };
}

export const validateCommand = defineCommand({
  name: "validate",
  summary: "look for errors and conflicts, and run the tests",
  options: OPTIONS,
  async run(call) {
    const { root, flags, onPhase } = call;
    if (flags.json && (flags.format ?? "text") !== "text") throw badArguments("give either --json or --format");
    const validate = (): Promise<Validation> => validateProject(root, { onPhase }, flags["fail-on-pending"]);
    if (!flags.watch) return reportOf(await validate(), call);

    return watchFolders(root, async (watch) => {
      const validation = await validate().catch((error: unknown) => void printError(error, flags));
      // An edit that follows the report at once must not be missed.
      validation?.folders().forEach(watch);
      if (validation) printResult({ name: "validate" }, flags, reportOf(validation, call));
    });
  },
});
