import path from "node:path";
import { installed } from "./install.js";
import { textsIn, TOKENS } from "./mock-model.ts";

const MODEL = "claude-sonnet-4-5";
const USAGE = { input_tokens: TOKENS.input, cache_read_input_tokens: TOKENS.cached, output_tokens: TOKENS.output };
const QUIET = [
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
  "DISABLE_TELEMETRY",
  "DISABLE_AUTOUPDATER",
  "DISABLE_ERROR_REPORTING",
];

function contentOf(call, id) {
  if (typeof call === "string")
    return [
      { type: "text", text: "" },
      { type: "text_delta", text: call },
    ];
  return [
    { type: "tool_use", id, name: call.name, input: {} },
    { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
  ];
}

export const claude = {
  name: "claude",
  model: MODEL,
  shell: (command) => ({ name: "Bash", input: { command } }),
  write: (file_path) => ({ name: "Write", input: { file_path, content: "text\n" } }),
  read: (file_path) => ({ name: "Read", input: { file_path } }),
  mcp: (server, tool) => ({ name: `mcp__${server}__${tool}`, input: {} }),
  mcpSettings: ".mcp.json",

  isTurn: (url) => url.split("?")[0] === "/v1/messages",
  answer(call, id) {
    const [content_block, delta] = contentOf(call, `toolu_${id}`);
    const message = { id, type: "message", role: "assistant", model: MODEL, content: [], usage: USAGE };
    return [
      { type: "message_start", message },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      {
        type: "message_delta",
        delta: { stop_reason: typeof call === "string" ? "end_turn" : "tool_use" },
        usage: USAGE,
      },
      { type: "message_stop" },
    ];
  },

  toolsIn: (request) => (request.tools ?? []).map(({ name }) => name),
  promptIn: (request) => textsIn(request.messages.filter(({ role }) => role === "user")),

  command: () => [installed(`@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`)],
  keyVariable: "ANTHROPIC_API_KEY",
  prepare(repo, url) {
    const home = path.join(repo.home, ".claude");
    repo.write(
      path.join(home, ".claude.json"),
      JSON.stringify({ projects: { [repo.dir]: { hasTrustDialogAccepted: true } } }),
    );
    // With nobody to ask, it refuses whatever the user has not allowed.
    const allow = ["Bash", "Edit", "Write", "Read", "mcp__one", "mcp__two"];
    repo.write(
      path.join(home, "settings.json"),
      JSON.stringify({ permissions: { allow }, enableAllProjectMcpServers: true }),
    );
    return {
      argv: [
        ...claude.command(),
        "-p",
        "go",
        "--model",
        MODEL,
        "--output-format",
        "json",
        "--permission-mode",
        "manual",
      ],
      env: {
        CLAUDE_CONFIG_DIR: home,
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: "dummy",
        ...Object.fromEntries(QUIET.map((name) => [name, "1"])),
      },
    };
  },
};
