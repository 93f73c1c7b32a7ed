import type { HostName } from "../src/ir/settings.ts";
import { claude } from "./claude/host.ts";
import { codex } from "./codex/host.ts";
import { copilot } from "./copilot/host.ts";
import { cursor } from "./cursor/host.ts";
import { gemini } from "./gemini/host.ts";
import type { Host } from "./host.ts";
import { opencode } from "./opencode/host.ts";

/** The type checker demands an entry for each host in host-info.ts. */
export const HOSTS: Readonly<Record<HostName, Host>> = { codex, claude, gemini, copilot, cursor, opencode };
