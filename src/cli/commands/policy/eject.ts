import { EXIT } from "../../../base/failure.ts";
import { asJson } from "../../../diagnostics/render/json.ts";
import { isValid, reportFile } from "../../../workspace/reported.ts";
import { eject } from "../../../workspace/sync.lazy.ts";
import { defineCommand } from "../../command.ts";
import { showChanges } from "../../show/changes.ts";
import { problemsOf } from "./outcome-report.ts";

export const ejectCommand = defineCommand({
  name: "eject",
  summary: "remove all that was generated for the hosts, and keep the policy",
  options: {},
  async run({ root, flags }) {
    const outcome = await eject(root);
    const lines = showChanges(outcome.changes);
    const closing =
      lines.length > 0 ? "The policy is kept. `policy sync` generates all of it again." : "Nothing was removed.";
    return {
      data: { files: outcome.changes.map(reportFile), diagnostics: outcome.diagnostics.map(asJson) },
      problems: problemsOf(outcome, flags.verbose),
      text: () => [...lines, closing].join("\n"),
      exit: isValid(outcome) ? EXIT.fine : EXIT.invalid,
    };
  },
});
