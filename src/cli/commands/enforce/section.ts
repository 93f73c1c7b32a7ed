import type { CommandSection } from "../../command.ts";
import { approveCommand } from "./approve.ts";
import { checkCommand } from "./check.ts";
import { hookCommand } from "./hook.ts";

export const enforceSection: CommandSection = {
  heading: "Enforce it",
  commands: [checkCommand, hookCommand, approveCommand],
};
