// https://developers.openai.com/codex/noninteractive
import { isRecord } from "../../src/base/collections.ts";
import { parseJson } from "../../src/base/text.ts";
import { type Headless, jsonLinesIn, withoutAnswer } from "../../src/host/headless.ts";

/** The features that give the model a tool, or that run a program of the user's. */
const FEATURES_OFF = [
  "apps",
  "browser_use",
  "computer_use",
  "goals",
  "hooks",
  "image_generation",
  "memories",
  "multi_agent",
  "multi_agent_v2",
  "plugins",
  "shell_snapshot",
  "shell_tool",
  "sleep_tool",
  "tool_suggest",
  "view_image",
];

/**
 * No setting removes `apply_patch`. The read-only sandbox refuses it, and `approval_policy` lets no reviewer overrule
 * that.
 */
const SETTINGS = [
  'approval_policy="never"',
  'web_search="disabled"',
  "agents.enabled=false",
  "notify=[]",
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
];

const SIGNED_OUT = /\b401\b|missing environment variable|not logged in|(?:log|sign) in again/i;

/** Codex rejects the name of a feature that its version lacks, so only those in `featureList` are named. */
function featureArgs(featureList: string): string[] {
  const known = new Set(featureList.split("\n").map((line) => line.split(" ")[0]));
  return FEATURES_OFF.filter((name) => known.has(name)).flatMap((name) => ["--disable", name]);
}

/** An override is merged into the user's table of servers, so an empty table would turn none of them off. */
function serversOff(servers: readonly unknown[]): string {
  const entries = servers.filter(isRecord).map(({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  return `mcp_servers={${entries.join(",")}}`;
}

export const headless = (): Headless => ({
  npmPackage: "@openai/codex",
  signIn: "run `codex login`, or set the key that your provider needs",
  // `$name` attaches the skill of that name.
  sigils: ["$"],
  // A plugin's servers go off with the plugin. An override that named one would define a server with no command.
  queries: [
    ["features", "list"],
    ["mcp", "list", "--json", "--disable", "plugins"],
  ],

  args([featureList = "", serverList = ""]) {
    const servers = parseJson(serverList);
    if (!Array.isArray(servers)) return undefined;
    const overrides = [...SETTINGS, serversOff(servers)].flatMap((setting) => ["--config", setting]);
    const mode = ["--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"];
    return ["exec", ...mode, ...featureArgs(featureList), ...overrides, "-"];
  },

  resultOf(output) {
    const events = jsonLinesIn(output.stdout);
    const end = events.findLast(({ type }) => type === "turn.completed" || type === "turn.failed");
    if (!end) return withoutAnswer(output);
    if (isRecord(end.error)) {
      const detail = String(end.error.message);
      return { kind: SIGNED_OUT.test(detail) ? "signed_out" : "failed", detail };
    }
    const items = events.map(({ item }) => item).filter(isRecord);
    const text = items.findLast(({ type }) => type === "agent_message")?.text;
    return { kind: "answer", text: typeof text === "string" ? text : "" };
  },
});
