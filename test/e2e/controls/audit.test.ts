import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { conversation, governed, HOSTS, NO_FORCE } from "../../support/controls.ts";
import { KEYS } from "../../support/keys.ts";
import { bin, policyMd } from "../../support/project.ts";
import { jsonLines } from "../../support/transcripts.ts";

const LOG = ".agentkit/audit.log";
const entry = (fields) => ({
  schema_version: 1,
  time: new Date().toISOString(),
  host: "claude",
  conversation: "c1",
  event: "call",
  tool: "Bash",
  requests: [{ shell: "ls" }],
  outcome: "allow",
  rules: [],
  ...fields,
});

test.each(HOSTS)("%s: calls, refusals and bypasses are logged", (host) => {
  const repo = governed();
  const agent = conversation(repo, host);
  agent.shell("ls");
  agent.shell("git push --force");
  agent.shell("git push --force", { env: { AGENTKIT_POLICY_BYPASS: "1" } });
  expect(repo.must("audit").entries).toMatchObject([
    { host, conversation: "c1", requests: [{ shell: "ls" }], outcome: "allow", rules: [] },
    { outcome: "block", rules: ["no-force"], reason: expect.stringContaining("History is shared.") },
    { outcome: "allow", verdict: "block", bypassed: true, rules: ["no-force"] },
  ]);
  expect(repo.git("status", "--porcelain", "-uall")).not.toContain("audit.log");
});

test("a result is logged under the id of its call, and a message that cannot be read as an error", () => {
  const repo = governed();
  const call = { tool_name: "Bash", tool_input: { command: "make" }, tool_use_id: "t1" };
  conversation(repo).send({ ...call, hook_event_name: "PostToolUseFailure", error: "Exit code 3\nOUTPUT" });
  repo.run(["hook", "claude"], { input: "{" });
  expect(repo.must("audit").entries).toMatchObject([
    { event: "result", call: "t1", result: "failed", exit_code: 3 },
    { outcome: "error" },
  ]);
  expect(repo.read(LOG)).not.toContain("OUTPUT");
});

test("neither a file's content nor a key reaches the log", () => {
  const rewrite = { id: "pnpm", command: "npm", rewrite_to: "pnpm" };
  const repo = governed({ rules: [NO_FORCE, rewrite, { id: "tools", capability: "tool.*", action: "warn" }] });
  const [claude, codex] = [conversation(repo), conversation(repo, "codex")];
  const call = (tool_name, tool_input) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
  claude.send(call("Write", { file_path: repo.at("a.txt"), content: "CONTENT" }));
  claude.send(call("Edit", { file_path: repo.at("b.txt"), old_string: "CONTENT", new_string: "CONTENT" }));
  claude.send(call("mcp__files__write", { path: "c.txt", content: "CONTENT" }));
  codex.send(call("apply_patch", { command: "*** Begin Patch\n*** Add File: d.txt\n+CONTENT\n*** End Patch" }));
  claude.shell("cat > e.txt <<'EOF'\nCONTENT\nEOF");
  claude.shell(`git push --force https://me:${KEYS.github}@example.com/repo`);
  claude.send(call("WebFetch", { url: `https://example.com/?key=${KEYS.google}`, prompt: "read" }));
  claude.shell("npm test && cat > e.txt <<'EOF'\nCONTENT\nEOF");
  claude.shell(`npm test && echo '${"CONTENT ".repeat(200)}' > e.txt`);
  claude.shell("echo CONTENT > e.txt");
  claude.shell("echo CONTENT > POLICY.md");
  claude.prompt(`CONTENT ${KEYS.github}`);
  const log = repo.read(LOG);
  for (const hidden of ["CONTENT", KEYS.github, KEYS.google]) expect(log).not.toContain(hidden);
  for (const name of "abcde") expect(log).toContain(`${name}.txt`);
});

test("fifty hooks at once lose and tear nothing", async () => {
  const repo = governed();
  const commands = Array.from({ length: 50 }, (_, index) => `ls ${index} ${"x".repeat(6000)}`);
  await Promise.all(commands.map(conversation(repo).startShell));
  const lines = repo.read(LOG).split("\n").filter(Boolean);
  expect(lines).toHaveLength(50);
  expect(new Set(lines.map((line) => JSON.parse(line).requests[0].shell))).toEqual(new Set(commands));
});

test("a log that cannot be written is said, and changes no verdict", () => {
  const repo = governed();
  fs.mkdirSync(repo.at(LOG));
  const agent = conversation(repo);
  expect(agent.shell("ls")).toMatchObject({ refused: false, stderr: expect.stringContaining("audit log") });
  expect(agent.shell("git push --force").refused).toBe(true);
});

test("a link in the log's place is not written through", () => {
  const repo = governed({}, { "notes.txt": "mine\n" });
  fs.symlinkSync(repo.at("notes.txt"), repo.at(LOG));
  expect(conversation(repo).shell("ls").stderr).toContain("audit log");
  expect(repo.read("notes.txt")).toBe("mine\n");
});

test("filters choose entries, and combine", () => {
  const repo = governed();
  const entries = [
    entry({ call: "old", time: "2020-03-01T20:00:00.000Z" }),
    entry({ call: "blocked", outcome: "block", rules: ["builtin:mkfs"] }),
    entry({ call: "other", conversation: "c2", bypassed: true }),
  ];
  repo.write(LOG, jsonLines(...entries).replaceAll("\n", "\r\n"));
  const chosen = (...args) =>
    repo.run(["audit", "--json", ...args], { env: { TZ: "Asia/Tokyo" } }).data.entries.map(({ call }) => call);
  expect(chosen("--since", "2h")).toEqual(["blocked", "other"]);
  expect(chosen("--since", "2020-03-02")).toEqual(["old", "blocked", "other"]);
  expect(chosen("--outcome", "deny")).toEqual(["blocked"]);
  expect(chosen("--outcome", "block", "--outcome", "bypassed")).toEqual(["blocked", "other"]);
  expect(chosen("--rule", "mkfs")).toEqual(["blocked"]);
  expect(chosen("--conversation", "c1", "--since", "today")).toEqual(["blocked"]);
  expect(chosen("--last", "1")).toEqual(["other"]);
  expect(chosen("--rule", "none")).toEqual([]);
});

