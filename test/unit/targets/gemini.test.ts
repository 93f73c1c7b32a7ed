import { RE2JS } from "re2js";
import { parse } from "smol-toml";
import { describe, expect, it } from "vitest";
import { geminiTarget } from "../../../targets/gemini/target.ts";
import { emitted } from "../../support/hosts.ts";

function tables(rule) {
  const { outputs, level } = emitted(geminiTarget, [{ action: "block", ...rule }]);
  return { level, rules: parse(outputs[0].text).rule ?? [] };
}

describe("the Gemini CLI target", () => {
  it("keeps the user's own policies switched on", () => {
    const [, { entries }] = emitted(geminiTarget, [{ command: "curl" }]).outputs;
    expect(entries.map(({ value }) => value)).toEqual(["~/.gemini/policies", ".gemini/policies"]);
  });

  it("denies above all else, and asks below all else", () => {
    const shell = { toolName: "run_shell_command", commandPrefix: ["curl", "wget"] };
    expect(tables({ command: "curl|wget", reason: "No downloads." }).rules).toEqual([
      { ...shell, decision: "deny", priority: 999, denyMessage: "Policy rule a: No downloads." },
    ]);
    expect(tables({ command: "curl|wget", action: "require_approval" }).rules).toEqual([
      { ...shell, decision: "ask_user", priority: 0, modes: ["default", "autoEdit", "yolo"] },
    ]);
  });

  it.each([
    [{ command: "g++ $" }, "exact", { commandRegex: 'g\\+\\+"' }],
    [
      { command: "npm", rewrite_to: "pnpm", action: "rewrite" },
      "stricter",
      { denyMessage: "Policy rule a: Use `pnpm` instead." },
    ],
    [{ capability: "mcp.github.*" }, "exact", { toolName: "*", mcpName: "github" }],
    [{ capability: "net.fetch" }, "partial", { toolName: "web_fetch" }],
    [{ paths: "a/", access: "read" }, "partial", { toolName: ["read_file"] }],
  ])("translates %j", (rule, level, table) => {
    expect(tables(rule)).toMatchObject({ level, rules: [table] });
  });

  it.each([
    ["src/gen/", ["src/gen/a/b", "./src/gen/a"], ["web/src/gen/a", "src/general", "/src/gen/a"]],
    ["src/*.ts", ["src/a.ts"], ["src/a/b.ts", "src/a.tsx", "src/a_ts"]],
    ["*.lock", ["a.lock", "web/a.lock", "/project/a.lock"], ["a.lock/b"]],
    // The project itself may lie in a folder of that name.
    ["build", ["build", "web/build/a", "/project/build"], ["/home/build/project/a"]],
  ])("matches the paths of %s", (paths, caught, passed) => {
    const pattern = RE2JS.compile(tables({ paths }).rules[0].argsPattern);
    const isCaught = (file_path) => pattern.test(JSON.stringify({ content: `"file_path":"${caught[0]}"`, file_path }));
    expect([...caught, ...passed].filter(isCaught)).toEqual(caught);
  });
});
