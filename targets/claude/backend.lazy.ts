import { failingClosed, hookCommand, type WiredEvent } from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/inspect.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS } from "./info.ts";
import { inspectClaude } from "./inspect.ts";
import { setup } from "./setup.ts";
import { claudeTarget } from "./target.ts";

const EVENTS: readonly WiredEvent[] = [
  { name: "PreToolUse", guards: true },
  { name: "PostToolUse", guards: false },
  { name: "PostToolUseFailure", guards: false },
  { name: "UserPromptSubmit", guards: true },
  { name: "Stop", guards: false },
];

/** A hook runs wherever the agent's last `cd` led, which may be outside the project. */
const PROJECT_FOLDER = '"${CLAUDE_PROJECT_DIR:-.}"';

const wiring: HookWiring = {
  host: "claude",
  trustStep: "Start Claude Code at the project's root, and accept its trust dialog.",
  emit(policy) {
    const entries = EVENTS.map((event) =>
      failingClosed(event, { command: hookCommand(policy, "claude", event, { from: PROJECT_FOLDER }) }),
    );
    return [{ kind: "entries", path: CLAUDE_SETTINGS, entries }];
  },
  inspect: (files, policy) => [
    ...switchedOff(files, [CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS], ["disableAllHooks"], true),
    ...inspectClaude(files, policy),
  ],
};

export const backEnd = (): HostBackEnd => ({ target: claudeTarget, wiring, setup });
