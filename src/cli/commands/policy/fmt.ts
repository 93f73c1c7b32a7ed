import { isChanged } from "../../../base/project-files.ts";
import { counted } from "../../../base/text.ts";
import { formatPolicies } from "../../../workspace/commands/format.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { showChanges, showDiff } from "../../show/changes.ts";
import { editReport } from "./compile-report.ts";

export const fmtCommand = defineCommand({
  name: "fmt",
  summary: "format POLICY.md files with Prettier",
  options: { check: { help: "write nothing; show the diff, and fail if a file would change" } },
  async run({ root, flags, onPhase }) {
    onPhase?.("Formatting");
    const outcome = await formatPolicies(root, flags.check);
    const changed = outcome.changes.filter(isChanged);
    const lines = (): string[] => {
      if (!isValid(outcome)) return ["Nothing was written."];
      if (changed.length === 0)
        return [`${counted(outcome.changes.length, "file is", "files are")} formatted already.`];
      return flags.check ? [...changed.map(showDiff), "Run `policy fmt`."] : showChanges(changed);
    };
    const fails = flags.check && changed.length > 0;
    return editReport(outcome, flags.verbose, { text: () => lines().join("\n"), fails });
  },
});
