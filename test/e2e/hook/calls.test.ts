import { describe, expect, test } from "vitest";
import { githubToken } from "../../support/keys.ts";
import { hooked } from "../../support/hook.ts";

const rules = [
  { id: "force-push", command: "git push --force", action: "block", reason: "History is shared." },
  { id: "apply", command: "terraform apply", action: "require_approval" },
  { id: "use-pnpm", command: "npm", rewrite_to: "pnpm" },
  { id: "add-all", command: "git add -A", action: "warn" },
  { id: "generated", paths: ["gen/**"], action: "block" },
  { id: "keys", paths: [".env*", "~/.ssh/"], access: ["read", "write"], action: "block" },
];

const geminiSaid = (lines) => ({ tool_response: { llmContent: lines } });

describe.each(["claude", "codex", "gemini"])("on %s", (name) => {
  test("a harmless call gets silence, and a blocked one the reason, the source and what to do", () => {
    const host = hooked({ rules }, { "web/keep": "" })[name];
    expect(host.shell("git status")).toMatchObject({ exit: 0, stdout: "", stderr: "" });
    const { decision, said } = host.shell("A=1 git push origin -f 2>&1", { cwd: "web" });
    expect(decision).toBe("deny");
    expect(said).toMatch(/`force-push` \(POLICY\.md:3\) blocks .*History is shared\.\nNothing was run\..*ask the user/);
  });

  test("the bypass counts in the hook's own environment, and not in the command", () => {
    const host = hooked({ rules })[name];
    expect(host.shell("git push -f", { env: { AGENTKIT_POLICY_BYPASS: "1" } }).stdout).toBe("");
    expect(host.shell("AGENTKIT_POLICY_BYPASS=1 git push -f").decision).toBe("deny");
  });
});

test("the bypass lifts neither a policy that forbids it nor the question about email", () => {
  const env = { AGENTKIT_POLICY_BYPASS: "true" };
  expect(hooked({ rules, bypass: false }).claude.shell("git push -f", { env }).decision).toBe("deny");
  expect(hooked({ rules }).claude.shell("git push -f; sendmail a@example.com", { env }).decision).toBe("ask");
});

describe("a rewrite", () => {
  const input = { command: "echo 'npm is slow' && npm test | tail -1", description: "Test" };
  const rewritten = { ...input, command: "echo 'npm is slow' && pnpm test | tail -1" };
  const told = expect.stringContaining(rewritten.command);

  test("keeps the rest of the input, and grants nothing in Claude Code", () => {
    const { claude, codex } = hooked({ rules });
    const output = { hookEventName: "PreToolUse", updatedInput: rewritten, additionalContext: told };
    expect(claude.tool("Bash", input).json).toEqual({ hookSpecificOutput: output });
    expect(codex.tool("Bash", input).json).toEqual({ hookSpecificOutput: { ...output, permissionDecision: "allow" } });
  });

  test("is told to Gemini once the tool has run, as a warning is", () => {
    const { gemini } = hooked({ rules });
    expect(gemini.tool("run_shell_command", input).json).toEqual({
      hookSpecificOutput: { hookEventName: "BeforeTool", tool_input: rewritten },
    });
    expect(gemini.shell("git add -A").stdout).toBe("");
    expect(gemini.ran("git add -A", geminiSaid("Output: (empty)")).said).toMatch(/`add-all`/);
    expect(gemini.ran(rewritten.command, geminiSaid("Output: ok")).said).toEqual(told);
    expect(gemini.ran(rewritten.command, geminiSaid("Output: ok")).stdout).toBe("");
  });

  test("is made in a call that also needs approval, and not in one that is blocked", () => {
    const { claude } = hooked({ rules });
    expect(claude.shell("npm test && terraform apply")).toMatchObject({
      decision: "ask",
      command: "pnpm test && terraform apply",
    });
    expect(claude.shell("npm test && git push -f")).toMatchObject({ decision: "deny", command: undefined });
  });

  test("from a sentence is made only where the other arguments keep their meaning", () => {
    const { repo, claude } = hooked({}, { "AGENTS.md": "- Use `pnpm`, not `npm`.\n" });
    repo.must("adopt", "--all");
    expect(claude.shell("npm install -D zod").command).toBe("pnpm install -D zod");
    const refused = claude.shell("npm install -w web zod");
    expect(refused).toMatchObject({ decision: "deny", command: undefined });
    expect(refused.said).toMatch(/AGENTS\.md:1.*`pnpm install -w web zod`/);
  });

  test("that another layer undoes is refused", () => {
    const { repo, claude } = hooked({ rules });
    repo.write(`${repo.home}/.agentkit/POLICY.md`, "---\nrules: [{ id: back, command: pnpm, rewrite_to: npm }]\n---\n");
    expect(claude.shell("npm test")).toMatchObject({ decision: "deny", said: expect.stringMatching(/never come/) });
  });
});

