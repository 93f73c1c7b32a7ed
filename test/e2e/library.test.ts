import { beforeEach, expect, test, vi } from "vitest";
import * as codex from "../../dist/codex.js";
import * as library from "../../dist/index.js";
import { policyMd, project, scratchFolder } from "../support/project.ts";

const { compile, decide, loadPolicy } = library;
const rules = [{ id: "no-curl", command: "curl", action: "block" }];

beforeEach(() => void vi.stubEnv("AGENTKIT_HOME", scratchFolder()));

async function loaded() {
  const repo = project({ "POLICY.md": policyMd({ rules }, "Be careful.\n") });
  expect(await compile(repo.dir)).toMatchObject({ ok: true });
  return { repo, policy: loadPolicy(repo.dir) };
}

test("exports what is promised, and nothing else", () => {
  expect(Object.keys(library).toSorted()).toEqual(["compile", "decide", "loadPolicy"]);
  expect(Object.keys(codex).toSorted()).toEqual(["toCodexExecpolicy", "toCodexGuardianPrompt"]);
});

test("decides as the command does", async () => {
  const { repo, policy } = await loaded();
  const shell = "ls && curl example.com";
  expect({ ...decide(policy, { shell }), exit: 3 }).toEqual(repo.check(["--shell", shell]));
  expect(decide(policy, { shell }, { bypass: true }).outcome).toBe("allow");
});

test("the adapters give the files that compile writes", async () => {
  const { repo, policy } = await loaded();
  expect(codex.toCodexExecpolicy(policy)).toBe(repo.read(".codex/rules/policy.rules"));
  expect(codex.toCodexGuardianPrompt(policy)).toBe(repo.read(".agentkit/guardian.md"));
});

test("an error in a source is in the result, and a missing policy is thrown", async () => {
  const repo = project({ "POLICY.md": policyMd({ rulez: [] }) });
  expect(await compile(repo.dir)).toMatchObject({
    ok: false,
    files: [],
    diagnostics: [{ code: "unknown_key", line: 2 }],
  });
  expect(() => loadPolicy(repo.dir)).toThrow(expect.objectContaining({ code: "no_policy" }));
});

test("`check` reports what is out of date, and writes nothing", async () => {
  const repo = project({ "POLICY.md": policyMd({ rules }) });
  expect([(await compile(repo.dir, { check: true })).ok, repo.has(".agentkit")]).toEqual([false, false]);
});

test("a malformed request is never an allow", async () => {
  const { policy } = await loaded();
  for (const request of [{}, { command: "curl" }, { argv: "curl" }, { argv: [] }, { path: 1 }, null]) {
    expect(() => decide(policy, request)).toThrow(TypeError);
  }
  expect(() => decide({ ...policy }, { argv: ["curl"] })).toThrow(TypeError);
});
