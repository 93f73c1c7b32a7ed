import type { CommandSection } from "../../command.ts";
import { evalDecision } from "./eval-decision.ts";
import { prefsGet, prefsList, prefsSet, prefsUnset } from "./prefs.ts";

export const adviceSection: CommandSection = {
  heading: "Get a second opinion",
  commands: [evalDecision, prefsSet, prefsUnset, prefsGet, prefsList],
  groups: {
    eval: "ask a provider for an advisory second opinion",
    config: "give, restrict or withdraw consent to that",
    "config prefs": "read and change the preferences in config.yaml",
  },
};
