export const OPENCODE_PLUGIN = ".opencode/plugins/policy.js";

export const opencodeInfo = {
  name: "opencode",
  title: "OpenCode",
  generatedFiles: [OPENCODE_PLUGIN],
  settingsFiles: [],
  instructionFiles: [],
  markers: [".opencode", "opencode.json", "opencode.jsonc"],
  userFolder: ".config/opencode",
} as const;
