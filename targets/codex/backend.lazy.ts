import { tomlValue } from "../../src/backend/host-setup.ts";
import {
  failingClosed,
  hookCommand,
  hookOutputs,
  onFailure,
  wiredEvents,
} from "../../src/backend/native/hook-command.ts";
import { commentsIn, settingIn, spanOf } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { quoted } from "../../src/base/text.ts";
import { hooksDisabled, ignoredSettings } from "../../src/diagnostics/catalogue/hosts.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { LAUNCHER } from "../../src/ir/files.ts";
import { CODEX_CONFIG, CODEX_HOOKS, codexInfo } from "./info.ts";
import { hooksFeature, setup } from "./setup.ts";
import { codexTarget } from "./target.ts";

// A hook runs in the folder where Codex started, which may be below the project's root.
const GO_TO_ROOT = `until [ -f ${LAUNCHER} ] || [ . -ef .. ]; do cd ..; done`;
const LOCATE = `module.paths.map(p=>path.join(p,'../${LAUNCHER}')).find(fs.existsSync)`;

const wiring: HookWiring = {
  host: "codex",
  trustStep: "Trust the project in Codex, and approve its hooks under `/hooks`: Codex skips them until then.",
  emit(policy) {
    const entries = wiredEvents(codexInfo).map((event) =>
      failingClosed(event, {
        // Codex hands it to the user's own shell, which may be fish.
        command: `exec sh -c '${GO_TO_ROOT}; ${hookCommand("codex", event)}${event.guards ? ` ${onFailure(policy)}` : ""}'`,
        commandWindows: hookCommand("codex", event, LOCATE),
      }),
    );
    return hookOutputs(policy, CODEX_HOOKS, entries);
  },
  inspect: (files) => [...commentsIn(files, CODEX_HOOKS, "Codex"), ...unknownKeys(files), ...featureOff(files)],
};

const HOOKS_KEYS = new Set(["hooks", "description"]);

function unknownKeys(files: ProjectFiles): Diagnostic[] {
  const root = settingIn(files, CODEX_HOOKS, []);
  const keys = root?.type === "object" ? (root.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : [];
  return keys
    .filter(({ value }) => !HOOKS_KEYS.has(value))
    .map((key) => ignoredSettings({ host: "Codex", cause: `the key ${quoted(key.value)}` }, spanOf(CODEX_HOOKS, key)));
}

function featureOff(files: ProjectFiles): Diagnostic[] {
  const feature = hooksFeature(tomlValue(files.read(CODEX_CONFIG)?.text));
  return feature?.isOn === false ? [hooksDisabled({ setting: feature.setting }, startOf(CODEX_CONFIG))] : [];
}

export const backEnd = (): HostBackEnd => ({ target: codexTarget, wiring, setup });
