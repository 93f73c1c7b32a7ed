import {
  HOOK_SECONDS,
  hookCommand,
  hookEntry,
  launcherOutput,
  onFailure,
  POSIX_ONLY,
  type WiredEvent,
} from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/settings-file.ts";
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

const wiring: HookWiring = {
  host: "gemini",
  trustStep:
    "Start Gemini CLI at the project's root, and trust the folder: it skips the project's settings until then.",
  emit(policy) {
    const entries = EVENTS.map((event) => {
      // Gemini CLI has no setting to fail closed. It takes exit 1 for a warning, and any other code for a refusal.
      const command = `${hookCommand("gemini", event)} ${POSIX_ONLY} ${event.guards ? onFailure(policy) : "|| exit 1"}`;
      return hookEntry(event, { name: NAME, command, timeout: HOOK_SECONDS * 1000 });
    });
    return [{ kind: "entries", path: GEMINI_SETTINGS, entries }, launcherOutput(policy)];
  },
  inspect: (files) => [
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "enabled"], false),
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "disabled"], NAME),
  ],
};

export const backEnd = (): HostBackEnd => ({ target: geminiTarget, wiring, setup });