test("edits, patches, reads and searches are judged", () => {
  const { repo, claude, codex, gemini } = hooked({ rules }, { "gen/keep": "" });
  const patch = "*** Begin Patch\n*** Update File: a.ts\n*** Move to: gen/a.ts\n@@\n-a\n+b\n*** End Patch\n";
  const refused = [
    claude.tool("Write", { file_path: repo.at("gen/a.ts"), content: "" }),
    claude.tool("NotebookEdit", { notebook_path: repo.at("gen/a.ipynb") }),
    claude.tool("Read", { file_path: repo.at("web/.env.local") }),
    claude.tool("Grep", { pattern: "KEY", glob: ".env*" }),
    claude.tool("Grep", { pattern: "KEY", path: "~/.ssh" }),
    claude.tool("Monitor", { command: "tail -f .env" }),
    codex.tool("apply_patch", { command: patch }),
    gemini.tool("replace", { file_path: "gen/a.ts" }),
    gemini.tool("read_many_files", { include: ["README.md", ".env"] }),
    gemini.tool("run_shell_command", { command: "touch a.ts", dir_path: "gen" }),
  ];
  expect(refused.map(({ exit, decision }) => [exit, decision])).toEqual(refused.map(() => [0, "deny"]));
  expect(claude.tool("Read", { file_path: repo.at("gen/a.ts") }).stdout).toBe("");
  expect(claude.tool("Write", { file_path: repo.at("POLICY.md"), content: "" }).decision).toBe("ask");
});

test("a tool's glob reads the files that it stands for", () => {
  const secret = { id: "secret", paths: [".env", "my keys/"], access: ["read"], action: "block" };
  const { claude, gemini } = hooked({ rules: [secret] }, { ".env": "KEY=1", "my keys/k": "", "docs/a.md": "" });
  const reading = (glob) => gemini.tool("read_many_files", { include: [glob] }).decision;
  const refused = [".env*", "{.env,README.md}", "*/k", "my k*/*", "**/*"];
  expect(refused.map(reading)).toEqual(refused.map(() => "deny"));
  expect(["docs/**", "$(cat .env)", "a; cat .env"].map(reading)).toEqual(["pass", "pass", "pass"]);
  expect(claude.tool("Grep", { pattern: "KEY", glob: ".env*" }).decision).toBe("deny");
  expect(reading(`{.env,${"{a,b}".repeat(12)}}`)).toBe("ask");
});

