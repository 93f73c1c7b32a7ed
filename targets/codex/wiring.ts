import { failingClosed, hookCommand, type WiredEvent } from "../../src/backend/native/hook-command.ts";
import type { HookWiring } from "../../src/backend/target.ts";
import { CODEX_HOOKS } from "../../src/ir/files.ts";
import { inspectCodex } from "./inspect.ts";

const EVENTS: readonly WiredEvent[] = [
  { name: "PreToolUse", guards: true },
  { name: "PostToolUse", guards: false },
  { name: "UserPromptSubmit", guards: true },
  { name: "Stop", guards: false },
];

export const codexWiring: HookWiring = {
  host: "codex",
  trustStep: "Trust the project in Codex, and approve its hooks under `/hooks`: Codex skips them until then.",
  emit(policy) {
    const entries = EVENTS.map((event) =>
      failingClosed(event, {
        // Codex hands it to the user's own shell, which may be fish.
        command: `exec sh -c '${hookCommand(policy, "codex", event)}'`,
        commandWindows: "policy hook codex",
      }),
    );
    return [{ kind: "entries", path: CODEX_HOOKS, entries }];
  },
  inspect: inspectCodex,
};
