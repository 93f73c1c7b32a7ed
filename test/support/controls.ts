import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { bin, compiled } from "./project.ts";
import { claudeLine, jsonLines, response } from "./transcripts.ts";

const EVENTS = {
  claude: { call: "PreToolUse", prompt: "UserPromptSubmit", stop: "Stop", shell: "Bash" },
  codex: { call: "PreToolUse", prompt: "UserPromptSubmit", stop: "Stop", shell: "Bash" },
  gemini: { call: "BeforeTool", prompt: "BeforeAgent", stop: "AfterAgent", shell: "run_shell_command" },
};

export const HOSTS = Object.keys(EVENTS);

/** One conversation of a host with a project's hook. The commands are text, and are never run. */
export function conversation(repo, host = "claude", id = "c1") {
  const names = EVENTS[host];
  const transcript = path.join(repo.home, `${id}.jsonl`);
  const message = (fields) => JSON.stringify({ session_id: id, transcript_path: transcript, cwd: repo.dir, ...fields });
  const shell = (command) => ({ hook_event_name: names.call, tool_name: names.shell, tool_input: { command } });

  function send(fields, options = {}) {
    const result = repo.run(["hook", host], { input: message(fields), ...options });
    const refused = result.exit === 2 || /"(deny|block)"|"continue":false/.test(result.stdout);
    return { ...result, refused, said: result.stdout + result.stderr };
  }

  /** Does not wait for the hook, so that many can run at once. */
  function start(fields) {
    const hook = spawn(process.execPath, [bin, "hook", host], {
      cwd: repo.dir,
      env: repo.env,
      stdio: ["pipe", "ignore", "inherit"],
    });
    hook.stdin.end(message(fields));
    return new Promise((resolve) => hook.on("close", resolve));
  }

  return {
    transcript,
    send,
    shell: (command, options) => send(shell(command), options),
    prompt: (prompt, options) => send({ hook_event_name: names.prompt, prompt }, options),
    stop: () => send({ hook_event_name: names.stop }),
    spend: (name, usd, time) => fs.appendFileSync(transcript, jsonLines(claudeLine(response(name, usd), time))),
    startShell: (command) => start(shell(command)),
    startPrompt: (prompt) => start({ hook_event_name: names.prompt, prompt }),
  };
}

export const FIRST_RELEASE_LEDGER = ".agentkit/state/usage.jsonl";

/** A line of that ledger, for a request of today. */
export const firstReleaseCharge = (id, usd) => ({
  schema_version: 1,
  conversation: "old",
  id,
  time: new Date().toISOString(),
  model: "claude-sonnet-4-5",
  tokens: { input: 0, cache_read: 0, cache_write: 0, cache_write_1h: 0, output: 1000, web_searches: 0 },
  usd,
});

export const NO_FORCE = { id: "no-force", command: "git push --force", action: "block", reason: "History is shared." };

export const governed = (frontmatter = {}, files = {}) =>
  compiled({ targets: [], rules: [NO_FORCE], ...frontmatter }, files);

export const record = (repo, body, id = "c1", options = {}) =>
  repo.run(["usage", "record", "--conversation", id, "--json"], {
    input: typeof body === "string" ? body : JSON.stringify(body),
    ...options,
  });
