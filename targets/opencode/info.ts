export const OPENCODE_PLUGIN = ".opencode/plugins/policy.js";

export const opencodeInfo = {
  name: "opencode",
  title: "OpenCode",
  generatedFiles: [OPENCODE_PLUGIN],
  settingsFiles: [],
  instructionFiles: [],
  markers: [".opencode", "opencode.json", "opencode.jsonc"],
  userFolder: ".config/opencode",
  events: {
    "tool.execute.before": "before_tool",
    "tool.execute.after": "after_tool",
    "chat.message": "prompt",
    "session.idle": "stop",
  },
} as const;
