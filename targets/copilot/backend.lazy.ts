import {
  type HookProblem,
  hookProblem,
  type HostSetup,
  jsonValue,
  managedJson,
  trustUnknown,
  type UserMachine,
} from "../../src/backend/host-setup.ts";
import { textsIn } from "../../src/backend/native/foreign-rules.ts";
import {
  HOOK_SECONDS,
  hookCommand,
  hookOutputs,
  onFailure,
  VERSION_1,
  wiredEvents,
} from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { folderName, pathWithin, resolvePath } from "../../src/base/paths.ts";
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from "../claude/info.ts";
import { COPILOT_HOOKS, COPILOT_SETTINGS, copilotInfo } from "./info.ts";

const wiring: HookWiring = {
  host: "copilot",
  trustStep: "Trust the repository's root folder in Copilot CLI or VS Code: both skip its hooks until then.",
  caveat:
    "Spend is not counted, and a call goes ahead if the hook times out. VS Code reports no exit code, so there a check counts only in the same call as its commit.",
  emit(policy) {
    const hooks = wiredEvents(copilotInfo).map((event) => {
      const command = hookCommand("copilot", event);
      const bash = event.guards ? `${command} ${onFailure(policy)}` : command;
      return {
        at: ["hooks", event.name],
        value: { type: "command", bash, powershell: command, timeoutSec: HOOK_SECONDS },
      };
    });
    return hookOutputs(policy, COPILOT_HOOKS, [...hooks, VERSION_1]);
  },
  inspect: (files) => [
    ...switchedOff(files, [...COPILOT_SETTINGS, CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS], ["disableAllHooks"], true),
    ...switchedOff(files, [COPILOT_HOOKS], ["disableAllHooks"], true),
    ...switchedOff(files, [".vscode/settings.json"], ["chat.useHooks"], false),
    ...switchedOff(files, [".vscode/settings.json"], ["chat.hookFilesLocations", folderName(COPILOT_HOOKS)], false),
  ],
};

const TRUST_STEP = "Start Copilot CLI here, and trust the folder. VS Code has its own workspace trust.";

const IN_SUBFOLDER: HookProblem = {
  code: "not_at_root",
  message: "Copilot CLI reads hooks only at the repository's root, and this project is below it",
  remedy: "Run `policy init --hook copilot` at the root. Its hook also applies this project's policy.",
  blocking: true,
};

function checkMachine({ roots: [root = ""], isInSubfolder, home, env, read }: UserMachine): HookProblem[] {
  if (isInSubfolder) return [IN_SUBFOLDER];
  if ([env.COPILOT_ALLOW_ALL, env.GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS].includes("true")) return [];
  const file = `${env.COPILOT_HOME || `${home}/.copilot`}/config.json`;
  const config = read(file);
  if (config === undefined) return [trustUnknown(file, TRUST_STEP)];
  const covers = (folder: string): boolean =>
    pathWithin(resolvePath("/", folder), resolvePath("/", root)) !== undefined;
  if (textsIn(jsonValue(config, "trustedFolders")).some(covers)) return [];
  return [hookProblem("untrusted", "Copilot CLI does not trust this folder, and skips its hooks", TRUST_STEP)];
}

const setup: HostSetup = {
  checkMachine,
  managed: {
    folders: {
      linux: "/etc/github-copilot",
      macos: "/etc/github-copilot",
      windows: "C:\\ProgramData\\GitHub\\Copilot",
    },
    files: ({ hooks }) => [managedJson("policy.d/policy.json", hooks)],
  },
};

export const backEnd = (): HostBackEnd => ({ wiring, setup });
