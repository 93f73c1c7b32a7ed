import { dim, table } from "../../../base/style.ts";
import { listPreferences, type Preference } from "../../../shadow/shadow-preferences.lazy.ts";
import { defineCommand } from "../../command.ts";
import { placeOf, SCOPE_OPTION } from "./prefs.ts";

function rowOf({ key, value, is_set }: Preference): string[] {
  if (is_set) return [key, String(value)];
  return [key, dim(value === null ? "unset" : `${value} (default)`)];
}

export const prefsList = defineCommand({
  name: "config prefs list",
  summary: "list every preference with its value",
  options: SCOPE_OPTION,
  async run(call) {
    const data = await listPreferences(placeOf(call));
    return { data, text: () => `${dim(data.file)}\n${table([["Key", "Value"], ...data.preferences.map(rowOf)])}` };
  },
});
