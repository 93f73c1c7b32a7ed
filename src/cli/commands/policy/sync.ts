import { sync } from "../../../workspace/commands/sync.lazy.ts";
import { defineCommand } from "../../command.ts";
import { syncReport } from "./compile-report.ts";

export const syncCommand = defineCommand({
  name: "sync",
  summary: "put your edits into force, and update each agent's files",
  options: {
    check: { help: "write nothing; exit 1 if a file is out of date, or a rule's sentence has changed" },
    prune: { help: "remove the rules of source files that no longer exist" },
  },
  async run({ root, flags, onPhase }) {
    return syncReport(await sync(root, { check: flags.check, prunes: flags.prune, onPhase }), flags);
  },
});
