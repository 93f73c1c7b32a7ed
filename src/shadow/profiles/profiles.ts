import { domainRouting } from "./domain-routing.ts";
import { fixComplexity } from "./fix-complexity.ts";
import { orchestrationRisk } from "./orchestration-risk.ts";
import { skillRouting } from "./skill-routing.ts";

export const PROFILES = {
  "domain-routing": domainRouting,
  "fix-complexity": fixComplexity,
  "orchestration-risk": orchestrationRisk,
  "skill-routing-eval": skillRouting,
} as const;

export type Consumer = keyof typeof PROFILES;

export const CONSUMERS = Object.keys(PROFILES) as Consumer[];
