import { parse, TomlError } from "smol-toml";
import {
  failingClosed,
  hookCommand,
  launcherOutput,
  onFailure,
  type WiredEvent,
} from "../../src/backend/native/hook-command.ts";
import { commentsIn, settingIn, spanOf } from "../../src/backend/native/settings-file.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { isRecord } from "../../src/base/collections.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { quoted } from "../../src/base/text.ts";
import { hooksDisabled, ignoredSettings } from "../../src/diagnostics/catalogue/hosts.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { LAUNCHER } from "../../src/ir/files.ts";
import { CODEX_CONFIG, CODEX_HOOKS } from "./info.ts";
import { setup } from "./setup.ts";
import { codexTarget } from "./target.ts";

const EVENTS: readonly WiredEvent[] = [
  { name: "PreToolUse", guards: true },
  { name: "PostToolUse", guards: false },
  { name: "UserPromptSubmit", guards: true },
  { name: "Stop", guards: false },
];

// A hook runs in the folder where Codex started, which may be below the project's root.
const GO_TO_ROOT = `until [ -f ${LAUNCHER} ] || [ . -ef .. ]; do cd ..; done`;
const LOCATE = `module.paths.map(p=>path.join(p,'../${LAUNCHER}')).find(fs.existsSync)`;

const wiring: HookWiring = {
  host: "codex",
  trustStep: "Trust the project in Codex, and approve its hooks under `/hooks`: Codex skips them until then.",
  emit(policy) {
    const entries = EVENTS.map((event) =>
      failingClosed(event, {
        // Codex hands it to the user's own shell, which may be fish.
        command: `exec sh -c '${GO_TO_ROOT}; ${hookCommand("codex", event)}${event.guards ? ` ${onFailure(policy)}` : ""}'`,
        commandWindows: hookCommand("codex", event, LOCATE),
      }),
    );
    return [{ kind: "entries", path: CODEX_HOOKS, entries }, launcherOutput(policy)];
  },
  inspect: inspectCodex,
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
  try {
    const { features } = parse(files.read(CODEX_CONFIG)?.text ?? "");
    const isOff = isRecord(features) && features.hooks === false;
    return isOff ? [hooksDisabled({ setting: "features.hooks" }, startOf(CODEX_CONFIG))] : [];
  } catch (error) {
    // Codex itself reports a file that does not parse.
    if (error instanceof TomlError) return [];
    throw error;
  }
}

/** What keeps Codex from running our hook. */
function inspectCodex(files: ProjectFiles): Diagnostic[] {
  return [...commentsIn(files, CODEX_HOOKS, "Codex"), ...unknownKeys(files), ...featureOff(files)];
}

export const backEnd = (): HostBackEnd => ({ target: codexTarget, wiring, setup });
