import { green } from "../../../base/style.ts";
import { drop } from "../../../workspace/commands/sync.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { syncReport } from "./compile-report.ts";

export const dropCommand = defineCommand({
  name: "drop",
  operands: "<id...>",
  summary: "remove an adopted rule, or dismiss a candidate for good",
  async run({ root, operands, flags, onPhase }) {
    const outcome = await drop(root, operands, { onPhase });
    return syncReport(outcome, flags, {
      data: { dropped: isValid(outcome) ? operands : [] },
      before: () => operands.map((id) => `${green("dropped")} ${id}`),
    });
  },
});