test.each([
  ["--since", "soon"],
  ["--since", "5"],
  ["--since", "2026-13-45"],
  ["--since", "2026-02-31"],
  ["--since", "2026-02-29T10:00"],
  ["--outcome", "refused"],
  ["--last", "0"],
])("%s %s is a bad argument", (...args) => {
  expect(governed().run(["audit", ...args])).toMatchObject({ exit: 2, stderr: expect.stringContaining(args[1]) });
});

test("logged text cannot drive the terminal or forge a line", () => {
  const repo = governed();
  repo.write(LOG, jsonLines(entry({ requests: [{ shell: "ls \u001B[2J\nforged" }] })));
  expect(repo.run(["audit"]).stdout).toMatch(/^[^\n]*ls \\u001b\[2J forged\n$/);
});

test("a replay shows the calls that today's policy decides differently", () => {
  const repo = governed();
  const agent = conversation(repo);
  for (const command of ["ls", "git push --force", "curl example.com"]) agent.shell(command);
  expect(repo.must("audit", "--replay").entries).toEqual([]);
  repo.write("POLICY.md", policyMd({ targets: [], rules: [{ id: "no-curl", command: "curl", action: "block" }] }));
  repo.must("sync");
  expect(repo.must("audit", "--replay").entries).toMatchObject([
    { before: "block", after: "allow", rules: ["no-force"] },
    { before: "allow", after: "block", rules_after: ["no-curl"] },
  ]);
});

test("a million lines are streamed within 200 MB", () => {
  const repo = governed();
  const thousand = jsonLines(entry()).repeat(1000);
  for (let count = 0; count < 1000; count += 1) fs.appendFileSync(repo.at(LOG), thousand);
  repo.write("peak.cjs", `process.on("exit", () => console.error(process.resourceUsage().maxRSS));`);
  const { status, stderr } = spawnSync(process.execPath, ["--require", "./peak.cjs", bin, "audit", "--json"], {
    cwd: repo.dir,
    env: repo.env,
    stdio: ["ignore", fs.openSync(repo.at("out.json"), "w"), "pipe"],
  });
  expect(status).toBe(0);
  expect(fs.statSync(repo.at("out.json")).size).toBeGreaterThan(fs.statSync(repo.at(LOG)).size);
  expect(Number(stderr.toString()) / 1024).toBeLessThan(200);
});

test("a line with a field of the wrong type is unreadable, and spoils no other", () => {
  const repo = governed();
  const invalid = [
    { rules: [1], requests: [null] },
    { requests: "ls" },
    { requests: [{ argv: "ls" }] },
    { requests: [{ shell: 1 }] },
    { reason: {} },
    { result: 1 },
  ];
  repo.write(LOG, jsonLines(...invalid.map((fields) => entry({ outcome: "block", ...fields })), entry()));
  expect(repo.must("audit")).toMatchObject({ entries: [{ outcome: "allow" }], unreadable_lines: invalid.length });
  for (const args of [["audit", "--verbose"], ["audit", "--replay"], ["report"]]) expect(repo.run(args).exit).toBe(0);
});

test("the log and the report are for their owner alone, and neither shows a password", () => {
  const repo = governed({}, { ".agentkit/audit.log": "" });
  conversation(repo).shell("mysql -pwombat42 shop && git push --force");
  for (const file of [".agentkit/audit.log", repo.must("report").file]) {
    expect(fs.statSync(repo.at(file)).mode & 0o777).toBe(0o600);
    expect(repo.read(file)).toContain("mysql -p**** shop");
  }
});

test.each([
  { ".agentkit/.gitignore": "cache/\n" },
  { ".agentkit/.gitignore": "/*\n!*.log" },
  { ".agentkit/.gitignore": "", ".gitignore": "!report.html\n" },
])("git ignores the log and the report, despite %j", (files) => {
  const repo = governed({}, files);
  conversation(repo).shell("ls");
  repo.must("report");
  repo.must("report", "--out", "out/[a] page.html");
  expect(repo.git("status", "--porcelain", "--untracked-files=all")).not.toMatch(/\.log|\.html|candidates/);
});

test("a report replaces only a report, or an empty file", () => {
  const repo = governed({}, { "notes.html": "<!doctype html>\n<title>mine</title>", "empty.html": "" });
  fs.symlinkSync("../notes.html", repo.at(".agentkit/report.html"));
  const outs = [["--out", "notes.html"], [], ["--out", "empty.html"], ["--out", "empty.html"]];
  expect(outs.map((args) => repo.run(["report", ...args]).exit)).toEqual([1, 1, 0, 0]);
  expect(repo.read("notes.html")).toContain("mine");
});

test("a password that an earlier release logged is not shown", () => {
  const repo = governed();
  const shell = "mysql -pwombat shop";
  repo.write(LOG, jsonLines(entry({ requests: [{ shell }], reason: `Rule \`r\` blocks \`${shell}\`.` })));
  const { stdout } = repo.run(["audit", "--verbose"]);
  expect([stdout.includes("mysql -p****"), stdout.includes("wombat")]).toEqual([true, false]);
});
