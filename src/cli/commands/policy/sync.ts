import { sync } from "../../../workspace/commands/sync.lazy.ts";
import { defineCommand } from "../../command.ts";
import { withProgress } from "../../print.ts";
import { syncReport } from "./compile-report.ts";

export const syncCommand = defineCommand({
  name: "sync",
  summary: "put your edits into force, and update each agent's files",
  options: {
    check: { help: "write nothing; show the diff, and fail on an outdated file or a stale rule" },
    prune: { help: "give up the rules of each source that is absent, where that would be an error" },
  },
  async run({ root, flags }) {
    return syncReport(
      await withProgress(flags, (onPhase) => sync(root, { check: flags.check, prunes: flags.prune, onPhase })),
      flags,
    );
  },
});
