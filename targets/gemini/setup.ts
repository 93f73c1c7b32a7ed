// https://geminicli.com/docs/cli/trusted-folders and https://geminicli.com/docs/cli/enterprise
import {
  bypassedIn,
  fileTextOf,
  type HookProblem,
  hookProblem,
  type HostSetup,
  jsonValue,
  type ManagedFile,
  type ManagedInput,
  managedJson,
  switchedOffIn,
  trustUnknown,
  type UserMachine,
  withCommand,
} from "../../src/backend/host-setup.ts";
import { textsIn } from "../../src/backend/native/foreign-rules.ts";
import { isRecord, maxBy } from "../../src/base/collections.ts";
import { folderName, pathWithin, resolvePath } from "../../src/base/paths.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { BYPASS_VARIABLE } from "../../src/ir/bypass.ts";
import { foreignEntries } from "./import.ts";
import { GEMINI_SETTINGS } from "./info.ts";
import { geminiTarget } from "./target.ts";

const MANAGED_FOLDERS = {
  linux: "/etc/gemini-cli",
  macos: "/Library/Application Support/GeminiCli",
  windows: "C:\\ProgramData\\gemini-cli",
};
const TRUST_STEP = "Start Gemini CLI here, and trust the folder.";

/** The rule with the longest path that covers the project decides. */
function checkTrust({ roots: [root = ""], env, read }: UserMachine, folder: string): HookProblem[] {
  const file = env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || `${folder}/trustedFolders.json`;
  const rules = jsonValue(read(file));
  if (!isRecord(rules)) return [trustUnknown(file, TRUST_STEP)];
  const covering = Object.entries(rules).filter(([path, level]) => {
    const named = resolvePath("/", path);
    return pathWithin(level === "TRUST_PARENT" ? folderName(named) : named, resolvePath("/", root)) !== undefined;
  });
  const [, level = "DO_NOT_TRUST"] = maxBy(covering, ([path]) => path.length) ?? [];
  return level === "DO_NOT_TRUST"
    ? [hookProblem("untrusted", "Gemini CLI does not trust this folder, and skips its settings", TRUST_STEP)]
    : [];
}

/** Gemini CLI loads the first `.env` file that it finds into the environment that the hook inherits. */
function checkBypass({ roots: [root = ""], home, read }: UserMachine): HookProblem[] {
  const candidates = [root, home].flatMap((folder) => [`${folder}/.gemini/.env`, `${folder}/.env`]);
  const file = candidates.find((each) => read(each) !== undefined);
  const assignment = new RegExp(String.raw`^\s*(?:export +)?${BYPASS_VARIABLE} *= *["']?(\w+)`, "m");
  return file === undefined ? [] : bypassedIn(file, assignment.exec(read(file) ?? "")?.[1]);
}

function checkMachine(machine: UserMachine, files: ProjectFiles): HookProblem[] {
  const { home, env, os, read } = machine;
  const folder = `${env.GEMINI_CLI_HOME || home}/.gemini`;
  const system = env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${MANAGED_FOLDERS[os]}/settings.json`;
  const user = `${folder}/settings.json`;
  const setting = (file: string, key: string): unknown =>
    jsonValue(file === GEMINI_SETTINGS ? files.read(file)?.text : read(file), ...key.split("."));
  // The system's settings outrank the project's, which outrank the user's. Lists are joined.
  const offIn = (key: string, ...ranked: string[]): string | undefined => {
    const file = ranked.find((each) => setting(each, key) !== undefined);
    return file !== undefined && setting(file, key) === false ? file : undefined;
  };
  const disabledIn = offIn("hooksConfig.enabled", system, GEMINI_SETTINGS, user);
  const listedIn = [system, user].filter((file) => textsIn(setting(file, "hooksConfig.disabled")).includes("policy"));
  const switches = [
    ...(disabledIn && disabledIn !== GEMINI_SETTINGS ? [switchedOffIn(disabledIn, "hooksConfig.enabled")] : []),
    ...listedIn.map((file) => switchedOffIn(file, "hooksConfig.disabled")),
    ...checkBypass(machine),
  ];
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "false")
    return [...switches, switchedOffIn("the environment", "GEMINI_CLI_TRUST_WORKSPACE")];
  const needsNoTrust = env.GEMINI_CLI_TRUST_WORKSPACE === "true" || offIn("security.folderTrust.enabled", system, user);
  return needsNoTrust ? switches : [...switches, ...checkTrust(machine, folder)];
}

/** Gemini CLI has no setting to fail closed, and refuses a call only on an exit of 2 or more with a message. */
function managedFiles({ policy, hooks, command, os }: ManagedInput): ManagedFile[] {
  const refusing =
    os === "windows"
      ? `${command}; if (-not $?) { exit 2 }`
      : `${command} || { echo "The policy hook failed." >&2; exit 2; }`;
  const entries = hooks.map((entry) => (entry.at.at(-1)?.startsWith("Before") ? withCommand(entry, refusing) : entry));
  const rules = fileTextOf(geminiTarget, policy).replace(/^(?:#.*\n)+/, "# Written by `policy managed`.\n");
  return [
    managedJson("settings.json", [{ at: [], value: { hooksConfig: { enabled: true } } }, ...entries]),
    { path: "policies/policy.toml", text: rules },
  ];
}

export const setup: HostSetup = {
  targets: ["gemini"],
  checkMachine,
  foreignEntries,
  managed: { folders: MANAGED_FOLDERS, files: managedFiles },
};
