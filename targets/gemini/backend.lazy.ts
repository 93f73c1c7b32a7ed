import {
  HOOK_SECONDS,
  hookCommand,
  hookEntry,
  hookOutputs,
  onFailure,
  POSIX_ONLY,
  wiredEvents,
} from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { GEMINI_SETTINGS, geminiInfo } from "./info.ts";
import { setup } from "./setup.ts";
import { geminiTarget } from "./target.ts";

const NAME = "policy";

const wiring: HookWiring = {
  host: "gemini",
  trustStep:
    "Start Gemini CLI at the project's root, and trust the folder: it skips the project's settings until then.",
  emit(policy) {
    const entries = wiredEvents(geminiInfo).map((event) => {
      // Gemini CLI has no setting to fail closed. It takes exit 1 for a warning, and any other code for a refusal.
      const command = `${hookCommand("gemini", event)} ${POSIX_ONLY} ${event.guards ? onFailure(policy) : "|| exit 1"}`;
      return hookEntry(event, { name: NAME, command, timeout: HOOK_SECONDS * 1000 });
    });
    return hookOutputs(policy, GEMINI_SETTINGS, entries);
  },
  inspect: (files) => [
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "enabled"], false),
    ...switchedOff(files, [GEMINI_SETTINGS], ["hooksConfig", "disabled"], NAME),
  ],
};

export const backEnd = (): HostBackEnd => ({ target: geminiTarget, wiring, setup });
