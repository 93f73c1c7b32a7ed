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
import { evalDecision } from "./commands/shadow/eval-decision.ts";
import { prefsGet, prefsList, prefsSet, prefsUnset } from "./commands/shadow/prefs.ts";

const policySection: CommandSection = {
  heading: "Write a policy",
  commands: [
    initCommand,
    compileCommand,
    proposeCommand,
    replayCommand,
    adoptCommand,
    dropCommand,
    syncCommand,
    validateCommand,
    testCommand,
    diffCommand,
    listCommand,
    statusCommand,
    fmtCommand,
    installCommand,
    ejectCommand,
  ],
};

const enforceSection: CommandSection = {
  heading: "Enforce it",
  commands: [checkCommand, hookCommand, approveCommand],
};

const controlsSection: CommandSection = {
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

const shadowSection: CommandSection = {
  heading: "Get a second opinion",
  commands: [evalDecision, prefsSet, prefsUnset, prefsGet, prefsList],
  groups: {
    eval: "ask a provider for an advisory second opinion",
    config: "give, restrict or withdraw consent to that",
    "config prefs": "read and change the preferences in config.yaml",
  },
};

export const SECTIONS: readonly CommandSection[] = [policySection, enforceSection, controlsSection, shadowSection];
