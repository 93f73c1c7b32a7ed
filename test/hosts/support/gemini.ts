import path from "node:path";
import { installed } from "./install.js";
import { textsIn, TOKENS } from "./mock-model.ts";

const MODEL = "gemini-2.5-flash";
const USAGE = {
  promptTokenCount: TOKENS.input + TOKENS.cached,
  cachedContentTokenCount: TOKENS.cached,
  candidatesTokenCount: TOKENS.output,
  totalTokenCount: TOKENS.input + TOKENS.cached + TOKENS.output,
};

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  tools: { useRipgrep: false },
};

export const gemini = {
  name: "gemini",
  model: MODEL,
  shell: (command) => ({ name: "run_shell_command", args: { command } }),
  write: (file_path) => ({ name: "write_file", args: { file_path, content: "text\n" } }),
  read: (file_path) => ({ name: "read_file", args: { file_path } }),
  mcp: (server, tool) => ({ name: `mcp_${server}_${tool}`, args: {} }),
  mcpSettings: ".gemini/settings.json",

  isTurn: (url) => url.includes(":streamGenerateContent"),
  answer(call) {
    const content = { role: "model", parts: [typeof call === "string" ? { text: call } : { functionCall: call }] };
    return [{ candidates: [{ content, finishReason: "STOP" }], usageMetadata: USAGE }];
  },

  toolsIn: (request) => (request.tools ?? []).flatMap((tool) => tool.functionDeclarations.map(({ name }) => name)),
  promptIn: (request) => textsIn(request.contents.filter(({ role }) => role === "user")),

  command: () => [process.execPath, installed("@google/gemini-cli/bundle/gemini.js")],
  keyVariable: "GEMINI_API_KEY",
  prepare(repo, url) {
    repo.write(path.join(repo.home, ".gemini/settings.json"), JSON.stringify(SETTINGS));
    return {
      argv: [...gemini.command(), "-m", MODEL, "--approval-mode", "yolo", "-p", "go"],
      env: {
        GEMINI_API_KEY: "dummy",
        GEMINI_MODEL: MODEL,
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_CLI_TRUST_WORKSPACE: "true",
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
    };
  },
};
