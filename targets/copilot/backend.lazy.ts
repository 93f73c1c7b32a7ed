import {
  HOOK_SECONDS,
  hookCommand,
  launcherOutput,
  onFailure,
  type WiredEvent,
} from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { folderName } from "../../src/base/paths.ts";
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from "../claude/info.ts";
import { COPILOT_HOOKS, COPILOT_SETTINGS } from "./info.ts";
import { setup } from "./setup.ts";

/** In PascalCase, the CLI sends the same fields as VS Code. */
const EVENTS: readonly WiredEvent[] = [
  { name: "PreToolUse", guards: true },
  { name: "PostToolUse", guards: false },
  { name: "PostToolUseFailure", guards: false },
  { name: "UserPromptSubmit", guards: true },
  { name: "Stop", guards: false },
];

const wiring: HookWiring = {
  host: "copilot",
  trustStep: "Trust the repository's root folder in Copilot CLI or VS Code: both skip its hooks until then.",
  caveat:
    "Spend is not counted, and a call goes ahead if the hook times out. VS Code reports no exit code, so there a check counts only in the same call as its commit.",
  emit(policy) {
    const hooks = EVENTS.map((event) => {
      const command = hookCommand("copilot", event);
      const bash = event.guards ? `${command} ${onFailure(policy)}` : command;
      return {
        at: ["hooks", event.name],
        value: { type: "command", bash, powershell: command, timeoutSec: HOOK_SECONDS },
      };
    });
    const entries = [...hooks, { at: [], value: { version: 1 } }];
    return [{ kind: "entries", path: COPILOT_HOOKS, entries }, launcherOutput(policy)];
  },
  inspect: (files) => [
    ...switchedOff(files, [...COPILOT_SETTINGS, CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS], ["disableAllHooks"], true),
    ...switchedOff(files, [".vscode/settings.json"], ["chat.useHooks"], false),
    ...switchedOff(files, [".vscode/settings.json"], ["chat.hookFilesLocations", folderName(COPILOT_HOOKS)], false),
  ],
};

export const backEnd = (): HostBackEnd => ({ wiring, setup });
