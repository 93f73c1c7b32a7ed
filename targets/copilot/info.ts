import { claudeInfo } from "../claude/info.ts";

export const COPILOT_HOOKS = ".github/hooks/policy.json";
/** With the one that decides first. */
export const COPILOT_SETTINGS = [".github/copilot/settings.local.json", ".github/copilot/settings.json"];

export const copilotInfo = {
  name: "copilot",
  title: "Copilot",
  generatedFiles: [COPILOT_HOOKS],
  settingsFiles: COPILOT_SETTINGS,
  instructionFiles: [/\.github\/copilot-instructions\.md/, /\.github\/instructions\/.+\.instructions\.md/],
  markers: [".github/copilot-instructions.md", ".github/instructions", ".github/copilot"],
  userFolder: ".copilot",
  // In PascalCase, the CLI sends the same fields as VS Code.
  events: claudeInfo.events,
} as const;
