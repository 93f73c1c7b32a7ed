import { TEAM_FILE } from "../../../ir/files.ts";
import { eject } from "../../../workspace/commands/sync.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { showChanges } from "../../show/changes.ts";
import { editReport } from "./compile-report.ts";

function showLeft(left: readonly string[]): string[] {
  if (left.length === 0) return [];
  return [
    "",
    "To remove the rest, run `policy checkpoint delete --all`, and then delete:",
    ...left.map((path) => `  ${path === TEAM_FILE ? `the [policy] table of ${path}` : path}`),
    "Spend, caches and your personal policy are in $AGENTKIT_HOME, which your other projects share.",
  ];
}

export const ejectCommand = defineCommand({
  name: "eject",
  summary: "remove the generated files and hooks, and keep the policy",
  async run({ root, flags }) {
    const outcome = await eject(root);
    const lines = showChanges(outcome.changes);
    const closing =
      lines.length > 0 ? "The policy is kept. `policy sync` generates all of it again." : "Nothing was removed.";
    const text = (): string => [...lines, closing, ...(isValid(outcome) ? showLeft(outcome.left) : [])].join("\n");
    return editReport(outcome, flags.verbose, { data: { left: outcome.left }, text });
  },
});
