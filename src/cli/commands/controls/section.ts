import type { CommandSection } from "../../command.ts";
import { audit } from "./audit.ts";
import { budget } from "./budget.ts";
import { checkpointCreate, checkpointDelete, checkpointDiff, checkpointList, checkpointRestore } from "./checkpoint.ts";
import { report } from "./report.ts";
import { scan } from "./scan.ts";
import { usage, usageRecord } from "./usage.ts";

export const controlsSection: CommandSection = {
  heading: "Bound a run",
  commands: [
    audit,
    budget,
    usage,
    usageRecord,
    checkpointCreate,
    checkpointList,
    checkpointDiff,
    checkpointRestore,
    checkpointDelete,
    scan,
    report,
  ],
  groups: { checkpoint: "save the working tree, and undo a run as a unit" },
};
