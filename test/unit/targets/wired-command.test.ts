import { describe, expect, it } from "vitest";
import { LAUNCHER } from "../../../src/ir/files.ts";
import { LOCAL, reporter, runWired } from "../../support/wired-command.ts";

const REQUIRED = { hooks_required: true };
const STOP = -1;
const call = (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });

describe.each(["codex", "claude", "gemini", "copilot", "cursor"])("the wired command of %s", (host) => {
  it("prefers a local install, and gives it the message", () => {
    const files = { [LOCAL]: reporter("local"), "bin/policy": reporter("global") };
    expect(runWired(host, files)).toEqual({ status: 0, stdout: `local hook ${host} {}\n`, stderr: "" });
  });

  it("refuses after a crash, but lets the agent stop", () => {
    const files = { [LOCAL]: 'throw new Error("Broken")' };
    expect(runWired(host, files)).toMatchObject({ status: 2, stderr: expect.stringContaining("Broken") });
    expect(runWired(host, files, { event: STOP })).toMatchObject({ status: 1, stdout: "" });
  });
});

it.each([
  ["claude", "bin/node"],
  ...["codex", "gemini", "copilot"].flatMap((host) => ["bin/node", LAUNCHER].map((missing) => [host, missing])),
])("%s without %s passes with a message, unless the hook is required", (host, missing) => {
  const { status, stdout } = runWired(host, {}, { without: [missing] });
  expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringContaining("missing") }]);
  const required = runWired(host, {}, { without: [missing], settings: REQUIRED });
  expect(required).toMatchObject({ status: 2, stderr: expect.stringContaining("A person has to") });
});

it("gemini's command refuses when the hook is killed", () => {
  expect(runWired("gemini", { [LOCAL]: 'process.kill(process.pid, "SIGKILL")' }).status).toBe(2);
});

it.each(["claude", "cursor"])("%s's command reads the message that Cursor appends as a here-document", (host) => {
  const shell = (command) => ["/bin/sh", "-c", `${command} <<'EOF'\n{"a":"$HOME"}\nEOF`];
  expect(runWired(host, { [LOCAL]: reporter("local") }, { shell }).stdout).toBe(`local hook ${host} {"a":"$HOME"}\n`);
});

describe("the launcher", () => {
  it.each(["node_modules/.bin/policy", "bin/policy", `bin/${LOCAL}`, `../${LOCAL}`])(
    "finds an install at %s",
    (file) => {
      expect(runWired("claude", { [file]: reporter("found") }).stdout).toBe("found hook claude {}\n");
    },
  );

  it.each([LOCAL, "bin/policy"])("passes on the refusal of %s", (file) => {
    const files = { [file]: '#!/usr/bin/env node\nconsole.error("Refused."); process.exit(2)' };
    expect(runWired("claude", files)).toEqual({ status: 2, stdout: "", stderr: "Refused.\n" });
  });

  it("with no install, tells the person and the agent, and lets the call pass", () => {
    const { status, stdout } = runWired("claude", {}, { message: call("ls") });
    const { systemMessage, hookSpecificOutput } = JSON.parse(stdout);
    expect([status, systemMessage]).toEqual([0, expect.stringContaining("npm install")]);
    expect(hookSpecificOutput).toEqual({ hookEventName: "PreToolUse", additionalContext: systemMessage });
  });

  it.each([
    [0, call("npm ci")],
    [0, call("pnpm install --frozen-lockfile")],
    [0, { hook_event_name: "UserPromptSubmit", prompt: "Go." }],
    [2, call("ls")],
    [2, call("npm ci && touch marker")],
    [2, call("npm ci\ntouch marker")],
    [2, call("npm install left-pad")],
    [2, { ...call(), tool_name: "Write" }],
  ])("with no install where the hook is required, ends with %i for %j", (status, message) => {
    expect(runWired("claude", {}, { message, settings: REQUIRED }).status).toBe(status);
  });
});
