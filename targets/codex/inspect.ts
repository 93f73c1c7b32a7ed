import { parse, TomlError } from "smol-toml";
import { commentsIn } from "../../src/backend/native/inspect.ts";
import { settingIn, spanOf } from "../../src/backend/native/settings-file.ts";
import { isRecord } from "../../src/base/collections.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { quoted } from "../../src/base/text.ts";
import { hooksDisabled, ignoredSettings } from "../../src/diagnostics/catalogue/hosts.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { CODEX_HOOKS } from "../../src/ir/files.ts";

const CONFIG = ".codex/config.toml";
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
    const { features } = parse(files.read(CONFIG)?.text ?? "");
    const isOff = isRecord(features) && features.hooks === false;
    return isOff ? [hooksDisabled({ setting: "features.hooks" }, startOf(CONFIG))] : [];
  } catch (error) {
    // Codex itself reports a file that does not parse.
    if (error instanceof TomlError) return [];
    throw error;
  }
}

/** What keeps Codex from running our hook. */
export function inspectCodex(files: ProjectFiles): Diagnostic[] {
  return [...commentsIn(files, CODEX_HOOKS, "Codex"), ...unknownKeys(files), ...featureOff(files)];
}
