// The list of hosts, with the facts about each that the front end needs. It is plain data, so any phase may import it.
import { claudeInfo } from "./claude/info.ts";
import { codexInfo } from "./codex/info.ts";
import { copilotInfo } from "./copilot/info.ts";
import { cursorInfo } from "./cursor/info.ts";
import { geminiInfo } from "./gemini/info.ts";
import { opencodeInfo } from "./opencode/info.ts";

/** All paths are relative to the project's root. */
export interface HostInfo {
  /** The name in `hooks`, in `targets` and in `policy hook NAME`. */
  readonly name: string;
  /** The product's name, for messages. */
  readonly title: string;
  /** The files that we write or add entries to. A built-in rule protects them, and only they can be in the manifest. */
  readonly generatedFiles: readonly string[];
  /** The files that we do not write, but in which a setting can switch the hook off. The same rule protects them. */
  readonly settingsFiles: readonly string[];
  /** Each matches the end of an instruction file's path. The file governs the folder in which the match starts. */
  readonly instructionFiles: readonly RegExp[];
  /** The files and folders which show that a project uses the host. */
  readonly markers: readonly string[];
  /** The host's folder in a user's home, which shows that the host is installed. */
  readonly userFolder: string;
}

export const HOST_INFO = [
  codexInfo,
  claudeInfo,
  geminiInfo,
  copilotInfo,
  cursorInfo,
  opencodeInfo,
] as const satisfies readonly HostInfo[];
