export const GEMINI_SETTINGS = ".gemini/settings.json";
export const GEMINI_RULES = ".gemini/policies/policy.toml";

export const geminiInfo = {
  name: "gemini",
  title: "Gemini CLI",
  generatedFiles: [GEMINI_RULES, GEMINI_SETTINGS],
  settingsFiles: [],
  instructionFiles: [/(?:\.agents\/)?GEMINI\.md/, /\.gemini\/(?:AGENTS|GEMINI)\.md/],
  markers: [".gemini", "GEMINI.md"],
  userFolder: ".gemini",
  events: { BeforeTool: "before_tool", AfterTool: "after_tool", BeforeAgent: "prompt", AfterAgent: "stop" },
} as const;
