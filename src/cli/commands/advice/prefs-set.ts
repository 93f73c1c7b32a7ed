import { setPreference } from "../../../shadow/shadow-preferences.lazy.ts";
import { defineCommand } from "../../command.ts";
import { changeReport, placeOf, SCOPE_OPTION } from "./prefs.ts";

export const prefsSet = defineCommand({
  name: "config prefs set",
  operands: "<key> <value>",
  summary: "set a preference",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = "", value = ""] = call.operands;
    return changeReport(await setPreference(placeOf(call), key, value));
  },
});
