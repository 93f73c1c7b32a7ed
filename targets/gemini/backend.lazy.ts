import { HOOK_SECONDS, hookCommand, hookEntry, type WiredEvent } from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/inspect.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { GEMINI_SETTINGS } from "./info.ts";
import { setup } from "./setup.ts";
import { geminiTarget } from "./target.ts";

const NAME = "policy";

const EVENTS: readonly WiredEvent[] = [
  { name: "BeforeTool", guards: true },
  { name: "AfterTool", guards: false },
  { name: "BeforeAgent", guards: true },
  { name: "AfterAgent", guards: false },
];

/** Gemini CLI has no setting to fail closed. It lets a call through after exit 1, and after any exit with no message. */
function refusingOnFailure(command: string): string {
  return `${command} && exit; echo "The policy hook failed, so the call is refused." >&2; exit 2`;
}

const wiring: HookWiring = {
  host: "gemini",
  trustStep:
    "Start Gemini CLI at the project's root, and trust the folder: it skips the project's settings until then.",
  emit(policy) {
    const entries = EVENTS.map((event) => {
      const command = hookCommand(policy, "gemini", event, event.guards ? { finishWith: refusingOnFailure } : {});
      return hookEntry(event, { name: NAME, command, timeout: HOOK_SECONDS * 1000 });
    });
    return [{ kind: "entries", path: GEMINI_SETTINGS, entries }];
  },
  inspect: (files) => [
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "enabled"], false),
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "disabled"], NAME),
  ],
};

export const backEnd = (): HostBackEnd => ({ target: geminiTarget, wiring, setup });
