import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { consentTo, DOMAIN, FIX, RISK, shadow, SKILL } from "../../../support/shadow.ts";

test.each([
  [undefined, [FIX, RISK, DOMAIN]],
  [{}, []],
  [{ "fix-complexity": false }, []],
  [{ "skill-routing-eval": true, "domain-routing": true }, [DOMAIN, SKILL]],
])("the consumers map %j", async (consumers, permitted) => {
  const { evaluate } = await shadow(consentTo("typesafe", { consumers }));
  for (const request of [FIX, RISK, DOMAIN, SKILL]) {
    const refused = { status: "disabled", fallback_reason: "consumer_disabled", policy_reason: "user_granted" };
    expect(await evaluate(request)).toMatchObject(permitted.includes(request) ? { status: "completed" } : refused);
  }
});

test.each([
  [{ enabled: false }, "not_enabled", "project_disabled", true],
  [{ consumers: { "fix-complexity": false } }, "consumer_disabled", "user_granted", true],
  [{ consumers: { "domain-routing": false } }, undefined, "user_granted", true],
  [{ consumers: { "skill-routing-eval": false } }, undefined, "user_granted", false],
])("a folder above restricts with %j", async (restriction, ...expected) => {
  const { evaluate, configure } = await shadow();
  configure(restriction, "work");
  const result = await evaluate();
  expect([result.fallback_reason, result.policy_reason, result.project_restriction_applied]).toEqual(expected);
});

test.each([
  [{ enabled: false }, "not_enabled"],
  [{ consumers: { "fix-complexity": false } }, "consumer_disabled"],
])("a nearer project file does not lift %j", async (restriction, fallback_reason) => {
  const { evaluate, configure } = await shadow();
  configure(restriction, "work");
  configure({ consumers: { "domain-routing": false } }, "work/project");
  expect(await evaluate()).toMatchObject({ status: "disabled", fallback_reason });
});

test("the user's file is no project file, by whatever path it is named", async () => {
  const { evaluate, home, configure } = await shadow();
  fs.symlinkSync(path.join(home, "work/.agentkit"), path.join(home, "link"));
  configure(consentTo("cloudflare"), "work");
  vi.stubEnv("AGENTKIT_HOME", path.join(home, "link"));
  expect(await evaluate()).toMatchObject({ status: "completed", provenance: { provider: "cloudflare" } });
});

test.each([
  [".", "semantic_decision: {enabled: true}", "`semantic_decision.provider` is required"],
  [".", "semantic_decision: {enabled: yes}", "`semantic_decision.enabled` must be true or false"],
  [".", "semantic_decision: {provider: other}", "`typesafe` or `cloudflare`"],
  [".", "semantic_decision: {provider: cloudflare, model: jev-latest}", "`clef` or `clef-flash`"],
  [".", "semantic_decision: {model: a b}", "`semantic_decision.model` must be"],
  [".", "semantic_decision: {timeout_ms: 99}", "from 100 to 30000"],
  [".", "semantic_decision: {timeout_ms: 30001}", "from 100 to 30000"],
  [".", "semantic_decision: {timeout: 500}", "did you mean `semantic_decision.timeout_ms`?"],
  [".", "semantic_decision: {api_key: x}", "a credential is never stored"],
  [".", "semantic_decision:\n  consumers:\n", "`semantic_decision.consumers` must be a map"],
  [".", "semantic_decision: {consumers: {other: true}}", "is not a preference"],
  [".", "semantic_decision: {consumers.fix-complexity: true}", "without dots"],
  [".", "semantic_decision: false", "must be a map"],
  [".", "- a", "a map of sections"],
  [".", "a: *b", "invalid YAML"],
  ["work", "semanticDecision: {enabled: false}", "must be spelt `semantic_decision`"],
  ["work", "semantic_decison: {enabled: false}", "must be spelt"],
  ["work", "semantic_decision: {}\nconsumers: {fix-complexity: false}", "`consumers` must be indented"],
  ["work", 'semantic_decision: {enabled: "false"}', "true or false, without quotes"],
  ["work", "Semantic-Decision: {enabled: false}", "must be spelt"],
  ["work", "semantic_decision.enabled: false", "without dots"],
  ["work", "semantic_decision:\nenabled: false", "must be indented"],
  ["work", "semantic_decision: {enabled: false}\nsemantic_decision: {}", "config.yaml:2: invalid YAML"],
  ["work", "a: 1\n---\nsemantic_decision: {enabled: false}", "more than one document"],
  ["work", "semantic_decision: {enabled: true}", "a project can only restrict"],
  ["work", "semantic_decision: {consumers: {skill-routing-eval: true}}", "a project can only restrict"],
  ["work", "semantic_decision: {consumers: {}}", "ambiguous"],
  ["work", "semantic_decision: {model: clef}", "a project can only restrict"],
  ["work", Buffer.from("semantic_decision: {enabled: false}", "utf16le"), "not UTF-8"],
])("in %s, %j stops the command", async (folder, saved, message) => {
  const { evaluate, write, mock } = await shadow();
  write(`${folder}/.agentkit/config.yaml`, saved);
  await expect(evaluate()).rejects.toThrow(message);
  expect(mock.connections).toBe(0);
});

test.each([
  "\uFEFFother: [1]\r\nsemantic_decision:\r\n  enabled: False\r\n",
  "off: &off {enabled: false}\nsemantic_decision:\n  <<: *off\n",
  "semantic_version: 2\nconsumers: {queue: 3}\nsemantic_decision: {enabled: false}",
  '{"semantic_decision": {"enabled": false}}',
])("%j is a restriction", async (saved) => {
  const { evaluate, write } = await shadow();
  write("work/.agentkit/config.yaml", saved);
  expect((await evaluate()).policy_reason).toBe("project_disabled");
});
