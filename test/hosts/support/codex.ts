import path from "node:path";
import { stringify } from "smol-toml";
import { codexProgram } from "../../support/codex.ts";
import { textsIn, TOKENS } from "./mock-model.ts";

/** Later models wrap their calls in a JavaScript tool. */
const MODEL = "gpt-5.5";
const USAGE = {
  input_tokens: TOKENS.input + TOKENS.cached,
  input_tokens_details: { cached_tokens: TOKENS.cached },
  output_tokens: TOKENS.output,
  total_tokens: TOKENS.input + TOKENS.cached + TOKENS.output,
};

const message = (text, id) => ({ type: "message", role: "assistant", id, content: [{ type: "output_text", text }] });

const toolNames = (tools = []) =>
  tools.flatMap((tool) => (tool.tools ? toolNames(tool.tools) : (tool.name ?? tool.type)));

export const codex = {
  name: "codex",
  model: MODEL,
  call: (name, input) => ({ type: "function_call", name, arguments: JSON.stringify(input) }),
  shell: (cmd) => codex.call("exec_command", { cmd }),
  mcp: (server, tool) => ({ ...codex.call(tool, {}), namespace: `mcp__${server}` }),
  write: (file) => ({
    type: "custom_tool_call",
    name: "apply_patch",
    input: `*** Begin Patch\n*** Add File: ${file}\n+text\n*** End Patch\n`,
  }),
  /** The one tool of the later models, whose JavaScript calls the others. */
  script: (input) => ({ type: "custom_tool_call", name: "exec", input }),

  isTurn: (url) => url === "/v1/responses",
  answer: (call, id) => [
    { type: "response.created", response: { id } },
    {
      type: "response.output_item.done",
      item: typeof call === "string" ? message(call, id) : { ...call, call_id: id },
    },
    { type: "response.completed", response: { id, usage: USAGE } },
  ],

  toolsIn: (request) => toolNames([...(request.tools ?? []), ...request.input.filter((item) => item.tools)]),
  promptIn: (request) => textsIn(request.input.filter(({ role }) => role === "user")),

  command: () => [codexProgram()],
  keyVariable: "MOCK_KEY",
  prepare(repo, url, model = MODEL) {
    const home = path.join(repo.home, ".codex");
    const mock = { name: "mock", base_url: `${url}/v1`, wire_api: "responses", env_key: "MOCK_KEY" };
    const config = {
      model,
      model_provider: "mock",
      model_providers: { mock: { ...mock, request_max_retries: 0, stream_max_retries: 0 } },
      check_for_update_on_startup: false,
      web_search: "disabled",
      // Otherwise the sandbox takes in the temp folder that the whole machine shares.
      sandbox_workspace_write: { exclude_slash_tmp: true },
      analytics: { enabled: false },
      feedback: { enabled: false },
      features: { plugins: false, apps: false, shell_snapshot: false, daemon_auto_start: false },
      projects: { [repo.dir]: { trust_level: "trusted" } },
    };
    repo.write(path.join(home, "config.toml"), stringify(config));
    return {
      argv: [codexProgram(), "exec", "--json", "-s", "workspace-write", "--dangerously-bypass-hook-trust", "go"],
      env: { CODEX_HOME: home, MOCK_KEY: "dummy" },
    };
  },
};

/** Codex with a model that makes every call from JavaScript. */
export const scriptingCodex = { ...codex, prepare: (repo, url) => codex.prepare(repo, url, "gpt-6.3-astra") };
