import { getPreference } from "../../../shadow/shadow-preferences.lazy.ts";
import { defineCommand } from "../../command.ts";
import { placeOf, SCOPE_OPTION } from "./prefs.ts";

export const prefsGet = defineCommand({
  name: "config prefs get",
  operands: "<key>",
  summary: "print a preference's value, or its default",
  options: SCOPE_OPTION,
  async run(call) {
    const [key = ""] = call.operands;
    const data = await getPreference(placeOf(call), key);
    return { data, text: () => String(data.value ?? "") };
  },
});
