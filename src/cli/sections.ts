import type { CommandSection } from "./command.ts";
import { adviceSection } from "./commands/shadow/section.ts";
import { controlsSection } from "./commands/controls/section.ts";
import { enforceSection } from "./commands/enforce/section.ts";
import { policySection } from "./commands/policy/section.ts";

export const SECTIONS: readonly CommandSection[] = [policySection, enforceSection, controlsSection, adviceSection];
