import type { CommandSection } from "../../command.ts";

export const policySection: CommandSection = { heading: "Write a policy", commands: [] };
