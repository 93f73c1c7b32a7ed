export const CLAUDE_SETTINGS = ".claude/settings.json";
export const CLAUDE_LOCAL_SETTINGS = ".claude/settings.local.json";
export const PROJECT_SETTINGS = [CLAUDE_LOCAL_SETTINGS, CLAUDE_SETTINGS];

export const claudeInfo = {
  name: "claude",
  title: "Claude Code",
  generatedFiles: [CLAUDE_SETTINGS],
  settingsFiles: [CLAUDE_LOCAL_SETTINGS],
  instructionFiles: [/(?:\.agents\/)?CLAUDE\.md/, /\.claude\/(?:AGENTS|CLAUDE|rules\/.+)\.md/],
  markers: [".claude", "CLAUDE.md"],
  userFolder: ".claude",
  events: {
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    PostToolUseFailure: "after_tool",
    UserPromptSubmit: "prompt",
    Stop: "stop",
  },
} as const;
