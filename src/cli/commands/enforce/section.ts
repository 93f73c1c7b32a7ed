import type { CommandSection } from "../../command.ts";
import { checkCommand } from "./check.ts";

export const enforceSection: CommandSection = { heading: "Enforce it", commands: [checkCommand] };
