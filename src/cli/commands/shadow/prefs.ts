import { bold, dim, table, yellow } from "../../../base/style.ts";
import { joined } from "../../../base/text.ts";
import {
  getPreference,
  listPreferences,
  type Preference,
  type PreferenceChange,
  type PreferenceLocation,
  setPreference,
  unsetPreference,
} from "../../../shadow/shadow-preferences.lazy.ts";
import { type CommandCall, defineCommand, type Options, type CommandResult } from "../../command.ts";

const SCOPE_OPTION = {
  scope: {
    value: "scope",
    choices: ["user", "project"],
    help: "whose config.yaml; a project can only restrict (default: user)",
  },
} as const satisfies Options;

function locationOf({ flags, cwd, root }: CommandCall<typeof SCOPE_OPTION>): PreferenceLocation {
  return { scope: flags.scope ?? "user", cwd, root };
}

function changeReport(change: PreferenceChange): CommandResult {
  const { key, value, file, changed, permitted_consumers, problems } = change;
  const state = `${key} is ${changed ? "now" : "already"} ${value ?? "unset"} in ${file}`;
  const permitted = permitted_consumers ? `\nPermitted consumers: ${joined(permitted_consumers) || "none"}` : "";
  return {
    data: change,
    text: () => state + permitted,
    problems: () => problems.map((problem) => `${bold(yellow("warning"))}: ${file}: ${problem}`).join("\n"),
  };
}

export const prefsGet = defineCommand({
  name: "config prefs get",
  operands: "<key>",
  summary: "print a preference's value, or its default",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = ""] = call.operands;
    const data = await getPreference(locationOf(call), key);
    return { data, text: () => String(data.value ?? "") };
  },
});

function rowOf({ key, value, is_set }: Preference): string[] {
  if (is_set) return [key, String(value)];
  return [key, dim(value === null ? "unset" : `${value} (default)`)];
}

export const prefsList = defineCommand({
  name: "config prefs list",
  summary: "list every preference with its value",
  options: SCOPE_OPTION,
  async run(call) {
    const data = await listPreferences(locationOf(call));
    return { data, text: () => `${dim(data.file)}\n${table([["Key", "Value"], ...data.preferences.map(rowOf)])}` };
  },
});

export const prefsSet = defineCommand({
  name: "config prefs set",
  operands: "<key> <value>",
  summary: "set a preference",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = "", value = ""] = call.operands;
    return changeReport(await setPreference(locationOf(call), key, value));
  },
});

export const prefsUnset = defineCommand({
  name: "config prefs unset",
  operands: "<key>",
  summary: "remove a preference",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = ""] = call.operands;
    return changeReport(await unsetPreference(locationOf(call), key));
  },
});
