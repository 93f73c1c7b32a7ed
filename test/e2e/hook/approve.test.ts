import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { scriptOf } from "../../../src/shell/quote.ts";
import { hooked } from "../../support/hook.ts";
import { bin, policyMd } from "../../support/project.ts";

const rules = [
  { id: "apply", command: "terraform apply", action: "require_approval" },
  { id: "publish", command: "npm publish", action: "require_approval" },
  { id: "force-push", command: "git push --force", action: "block" },
];
const CALL = "terraform apply > log";

/** Runs `policy approve` on a terminal, which `script` provides. */
function approve(repo, ...args) {
  const argv = [process.execPath, bin, "approve", ...args];
  const how = process.platform === "darwin" ? ["-q", "/dev/null", ...argv] : ["-qec", scriptOf(argv), "/dev/null"];
  const { status, stdout } = spawnSync("script", how, {
    cwd: repo.dir,
    env: repo.env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
  });
  return { exit: status, said: stdout };
}

const codeIn = ({ said }) => /`policy approve (\w+)`/.exec(said)[1];

function approvalFiles(repo) {
  const folder = `${repo.home}/.agentkit/hook/approved-calls`;
  return fs.readdirSync(folder).map((name) => `${folder}/${name}`);
}

test("Claude Code and Gemini CLI ask the person themselves", () => {
  const { claude, gemini } = hooked({ rules });
  expect(claude.shell(CALL).decision).toBe("ask");
  expect(gemini.shell(CALL).json).toMatchObject({ decision: "ask", systemMessage: expect.stringMatching(/`apply`/) });
});

test("Codex is never left to ask, since its own rule may not be loaded or may be answered by a model", () => {
  const { codex } = hooked({ rules });
  for (const script of ["terraform apply", "terraform apply > log"]) {
    expect(codex.shell(script)).toMatchObject({
      decision: "deny",
      said: expect.stringMatching(/policy approve \w{8}/),
    });
  }
});

test("a code lets that exact call through, once", () => {
  const { repo, codex } = hooked({ rules }, { "web/keep": "" });
  const code = codeIn(codex.shell(CALL));
  expect(repo.run(["approve", code, "--json"]).stderr).toMatch(/needs_terminal/);
  expect(codex.shell(CALL).decision).toBe("deny");

  expect(approve(repo, code)).toEqual({ exit: 0, said: expect.stringContaining(CALL) });
  expect([codex.shell(`${CALL}2`).decision, codex.shell(CALL, { cwd: "web" }).decision]).toEqual(["deny", "deny"]);
  expect(codex.shell(CALL).stdout).toBe("");
  const approvals = repo.must("audit").entries.filter(({ approved }) => approved);
  expect(approvals).toMatchObject([
    { event: "approval", rules: ["apply"] },
    { event: "call", rules: ["apply"] },
  ]);
  expect(approve(repo, code).exit).toBe(1);
  expect(codex.shell(CALL).decision).toBe("deny");
});

test("of many hooks at once, one gets the approval", async () => {
  const { repo, codex } = hooked({ rules });
  approve(repo, codeIn(codex.shell(CALL)));
  const message = { hook_event_name: "PreToolUse", cwd: repo.dir, tool_name: "Bash", tool_input: { command: CALL } };
  const hooks = Array.from({ length: 8 }, () =>
    spawn(process.execPath, [bin, "hook", "codex"], { cwd: repo.dir, env: repo.env }),
  );
  for (const hook of hooks) hook.stdin.end(JSON.stringify(message));
  const replies = await Promise.all(hooks.map((hook) => text(hook.stdout)));
  expect(replies.filter((reply) => !reply.includes('"deny"'))).toEqual([""]);
});

test("an approval lasts ten minutes", () => {
  const { repo, codex } = hooked({ rules });
  approve(repo, codeIn(codex.shell(CALL)));
  const [file] = approvalFiles(repo);
  const record = JSON.parse(repo.read(file));
  expect((Date.parse(record.expires) - fs.statSync(file).mtimeMs) / 60_000).toBeCloseTo(10, 0);
  repo.write(file, JSON.stringify({ ...record, expires: new Date().toISOString() }));
  expect(codex.shell(CALL).decision).toBe("deny");
});

test("a rule's question can be answered in advance, for every host and no other rule", () => {
  const { repo, claude, codex, gemini } = hooked({ rules });
  expect(approve(repo, "--rule", "apply", "--for", "8h").exit).toBe(0);
  expect([claude, codex, gemini].map((host) => host.shell(CALL).stdout)).toEqual(["", "", ""]);
  expect(claude.shell(`${CALL}; npm publish`).said).toMatch(/^Rule `publish`[^\n]*$/);

  const other = hooked({ rules });
  expect(other.claude.shell(CALL, { env: { HOME: repo.home } }).decision).toBe("ask");
  approve(repo, "--rule", "apply", "--for", "0s");
  expect(claude.shell(CALL).decision).toBe("ask");
});

test("a person is told where a native rule will ask in spite of the approval", () => {
  const native = hooked({ rules, targets: ["codex"] });
  const warning = "the native rules of `codex` may still ask";
  expect(approve(native.repo, codeIn(native.codex.shell("terraform apply"))).said).toContain(warning);
  expect(approve(native.repo, "--rule", "apply", "--for", "1h").said).toContain(warning);
  const { repo, codex } = hooked({ rules, targets: ["claude"] });
  expect(approve(repo, codeIn(codex.shell("terraform apply"))).said).not.toContain("native");
});

test("the log says what was approved, and when an approval was ended", () => {
  const { repo, codex } = hooked({ rules });
  approve(repo, codeIn(codex.shell(CALL)));
  for (const time of ["8h", "0s"]) approve(repo, "--rule", "publish", "--for", time);
  const { stdout } = repo.run(["audit"]);
  expect(stdout).toMatch(/approved +once, .*`terraform apply`/);
  expect(stdout).toMatch(/approved +all that the rule asks about, until .*\[publish\]/);
  expect(stdout).toMatch(/require_approval +the approval of the rule was ended +\[publish\]/);
});

test("what cannot be approved is named", () => {
  const { repo } = hooked({ rules }, { "org.md": policyMd({ rules }) });
  repo.env.AGENTKIT_ORG_POLICY = repo.at("org.md");
  const cases = [
    [["--rule", "org:apply", "--for", "1h"], 1, /approved by itself/],
    [["--rule", "aply", "--for", "1h"], 1, /did you mean `apply`/],
    [["--rule", "force-push", "--for", "1h"], 1, /asks no question/],
    [["--rule", "builtin:email", "--for", "1h"], 1, /approved by itself/],
    [["--rule", "apply", "--for", "8"], 2, /such as `30m`/],
    [["--rule", "apply", "--for", "1y"], 2, /30 days/],
    [["--rule", "apply"], 2, /both --rule and --for/],
    [["../../POLICY"], 1, /no refused call/],
  ];
  for (const [args, exit, cause] of cases)
    expect(approve(repo, ...args)).toEqual({ exit, said: expect.stringMatching(cause) });
});

test("an agent can neither approve nor write what the hook remembers unasked", () => {
  const { claude } = hooked({ rules });
  const scripts = [
    "policy approve 12345678",
    "script -qc 'policy approve 1' log",
    "touch ~/.agentkit/hook/a",
    "policy drop apply",
  ];
  expect(scripts.map((script) => claude.shell(script).decision)).toEqual(["deny", "deny", "ask", "ask"]);
});
