import { execFile } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CREDENTIALS, mockProvider } from "../support/mock-provider.ts";
import { bin, project } from "../support/project.ts";
import { FIX } from "../support/shadow.ts";

/** A project whose user has consented. It runs without blocking, since the mock lives in this process. */
async function consenting(respond) {
  const mock = await mockProvider(respond);
  const made = project({ "request.json": JSON.stringify(FIX) });
  for (const [key, value] of Object.entries({ provider: "typesafe", model: "jev-latest", enabled: "true" })) {
    made.must("config", "prefs", "set", `semantic_decision.${key}`, value);
  }
  const env = { ...made.env, ...CREDENTIALS, AGENTKIT_DECISION_BASE_URL: mock.url };
  const evaluate = (...flags) =>
    new Promise((resolve) => {
      execFile(
        process.execPath,
        [bin, "eval", "decision", "request.json", ...flags],
        { cwd: made.dir, env },
        (error, stdout, stderr) => resolve({ exit: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { ...made, env, mock, evaluate };
}

test("it is off by default, and prints one object without --json", () => {
  const { exit, json } = project().run(["eval", "decision", "-"], { input: JSON.stringify(FIX) });
  expect(exit).toBe(0);
  expect(json).toEqual({
    status: "disabled",
    fallback_reason: "not_enabled",
    provenance: { question_count: 1, provider_attempted: false, latency_ms: 0 },
    consumer: "fix-complexity",
    legacy_decision: FIX.legacy,
    effective_decision: FIX.legacy,
    policy_reason: "user_disabled",
    project_restriction_applied: false,
  });
});

test("with consent it completes, and leaves no file behind", async () => {
  const { evaluate, git } = await consenting();
  const { exit, stdout } = await evaluate("--json");
  expect(exit).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    kind: "eval.decision",
    data: { status: "completed", agreement: { complexity: true } },
  });
  expect(git("status", "--short", "--ignored")).toBe("?? request.json\n");
});

test("an unavailable result exits 1 and is still printed, without the provider's words", async () => {
  const { evaluate } = await consenting(({ raw }) => [422, { detail: [{ input: raw }] }]);
  const { exit, stdout, stderr } = await evaluate("--verbose");
  expect(exit).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ fallback_reason: "request_rejected", effective_decision: FIX.legacy });
  expect(stderr).toBe("unavailable: the provider refused the request\n");
  expect(stdout).not.toContain(FIX.state.summary);
});

test("the program does not outlast the deadline for a handshake that never ends", async () => {
  const { evaluate, must, write, at, env } = await consenting();
  const silent = net.createServer((socket) => socket.resume());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  must("config", "prefs", "set", "semantic_decision.timeout_ms", "300");
  // Node emits this only after it has waited for every socket.
  write("watch.cjs", 'process.on("beforeExit", () => console.error("waited"));');
  env.NODE_OPTIONS = `--require "${at("watch.cjs")}"`;
  env.AGENTKIT_DECISION_BASE_URL = `https://127.0.0.1:${silent.address().port}`;
  expect(await evaluate()).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('"timeout"'),
    stderr: "unavailable: the provider did not answer in time\n",
  });
});

test("an invalid request exits 1, names the field and is not sent", async () => {
  const { evaluate, edit, mock } = await consenting();
  edit("request.json", ":1,", ':"1",');
  const { exit, stdout, stderr } = await evaluate("--json");
  expect([exit, stdout, mock.connections]).toEqual([1, "", 0]);
  expect(JSON.parse(stderr)).toMatchObject({
    error_code: "invalid_request",
    error: expect.stringContaining("state.changed_files"),
  });
});

test("--validate-only does not look at a broken policy", () => {
  const made = project({ ".agentkit/config.yaml": "{", "request.json": `\uFEFF${JSON.stringify(FIX)}\r\n` });
  expect(made.must("eval", "decision", "request.json", "--validate-only")).toMatchObject({
    status: "validated",
    policy_reason: "offline_validation",
  });
  expect(made.run(["eval", "decision", "request.json"]).exit).toBe(1);
});

test.each(["request.json", "-"])("%s may hold 32768 bytes and no more", (source) => {
  const run = (bytes) => {
    const input = JSON.stringify(FIX).padEnd(bytes);
    return project({ "request.json": input }).run(["eval", "decision", source, "--validate-only"], { input });
  };
  expect(run(32_768).exit).toBe(0);
  expect(run(32_769)).toMatchObject({ exit: 1, stderr: expect.stringContaining("larger than 32768 bytes") });
});

test.each([
  [[], 2],
  [["a.json", "b.json"], 2],
  [["-", "--provider", "x"], 2],
  [["absent.json"], 1],
  [["."], 1],
])("the arguments %j exit %i", (args, exit) => {
  expect(project().run(["eval", "decision", ...args])).toMatchObject({ exit, stdout: "" });
});

test("the module stays in its own two bundles, which the hook and `check` cannot load", () => {
  const dist = path.dirname(bin);
  const bundles = fs.readdirSync(dist).filter((name) => /\.c?js$/.test(name));
  const holding = (pattern) => bundles.filter((name) => pattern.test(fs.readFileSync(path.join(dist, name), "utf8")));
  expect(holding(/semantic_decision|TYPESAFE_API_KEY|skill-routing-eval/)).toEqual([
    "shadow.shadow-decision.cjs",
    "shadow.shadow-preferences.cjs",
  ]);
  expect(holding(/\.\/shadow\.[\w-]+\.cjs/)).toEqual(["compiler.cjs"]);
});
