// https://code.claude.com/docs/en/settings
import {
  bypassedIn,
  entriesIn,
  type HookProblem,
  type HostSetup,
  jsonValue,
  type ManagedFile,
  type ManagedInput,
  managedJson,
  switchedOffIn,
  type UserMachine,
} from "../../src/backend/host-setup.ts";
import type { HostEntry } from "../../src/backend/target.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { BYPASS_VARIABLE } from "../../src/ir/bypass.ts";
import { foreignEntries } from "./import.ts";
import { PROJECT_SETTINGS } from "./info.ts";
import { claudeTarget } from "./target.ts";

const MANAGED_FOLDERS = {
  linux: "/etc/claude-code",
  macos: "/Library/Application Support/ClaudeCode",
  windows: "C:\\Program Files\\ClaudeCode",
};
const MANAGED_FILE = "managed-settings.d/policy.json";

/** Trust is not checked: Claude Code asks for it before it starts, and runs a project's hooks without it under `-p`. */
function checkMachine({ home, env, os, read }: UserMachine, files: ProjectFiles): HookProblem[] {
  const user = `${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/settings.json`;
  const managed = `${MANAGED_FOLDERS[os]}/managed-settings.json`;
  const isSetInProject = (...keys: string[]): boolean =>
    PROJECT_SETTINGS.some((file) => jsonValue(files.read(file)?.text, ...keys) !== undefined);
  const bypass = isSetInProject("env", BYPASS_VARIABLE) ? undefined : jsonValue(read(user), "env", BYPASS_VARIABLE);
  const hasManagedHook = read(`${MANAGED_FOLDERS[os]}/${MANAGED_FILE}`) !== undefined;
  const switches = [
    [user, "disableAllHooks", !isSetInProject("disableAllHooks")],
    [managed, "disableAllHooks", true],
    [managed, "allowManagedHooksOnly", !hasManagedHook],
  ] as const;
  const switchedOff = switches.filter(([file, key, counts]) => counts && jsonValue(read(file), key) === true);
  return [...switchedOff.map(([file, key]) => switchedOffIn(file, key)), ...bypassedIn(user, bypass)];
}

/** In a managed file, `/path` does not start at the project. Only a pattern for any depth has a form there. */
function withoutProjectAnchor({ at, value }: HostEntry): HostEntry[] {
  const permission = String(value).replace(/^(Read|Edit)\(\/(?=\*\*\/)/, "$1(");
  return /^(?:Read|Edit)\(\/(?!\/)/.test(permission) ? [] : [{ at, value: permission }];
}

function managedFiles({ policy, hooks }: ManagedInput): ManagedFile[] {
  const permissions = entriesIn(claudeTarget.emit(policy).outputs).flatMap(withoutProjectAnchor);
  return [managedJson(MANAGED_FILE, [...permissions, ...hooks])];
}

export const setup: HostSetup = {
  targets: ["claude"],
  checkMachine,
  foreignEntries,
  managed: { folders: MANAGED_FOLDERS, files: managedFiles },
};
