import type { CommandSection } from "../../command.ts";

export const controlsSection: CommandSection = { heading: "Bound a run", commands: [] };
