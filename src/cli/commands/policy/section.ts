import type { CommandSection } from "../../command.ts";
import { adoptCommand } from "./adopt.ts";
import { compileCommand } from "./compile.ts";
import { diffCommand } from "./diff.ts";
import { dropCommand } from "./drop.ts";
import { ejectCommand } from "./eject.ts";
import { fmtCommand } from "./fmt.ts";
import { initCommand } from "./init.ts";
import { installCommand } from "./install.ts";
import { listCommand, statusCommand } from "./list.ts";
import { proposeCommand } from "./propose.ts";
import { replayCommand } from "./replay.ts";
import { syncCommand } from "./sync.ts";
import { testCommand } from "./test.ts";
import { validateCommand } from "./validate.ts";

export const policySection: CommandSection = {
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
