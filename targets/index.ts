import type { BackEnd } from "../src/backend/generate.ts";
import { agentsMdTarget } from "./agents-md/target.ts";
import { claudeTarget } from "./claude/target.ts";
import { claudeWiring } from "./claude/wiring.ts";
import { codexTarget } from "./codex/target.ts";
import { codexWiring } from "./codex/wiring.ts";
import { geminiTarget } from "./gemini/target.ts";
import { geminiWiring } from "./gemini/wiring.ts";
import { guardianTarget } from "./guardian/target.ts";
import { writeCandidates } from "./policy-yaml/candidates.ts";
import { writeDocument } from "./policy-yaml/document.ts";

export const BACK_END: BackEnd = {
  writeDocument,
  writeCandidates,
  targets: [codexTarget, claudeTarget, geminiTarget, guardianTarget, agentsMdTarget],
  wirings: [codexWiring, claudeWiring, geminiWiring],
};
