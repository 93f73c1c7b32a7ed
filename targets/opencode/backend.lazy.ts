import { HOOK_SECONDS, launcherOutput } from "../../src/backend/native/hook-command.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { LAUNCHER } from "../../src/ir/files.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { OPENCODE_PLUGIN } from "./info.ts";
import renderPlugin from "./plugin.hbs";
import { setup } from "./setup.ts";

const wiring: HookWiring = {
  host: "opencode",
  trustStep: "Restart OpenCode, which loads its plugins only when it starts.",
  caveat:
    "Spend is not counted, and an approval takes a code. `opencode run` ends without a check that is required only at a stop, and `--pure` skips the plugin.",
  emit(policy) {
    const hooksRequired = String(mergeSettings(policy.layers).hooksRequired);
    const text = renderPlugin({ hooksRequired, launcher: LAUNCHER, timeoutMs: HOOK_SECONDS * 1000 });
    return [{ kind: "file", path: OPENCODE_PLUGIN, text }, launcherOutput(policy)];
  },
};

/** There is no target: a project's `permission` table replaces the user's own denials, and so could grant. */
export const backEnd = (): HostBackEnd => ({ wiring, setup });
