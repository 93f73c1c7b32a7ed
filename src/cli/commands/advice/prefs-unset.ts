import { unsetPreference } from "../../../shadow/shadow-preferences.lazy.ts";
import { defineCommand } from "../../command.ts";
import { changeReport, placeOf, SCOPE_OPTION } from "./prefs.ts";

export const prefsUnset = defineCommand({
  name: "config prefs unset",
  operands: "<key>",
  summary: "remove a preference",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = ""] = call.operands;
    return changeReport(await unsetPreference(placeOf(call), key));
  },
});
