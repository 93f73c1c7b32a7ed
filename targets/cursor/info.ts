export const CURSOR_HOOKS = ".cursor/hooks.json";

export const cursorInfo = {
  name: "cursor",
  title: "Cursor",
  generatedFiles: [CURSOR_HOOKS],
  settingsFiles: [],
  instructionFiles: [/\.cursor\/rules\/.+\.mdc/, /\.cursorrules/],
  markers: [".cursor", ".cursorrules"],
  userFolder: ".cursor",
  events: {
    preToolUse: "before_tool",
    beforeShellExecution: "before_tool",
    beforeMCPExecution: "before_tool",
    postToolUse: "after_tool",
    postToolUseFailure: "after_tool",
    beforeSubmitPrompt: "prompt",
    stop: "stop",
  },
} as const;
