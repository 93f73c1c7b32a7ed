// On Windows the hosts run their hooks in PowerShell. Here PowerShell 7 on Linux runs the same commands.
import { describe, expect, it } from "vitest";
import { LOCAL, reporter, runWired } from "../support/wired-command.ts";

const inPowerShell = (wrap = (command) => command) => ({
  keys: ["commandWindows", "powershell", "command"],
  shell: (command) => ["pwsh", "-NoProfile", "-NonInteractive", "-Command", wrap(command)],
  env: { PATH: process.env.PATH, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" },
});
const installed = { [LOCAL]: reporter("local") };

describe.each(["codex", "claude", "gemini", "copilot", "cursor"])("the wired command of %s", (host) => {
  it("starts the program with the message", () => {
    expect(runWired(host, installed, inPowerShell())).toEqual({
      status: 0,
      stdout: `local hook ${host} {}\n`,
      stderr: "",
    });
  });

  it("has no `&&` or `||`, which Windows PowerShell 5.1 rejects", () => {
    const operators = (command) =>
      `$tokens = $null; $null = [Management.Automation.Language.Parser]::ParseInput(@'\n${command}\n'@, [ref]$tokens, [ref]$null); $tokens.Kind`;
    const { stdout } = runWired(host, {}, inPowerShell(operators));
    expect([stdout.includes("EndOfInput"), /AndAnd|OrOr/.test(stdout)]).toEqual([true, false]);
  });
});

it("a crash is refused in JSON, since PowerShell turns exit 2 into 1", () => {
  const { status, stdout } = runWired("gemini", { [LOCAL]: "throw new Error()" }, inPowerShell());
  expect([status, JSON.parse(stdout).decision]).toEqual([1, "block"]);
});

it("Cursor can pipe its message into the command", () => {
  const piped = inPowerShell((command) => `@'\n{"a":1}\n'@ | & ${command}`);
  expect(runWired("cursor", installed, piped).stdout).toBe('local hook cursor {"a":1}\n');
});
