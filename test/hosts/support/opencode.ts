import path from "node:path";
import { chatCompletions } from "./chat-completions.ts";
import { installed } from "./install.js";

const OFF = ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];

export const opencode = {
  ...chatCompletions,
  name: "opencode",
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  write: (filePath) => ({ name: "write", input: { filePath, content: "text\n" } }),
  read: (filePath) => ({ name: "read", input: { filePath } }),
  mcp: (server, tool) => ({ name: `${server}_${tool}`, input: {} }),
  mcpFiles: (name, { command, args }) => ({
    "opencode.json": JSON.stringify({ mcp: { [name]: { type: "local", command: [command, ...args] } } }),
  }),

  prepare(repo, url) {
    const mock = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: "dummy" },
      models: { m: {} },
    };
    const config = { model: "mock/m", provider: { mock } };
    repo.write(path.join(repo.home, ".config/opencode/opencode.json"), JSON.stringify(config));
    return {
      // A title spares the request that would ask the model for one.
      argv: [installed(`opencode-${process.platform}-${process.arch}/bin/opencode`), "run", "--title", "test", "go"],
      // Without `npm_config_offline`, it waits for the registry for over a minute.
      env: { npm_config_offline: "true", ...Object.fromEntries(OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])) },
    };
  },
};
