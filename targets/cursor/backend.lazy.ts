import { HOOK_SECONDS, hookCommand, launcherOutput, type WiredEvent } from "../../src/backend/native/hook-command.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { CURSOR_HOOKS } from "./info.ts";
import { setup } from "./setup.ts";

const EVENTS: readonly (WiredEvent & { readonly matcher?: string })[] = [
  // MCP tools are left to `beforeMCPExecution`, which names their server.
  { name: "preToolUse", guards: true, matcher: "^(?!MCP:)" },
  { name: "beforeMCPExecution", guards: true },
  { name: "postToolUse", guards: false },
  { name: "postToolUseFailure", guards: false },
  { name: "beforeSubmitPrompt", guards: true },
  { name: "stop", guards: false },
];

const wiring: HookWiring = {
  host: "cursor",
  trustStep: "Open the project's root in Cursor, and trust the workspace.",
  caveat:
    "Spend is not counted, and an approval takes a code. A fetch may reach no hook. A call goes ahead if the hook times out, or if there is no `node`.",
  emit(policy) {
    // Cursor appends its message to the command, so nothing may follow it. `failClosed` is not set: it refuses on silence.
    const hooks = EVENTS.map((event) => ({
      at: ["hooks", event.name],
      value: {
        command: hookCommand("cursor", event),
        ...(event.matcher && { matcher: event.matcher }),
        timeout: HOOK_SECONDS,
      },
    }));
    const entries = [...hooks, { at: [], value: { version: 1 } }];
    return [{ kind: "entries", path: CURSOR_HOOKS, entries }, launcherOutput(policy)];
  },
};

export const backEnd = (): HostBackEnd => ({ wiring, setup });