test("fetches, MCP tools and other tools carry capabilities", () => {
  const { claude, gemini } = hooked({
    rules: [
      { id: "net", capability: "net.fetch", condition: 'input.host != "example.com"', action: "block" },
      { id: "refund", capability: "mcp.pay_co.refund", condition: "input.amount > 200", action: "block" },
      { id: "search", capability: ["tool.WebSearch", "tool.NotebookEdit"], action: "block" },
    ],
  });
  const refund = { hook_event_name: "BeforeTool", tool_name: "mcp_pay_co_refund", tool_input: { amount: 201 } };
  expect([
    claude.tool("WebFetch", { url: "https://EXAMPLE.com./a" }).decision,
    claude.tool("WebFetch", { url: "https://example.org\\@example.com/" }).decision,
    gemini.tool("web_fetch", { prompt: "Compare https://example.com/a with https://example.org/b" }).decision,
    claude.tool("mcp__pay_co__refund", { amount: 200 }).decision,
    claude.tool("mcp__pay_co__refund", { amount: 201 }).decision,
    gemini.send({ ...refund, mcp_context: { server_name: "pay_co", tool_name: "refund" } }).decision,
    claude.tool("WebSearch", { query: "a" }).decision,
    claude.tool("NotebookEdit", { notebook_path: "a.ipynb" }).decision,
    claude.tool("mcp__gmail__send_message", {}).decision,
    claude.tool("mcp__slack__send_message", {}).decision,
  ]).toEqual(["pass", "deny", "deny", "pass", "deny", "deny", "deny", "deny", "ask", "pass"]);
});

test("an allowlist of capabilities means in the hook what it means in `check`", () => {
  const { repo, claude } = hooked({ rules: [{ id: "only", capability: "*", except: ["git.*"], action: "block" }] });
  expect([repo.check(["--shell", "git status"]).outcome, claude.shell("git status").decision]).toEqual([
    "allow",
    "pass",
  ]);
  expect(claude.tool("Agent", { prompt: "a" }).decision).toBe("deny");
});

test("conditions see the host", () => {
  const { claude, codex } = hooked({
    rules: [{ id: "a", command: "make", condition: 'context.host == "codex"', action: "block" }],
  });
  expect([claude.shell("make").decision, codex.shell("make").decision]).toEqual(["pass", "deny"]);
});

test("rules on commits apply to what git would take", () => {
  const { repo, claude } = hooked({ rules: [{ id: "keys", paths: ["*.pem"], access: ["commit"], action: "block" }] });
  repo.write("deep/a.pem", "");
  expect([claude.shell("git add .").decision, claude.shell("git commit -m a").decision]).toEqual(["deny", "pass"]);
  repo.git("add", "deep");
  expect(claude.shell("git commit -m a").said).toMatch(/committing `deep\/a\.pem`/);
});

test("a commit is scanned for secrets however its files are added", () => {
  const { claude } = hooked({ rules }, { "k.txt": `T=${githubToken()}\n`, "a.txt": "" });
  const adding = [
    "git add $(cat list)",
    "git ls-files -o | xargs git add",
    "git update-index --add k.txt",
    "git add a.txt",
  ];
  expect(adding.map((add) => claude.shell(`${add} && git commit -m a`).decision)).toEqual([
    "deny",
    "deny",
    "deny",
    "pass",
  ]);
});

test("a host's search and read-many tools reach the protected files in a folder", () => {
  const { repo, claude, gemini } = hooked({
    rules: [{ id: "keys", paths: ["*.pem"], access: ["read"], action: "block" }],
  });
  repo.write("open/key.pem", "PRIVATE\n");
  const grep = (input) => claude.tool("Grep", { pattern: "PRIVATE", path: "open", output_mode: "content", ...input });
  const stopped = [
    grep({}),
    grep({ pattern: "private", "-i": true, glob: "*.ts,key*" }),
    gemini.tool("grep_search", { pattern: "private" }),
    gemini.tool("read_many_files", { include: ["open/"] }),
  ];
  expect(stopped.map(({ decision }) => decision)).toEqual(stopped.map(() => "deny"));
  expect(stopped[0].stdout).toMatch(/open\/key.pem.*narrower folder/);
  const passed = [
    grep({ pattern: "TODO" }),
    grep({ glob: "!*.pem" }),
    grep({ output_mode: "files_with_matches" }),
    gemini.tool("read_many_files", { include: ["open/"], exclude: ["*.pem"] }),
  ];
  expect(passed.map(({ decision }) => decision)).toEqual(passed.map(() => "pass"));
});

