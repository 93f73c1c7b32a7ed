import { EXIT } from "../../../base/errors.ts";
import { isChanged } from "../../../base/project-files.ts";
import { counted } from "../../../base/text.ts";
import { asJson } from "../../../diagnostics/render/json.ts";
import { formatPolicies } from "../../../workspace/commands/format.lazy.ts";
import { isValid, reportFile } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { withProgress } from "../../print.ts";
import { showChanges, showDiff } from "../../show/changes.ts";
import { problemsOf } from "./compile-report.ts";

export const fmtCommand = defineCommand({
  name: "fmt",
  summary: "format POLICY.md files with Prettier",
  options: { check: { help: "write nothing; show the diff, and fail if a file would change" } },
  async run({ root, flags }) {
    const outcome = await withProgress(flags, (onPhase) => {
      onPhase?.("Formatting");
      return formatPolicies(root, flags.check);
    });
    const changed = outcome.changes.filter(isChanged);
    const lines = (): string[] => {
      if (!isValid(outcome)) return ["Nothing was written."];
      if (changed.length === 0)
        return [`${counted(outcome.changes.length, "file is", "files are")} formatted already.`];
      return flags.check ? [...changed.map(showDiff), "Run `policy fmt`."] : showChanges(changed);
    };
    return {
      data: { files: outcome.changes.map(reportFile), diagnostics: outcome.diagnostics.map(asJson) },
      problems: problemsOf(outcome, flags.verbose),
      text: () => lines().join("\n"),
      exit: !isValid(outcome) || (flags.check && changed.length > 0) ? EXIT.invalid : EXIT.ok,
    };
  },
});
