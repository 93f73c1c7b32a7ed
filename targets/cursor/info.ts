export const CURSOR_HOOKS = ".cursor/hooks.json";

export const cursorInfo = {
  name: "cursor",
  title: "Cursor",
  generatedFiles: [CURSOR_HOOKS],
  settingsFiles: [],
  instructionFiles: [/\.cursor\/rules\/.+\.mdc/, /\.cursorrules/],
  markers: [".cursor", ".cursorrules"],
  userFolder: ".cursor",
} as const;
