import type { CommandSection } from "../../command.ts";

export const enforceSection: CommandSection = { heading: "Enforce it", commands: [] };
