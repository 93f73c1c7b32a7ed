import type { CommandSection } from "./command.ts";
import { audit } from "./commands/controls/audit.ts";
import { budget } from "./commands/controls/budget.ts";
import {
  checkpointCreate,
  checkpointDelete,
  checkpointDiff,
  checkpointList,
  checkpointRestore,
} from "./commands/controls/checkpoint.ts";
import { report } from "./commands/controls/report.ts";
import { scan } from "./commands/controls/scan.ts";
import { usage, usageRecord } from "./commands/controls/usage.ts";
import { approveCommand } from "./commands/enforce/approve.ts";
import { checkCommand } from "./commands/enforce/check.ts";
import { hookCommand } from "./commands/enforce/hook.ts";
import { adoptCommand } from "./commands/policy/adopt.ts";
import { compileCommand } from "./commands/policy/compile.ts";
import { diffCommand } from "./commands/policy/diff.ts";
import { dropCommand } from "./commands/policy/drop.ts";
import { ejectCommand } from "./commands/policy/eject.ts";
import { fmtCommand } from "./commands/policy/fmt.ts";
import { initCommand } from "./commands/policy/init.ts";
import { installCommand } from "./commands/policy/install.ts";
import { listCommand, statusCommand } from "./commands/policy/list.ts";
import { proposeCommand } from "./commands/policy/propose.ts";
import { replayCommand } from "./commands/policy/replay.ts";
import { syncCommand } from "./commands/policy/sync.ts";
import { testCommand } from "./commands/policy/test.ts";
import { validateCommand } from "./commands/policy/validate.ts";
import { doctorCommand } from "./commands/setup/doctor.ts";
import { importCommand } from "./commands/setup/import.ts";
import { managedCommand } from "./commands/setup/managed.ts";
import { evalDecision } from "./commands/shadow/eval-decision.ts";
import { prefsGet, prefsList, prefsSet, prefsUnset } from "./commands/shadow/prefs.ts";

/** The commands, in the order of `policy --help`. */
export const SECTIONS: readonly CommandSection[] = [
  { heading: "Every day", commands: [initCommand, adoptCommand, syncCommand, checkCommand, doctorCommand] },
  {
    heading: "Find rules",
    commands: [compileCommand, proposeCommand, replayCommand, dropCommand, importCommand, installCommand],
  },
  {
    heading: "Review the policy",
    commands: [listCommand, statusCommand, validateCommand, testCommand, diffCommand, fmtCommand],
  },
  {
    heading: "Supervise agents",
    commands: [
      approveCommand,
      audit,
      report,
      budget,
      usage,
      usageRecord,
      checkpointCreate,
      checkpointList,
      checkpointDiff,
      checkpointRestore,
      checkpointDelete,
      scan,
    ],
    groups: { checkpoint: "list, compare and restore the snapshots taken at each prompt" },
  },
  { heading: "Deploy", commands: [managedCommand, hookCommand, ejectCommand] },
  {
    heading: "Shadow decisions",
    commands: [evalDecision, prefsSet, prefsUnset, prefsGet, prefsList],
    groups: {
      eval: "compare a decision of yours with an outside model's",
      config: "enable, restrict or disable `eval`",
      "config prefs": "read and change the preferences in config.yaml",
    },
  },
];
