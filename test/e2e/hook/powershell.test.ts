import { expect, test, vi } from "vitest";
import { requestsOf } from "../../../src/hook/requests.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { HOSTS } from "../../../targets/index.ts";
import { hooked } from "../../support/hook.ts";

const rules = [
  { id: "env", paths: [".env"], access: ["read", "write"], action: "block" },
  { id: "pnpm", command: "npm", rewrite_to: "pnpm" },
];

test("Claude Code's PowerShell tool is refused, rewritten and logged as PowerShell", () => {
  const { repo, claude } = hooked({ rules });
  repo.commit();
  const run = (command) => claude.tool("PowerShell", { command }, { ownProcess: true });
  // The second call runs from the code cache.
  expect([run("gc .\\.env").decision, run("gc .\\.env").decision]).toEqual(["deny", "deny"]);
  expect(run(`$env:CI = "1"; 'private' > a.txt; npm test`).command).toBe(`$env:CI = "1"; 'private' > a.txt; pnpm test`);
  const { stdout } = repo.run(["audit", "--json"]);
  expect(stdout).toContain("> a.txt; npm test");
  expect(stdout).not.toContain("private");
  const explained = repo.run(["check", "--explain", "--powershell", "gc .\\.env"]);
  expect([explained.exit, explained.stdout.includes("Not seen")]).toEqual([3, false]);
});

test.each([
  ["codex", "Bash", "win32", "powershell"],
  ["codex", "Bash", "linux", "shell"],
  ["gemini", "run_shell_command", "win32", "powershell"],
  ["claude", "Bash", "win32", "shell"],
])("%s's %s on %s is a `%s` request", (host, tool, platform, field) => {
  const call = { name: tool, input: {}, mcpTools: [], operations: HOSTS[host].tools[tool]({ command: "ls" }) };
  const policy = { system: EMPTY_SYSTEM, ruleIndex: { rulesAt: () => [] } };
  const spy = vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const requests = requestsOf({ host, cwd: EMPTY_SYSTEM.root, call }, policy);
  spy.mockRestore();
  expect(requests).toMatchObject([{ [field]: "ls" }]);
});
