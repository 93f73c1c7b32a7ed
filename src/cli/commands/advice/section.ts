import type { CommandSection } from "../../command.ts";

export const adviceSection: CommandSection = { heading: "Get a second opinion", commands: [] };
