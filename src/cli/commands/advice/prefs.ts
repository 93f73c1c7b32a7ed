// What the four `config prefs` commands share.
import { bold, yellow } from "../../../base/style.ts";
import { joined } from "../../../base/words.ts";
import type { Change, Place } from "../../../shadow/shadow-preferences.lazy.ts";
import type { Call, Options, Report } from "../../command.ts";

export const SCOPE_OPTION = {
  scope: {
    value: "scope",
    choices: ["user", "project"],
    help: "whose config.yaml; a project can only restrict (default: user)",
  },
} as const satisfies Options;

export function placeOf({ flags, cwd, root }: Call<typeof SCOPE_OPTION>): Place {
  return { scope: flags.scope ?? "user", cwd, root };
}

export function changeReport(change: Change): Report {
  const { key, value, file, changed, permitted_consumers, problems } = change;
  const state = `${key} is ${changed ? "now" : "already"} ${value ?? "unset"} in ${file}`;
  const permitted = permitted_consumers ? `\nPermitted consumers: ${joined(permitted_consumers) || "none"}` : "";
  return {
    data: change,
    text: () => state + permitted,
    problems: () => problems.map((problem) => `${bold(yellow("warning"))}: ${file}: ${problem}`).join("\n"),
  };
}
