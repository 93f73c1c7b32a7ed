import {
  failingClosed,
  hookCommand,
  hookOutputs,
  POSIX_ONLY,
  replyWithoutLauncher,
  type WiredEvent,
  wiredEvents,
} from "../../src/backend/native/hook-command.ts";
import { switchedOff } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import type { Diagnostic } from "../../src/diagnostics/diagnostic.ts";
import { BYPASS_VARIABLE, turnsBypassOn } from "../../src/ir/bypass.ts";
import { LAUNCHER } from "../../src/ir/files.ts";
import type { Policy } from "../../src/ir/policy.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { CLAUDE_SETTINGS, claudeInfo, PROJECT_SETTINGS } from "./info.ts";
import { inspectClaude } from "./inspect.ts";
import { setup } from "./setup.ts";
import { claudeTarget } from "./target.ts";

/** A hook runs wherever the agent's last `cd` led, which may be outside the project. */
const LOCATE = `(process.env.CLAUDE_PROJECT_DIR||'.')+'/${LAUNCHER}'`;

/**
 * Cursor also runs this command, and appends its message as a here-document. So the check for `node` comes first, on
 * a line of its own. `set` is harmless in both a POSIX shell and PowerShell.
 */
function commandFor(event: WiredEvent, policy: Policy): string {
  const check = `set sh ${POSIX_ONLY}; command -v node >/dev/null || { ${replyWithoutLauncher(policy)}; exit; }\n`;
  return (event.guards ? check : "") + hookCommand("claude", event, LOCATE);
}

/** Claude Code gives its settings' `env` to the hook. */
function bypassIn(files: ProjectFiles, policy: Policy): Diagnostic[] {
  if (!mergeSettings(policy.layers).bypass) return [];
  return switchedOff(files, PROJECT_SETTINGS, ["env", BYPASS_VARIABLE], turnsBypassOn);
}

const wiring: HookWiring = {
  host: "claude",
  trustStep: "Start Claude Code at the project's root, and accept its trust dialog.",
  emit(policy) {
    const entries = wiredEvents(claudeInfo).map((event) =>
      failingClosed(event, { command: commandFor(event, policy) }),
    );
    return hookOutputs(policy, CLAUDE_SETTINGS, entries);
  },
  inspect: (files, policy) => [
    ...switchedOff(files, PROJECT_SETTINGS, ["disableAllHooks"], true),
    ...bypassIn(files, policy),
    ...inspectClaude(files, policy),
  ],
};

export const backEnd = (): HostBackEnd => ({ target: claudeTarget, wiring, setup });
