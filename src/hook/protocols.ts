import { claudeProtocol } from "../../targets/claude/protocol.ts";
import { codexProtocol } from "../../targets/codex/protocol.ts";
import { geminiProtocol } from "../../targets/gemini/protocol.ts";
import type { Protocol } from "../host/protocol.ts";
import type { HostName } from "../ir/settings.ts";

export const PROTOCOLS: Readonly<Record<HostName, Protocol>> = {
  codex: codexProtocol,
  claude: claudeProtocol,
  gemini: geminiProtocol,
};