test("in an MCP name, `-` and `_` are the same, since Codex sends only `_`", () => {
  const { claude, codex } = hooked({
    rules: [{ id: "db", capability: "mcp.my-db.*", except: "mcp.my-db.list-tables", action: "block" }],
  });
  const names = ["mcp__my_db__drop_table", "mcp__my-db__drop", "mcp__my_db__list_tables", "mcp__my_dbs__drop"];
  for (const host of [claude, codex]) {
    expect(names.map((name) => host.tool(name, {}).decision)).toEqual(["deny", "deny", "pass", "pass"]);
  }
});

test("Gemini CLI's paths are corrected as it corrects them", () => {
  const files = { "src/gen/api.ts": "", "src/gen/b.ts": "", "b.ts": "", "@types/a.ts": "", "my docs/a.md": "x" };
  const rule = { id: "gen", paths: ["src/gen/", "my docs/", "/types/"], access: ["read", "write"], action: "block" };
  const { repo, gemini } = hooked({ rules: [rule] }, files);
  const refusedOf = (tool, paths, more = { old_string: "a" }) =>
    paths.filter((file_path) => gemini.tool(tool, { file_path, ...more }).decision === "deny");
  const spellings = ["@src/gen/api.ts", "@/src/gen/api.ts", "my%20docs/a.md", "a/%2e%2e/src/gen/x", "src/g\0en/x"];
  const protectedPaths = [...spellings, `file://${repo.at("src/gen/api.ts")}`];
  for (const tool of ["write_file", "read_file", "replace"]) {
    expect(refusedOf(tool, [...protectedPaths, "@types/a.ts", "@b.ts", "100%.md"])).toEqual(protectedPaths);
  }
  expect(refusedOf("replace", ["api.ts", "gen/api.ts", "b.ts", "pi.ts"])).toEqual(["api.ts", "gen/api.ts"]);
  expect([refusedOf("write_file", ["api.ts"]), refusedOf("replace", ["api.ts"], { old_string: "" })]).toEqual([[], []]);
  expect(gemini.tool("search_file_content", { pattern: "x", dir_path: "my%20docs" }).decision).toBe("deny");
});

test("Claude Code's tools that upload or save a file are reads and writes", () => {
  const { claude } = hooked({ rules: [{ id: "s", paths: ["secrets/"], access: ["read", "write"], action: "block" }] });
  const decisions = (folder) =>
    [
      ["Projects", { method: "project_write", local_path: `${folder}/a` }],
      ["Artifact", { file_path: `${folder}/a.html` }],
      ["Artifact", { action: "upload_asset", file_paths: ["a.png", `${folder}/b.png`] }],
      ["Artifact", { action: "read_asset", asset_id: "1", out_dir: folder }],
      ["Workflow", { scriptPath: `${folder}/a.js` }],
    ].map(([name, input]) => claude.tool(name, input).decision);
  expect([new Set(decisions("secrets")), new Set(decisions("docs"))]).toEqual([new Set(["deny"]), new Set(["pass"])]);
  expect(claude.tool("Projects", { method: "project_read", path: "secrets/a" }).decision).toBe("pass");
});

test.each([
  ["codex", "FAIL 3 tests failed"],
  ["gemini", { llmContent: "Three tests failed." }],
])("a result that %s does not report is no pass, and the agent is told", (name, tool_response) => {
  const { repo, [name]: host } = hooked({
    rules: [{ id: "t", when_changed: "**", checks: "vitest", action: "block" }],
  });
  repo.commit();
  repo.write("a.ts", "");
  expect(host.ran("vitest", { tool_response }).said).toContain("vitest");
  expect(host.shell("git add -A && git commit -m x").decision).toBe("deny");
});
