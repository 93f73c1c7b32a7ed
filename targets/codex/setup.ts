import { stringify } from "smol-toml";
import {
  entriesIn,
  fileTextOf,
  type HookProblem,
  hookProblem,
  type HostSetup,
  type ManagedFile,
  type ManagedInput,
  settingsOf,
  switchedOffIn,
  tomlValue,
  trustUnknown,
  type UserMachine,
} from "../../src/backend/host-setup.ts";
import { justificationOf } from "../../src/backend/native/translate.ts";
import type { HostEntry, Output } from "../../src/backend/target.ts";
import { isRecord, listOf, sortedBy, valueAt } from "../../src/base/collections.ts";
import { fullDigestOf } from "../../src/base/digest.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { guardianTarget } from "../guardian/target.ts";
import { foreignEntries } from "./import.ts";
import { CODEX_CONFIG, CODEX_HOOKS } from "./info.ts";
import { patternsOf, translateForCodex } from "./target.ts";

const MANAGED_FOLDERS = { linux: "/etc/codex", macos: "/etc/codex", windows: "C:\\ProgramData\\OpenAI\\Codex" };
const REQUIREMENTS = "requirements.toml";
const TRUST_STEP = "Start Codex here, trust the project, and approve its hooks under `/hooks`.";

/** Whether the user has approved this very hook under `/hooks`. Codex stores a hash of its normalised definition. */
function isApproved({ at, value }: HostEntry, states: unknown, { roots, os }: UserMachine): boolean {
  const event = (at.at(-1) ?? "").replace(/\B[A-Z]/g, "_$&").toLowerCase();
  const hooks = listOf(valueAt(value, ["hooks"]))
    .filter(isRecord)
    .map(({ command, commandWindows, ...rest }) => {
      const hook = { ...rest, async: false, command: (os === "windows" && commandWindows) || command };
      return Object.fromEntries(sortedBy(Object.entries(hook), ([key]) => key));
    });
  const hash = fullDigestOf(JSON.stringify({ event_name: event, hooks }));
  const keys = roots.map((root) => `${root}/${CODEX_HOOKS}:${event}:`.replaceAll("\\", "/"));
  return Object.entries(isRecord(states) ? states : {}).some(
    ([key, state]) =>
      keys.some((start) => key.replaceAll("\\", "/").startsWith(start)) &&
      valueAt(state, ["trusted_hash"]) === hash &&
      valueAt(state, ["enabled"]) !== false,
  );
}

function checkTrust(machine: UserMachine, config: unknown, wired: readonly Output[]): HookProblem[] {
  const level = machine.roots.map((root) => valueAt(config, ["projects", root, "trust_level"])).find(Boolean);
  if (level !== "trusted") {
    return [hookProblem("untrusted", "Codex does not trust this project, and skips its hooks and rules", TRUST_STEP)];
  }
  const states = valueAt(config, ["hooks", "state"]);
  if (entriesIn(wired).every((entry) => isApproved(entry, states, machine))) return [];
  const message = "the hooks are not approved in their present form, so Codex skips them";
  return [hookProblem("untrusted", message, "Start Codex here, and approve them under `/hooks`.")];
}

/** The setting by which a configuration switches hooks on or off. Codex still takes the former name, `codex_hooks`. */
export function hooksFeature(config: unknown): { setting: string; isOn: boolean } | undefined {
  const name = ["hooks", "codex_hooks"].find((each) => valueAt(config, ["features", each]) !== undefined);
  if (name === undefined) return undefined;
  return { setting: `features.${name}`, isOn: valueAt(config, ["features", name]) !== false };
}

function checkMachine(machine: UserMachine, files: ProjectFiles, wired: readonly Output[]): HookProblem[] {
  const { home, env, os, read } = machine;
  const user = `${env.CODEX_HOME || `${home}/.codex`}/config.toml`;
  const managed = `${MANAGED_FOLDERS[os]}/${REQUIREMENTS}`;
  const [config, requirements] = [tomlValue(read(user)), tomlValue(read(managed))];
  const pinned = hooksFeature(requirements);
  if (pinned?.isOn === false) return [switchedOffIn(managed, pinned.setting)];
  // A managed hook needs neither trust nor approval.
  if (/\bhook codex\b/.test(JSON.stringify(valueAt(requirements, ["hooks"]) ?? ""))) return [];
  if (valueAt(requirements, ["allow_managed_hooks_only"]) === true)
    return [switchedOffIn(managed, "allow_managed_hooks_only")];
  if (read(user) === undefined) return [trustUnknown(user, TRUST_STEP)];
  const isOverridden = pinned ?? hooksFeature(tomlValue(files.read(CODEX_CONFIG)?.text));
  const own = isOverridden ? undefined : hooksFeature(config);
  return [...(own?.isOn === false ? [switchedOffIn(user, own.setting)] : []), ...checkTrust(machine, config, wired)];
}

function managedFiles({ policy, hooks }: ManagedInput): ManagedFile[] {
  const prefix_rules = translateForCodex(policy).rules.flatMap(({ rule, nativeRules }) =>
    patternsOf(nativeRules).map((words) => ({
      pattern: words.map((word) => (word.length === 1 ? { token: word[0] } : { any_of: word })),
      // Unlike `prompt`, this is never answered by the automatic reviewer.
      decision: rule.action === "require_approval" ? "prompt-user" : "forbidden",
      justification: justificationOf(rule),
    })),
  );
  const requirements = {
    guardian_extra_policy: fileTextOf(guardianTarget, policy).replace(/^<!--.*-->\s*/, ""),
    features: { hooks: true },
    // Codex refuses an empty list.
    ...(prefix_rules.length > 0 && { rules: { prefix_rules } }),
    ...settingsOf(hooks),
  };
  return [{ path: REQUIREMENTS, text: `# Written by \`policy managed\`.\n${stringify(requirements).trimEnd()}\n` }];
}

export const setup: HostSetup = {
  targets: ["codex", "guardian", "agents-md"],
  checkMachine,
  foreignEntries,
  managed: { folders: MANAGED_FOLDERS, files: managedFiles },
};
