import { translate } from "../../src/backend/native/translate.ts";
import type { HostEntry, Target } from "../../src/backend/target.ts";
import { unique } from "../../src/base/collections.ts";
import type { Action } from "../../src/ir/action.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { CLAUDE_SETTINGS } from "./info.ts";
import { inspectClaude } from "./inspect.ts";
import { permissionsOf } from "./permissions.ts";

export const claudeTarget: Target = {
  name: "claude",
  caveat:
    "Claude Code loads these rules only when it starts at the project's root, and gives the agent no reason. `bash -c` gets past them, as does an option before the subcommand.",
  emit(policy) {
    const { rules, enforcementOf } = translate(policy, "claude", permissionsOf);
    const entriesFor = (list: string, action: Action): HostEntry[] => {
      const permissions = rules.flatMap(({ rule, nativeRules }) => (rule.action === action ? nativeRules : []));
      return unique(permissions).map((value) => ({ at: ["permissions", list], value }));
    };
    const entries = [...entriesFor("deny", "block"), ...entriesFor("ask", "require_approval")];
    return { outputs: [{ kind: "entries", path: CLAUDE_SETTINGS, entries }], enforcementOf };
  },
  // If the hook is wired, the wiring reports the same warnings.
  inspect: (files, policy) =>
    mergeSettings(policy.layers).hooks.includes("claude") ? [] : inspectClaude(files, policy),
};
