import path from "node:path";
import { chatCompletions } from "./chat-completions.ts";
import { installed } from "./install.js";

export const copilot = {
  ...chatCompletions,
  name: "copilot",
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  write: (file) => ({ name: "create", input: { path: file, file_text: "text\n" } }),
  read: (file) => ({ name: "view", input: { path: file } }),
  mcp: (server, tool) => ({ name: `${server}-${tool}`, input: {} }),
  mcpFiles: (name, server) => ({
    ".mcp.json": JSON.stringify({ mcpServers: { [name]: { ...server, tools: ["*"] } } }),
  }),

  prepare(repo, url) {
    repo.write(path.join(repo.home, ".copilot/config.json"), JSON.stringify({ trustedFolders: [repo.dir] }));
    return {
      argv: [installed(`@github/copilot-${process.platform}-${process.arch}/copilot`), "-p", "go", "--allow-all-tools"],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_MODEL: "mock",
        COPILOT_PROVIDER_API_KEY: "dummy",
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        // The program unpacks itself here, which takes most of a first run.
        XDG_CACHE_HOME: installed(".cache"),
      },
    };
  },
};
