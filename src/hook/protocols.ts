import { claudeProtocol } from "../../targets/claude/protocol.ts";
import { codexProtocol } from "../../targets/codex/protocol.ts";
import { geminiProtocol } from "../../targets/gemini/protocol.ts";
import type { Protocol } from "../ir/hook-protocol.ts";
import type { Host } from "../ir/settings.ts";

export const PROTOCOLS: Readonly<Record<Host, Protocol>> = {
  codex: codexProtocol,
  claude: claudeProtocol,
  gemini: geminiProtocol,
};
