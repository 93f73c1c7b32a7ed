export const CODEX_RULES = ".codex/rules/policy.rules";
export const CODEX_HOOKS = ".codex/hooks.json";
export const CODEX_CONFIG = ".codex/config.toml";

export const codexInfo = {
  name: "codex",
  title: "Codex",
  generatedFiles: [CODEX_RULES, CODEX_HOOKS],
  settingsFiles: [CODEX_CONFIG],
  instructionFiles: [/\.codex\/AGENTS\.md/, /AGENTS\.override\.md/],
  markers: [".codex"],
  userFolder: ".codex",
  events: { PreToolUse: "before_tool", PostToolUse: "after_tool", UserPromptSubmit: "prompt", Stop: "stop" },
} as const;
