import { expect, test } from "vitest";
import { decider, layeredPolicy, lowerLayers, named, policyOf } from "../../support/policy.ts";

const noCurl = { rules: named([{ command: "curl", action: "block" }]) };
const waiving = (rule) => ({ waive: [{ rule, reason: "It does not fit." }] });

test("no priority reaches into another layer", () => {
  const project = { rules: named([{ command: "curl", action: "allow", priority: 99 }]) };
  expect(decider(layeredPolicy({ project, "skill/deploy": noCurl }))({ argv: ["curl"] }).matches[0]).toMatchObject({
    rule: "skill/deploy:a",
    action: "block",
  });
});

test("a folder layer governs the commands that run in its folder", () => {
  const ask = decider(layeredPolicy({ "folder/web": noCurl }));
  expect(["curl x", "cd web/src && curl x"].map((shell) => ask({ shell }).outcome)).toEqual(["allow", "block"]);
});

test("a waiver switches off a rule of a pack or of the built-in layer", () => {
  expect(
    decider(layeredPolicy({ project: waiving("pack/base:a"), "pack/base": noCurl }))({ argv: ["curl"] }).outcome,
  ).toBe("allow");
  const writing = (settings) => decider(policyOf([], settings))({ path: "POLICY.md" }).outcome;
  expect([writing({}), writing(waiving("builtin:policy-files"))]).toEqual(["require_approval", "allow"]);
});

test.each(["builtin:email", "skill/deploy:a"])("`%s` cannot be waived", (rule) => {
  const { diagnostics } = lowerLayers({ project: waiving(rule), "skill/deploy": noCurl });
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid_waiver"]);
});

test("the bypass waives all but email, and nothing where a layer forbids it", () => {
  const bypassing = (layers, request) => decider(layeredPolicy(layers))(request, { bypass: true });
  expect(bypassing({ project: noCurl }, { argv: ["curl"] })).toMatchObject({ outcome: "allow", suppressed: ["a"] });
  expect(bypassing({ project: {} }, { capability: "email.send" }).outcome).toBe("require_approval");
  const locked = { project: { ...noCurl, bypass: true }, "pack/base": { bypass: false } };
  expect(bypassing(locked, { argv: ["curl"] })).toMatchObject({ outcome: "block", bypassed: false });
});

test.each([
  [{ disabled_tools: ["git"] }, "git status", "block"],
  [{ disabled_tools: ["install_tool"] }, "npm install zod", "block"],
  [{ disabled_tools: ["install_tool"] }, "npm ci", "allow"],
  [{ disabled_tools: ["net.*"] }, "curl https://example.com", "block"],
  [{ blocked_commands: ["docker rm"] }, "sudo docker rm db", "block"],
  [{ ask_permission: true }, "ls", "require_approval"],
])("%j answers `%s` with %s, whatever the layer's own rules allow", (settings, shell, outcome) => {
  const policy = policyOf([{ command: "*", action: "allow", priority: 9 }], settings);
  expect(decider(policy)({ shell }).outcome).toBe(outcome);
});

test.each(["web/POLICY.md", ".agentkit/policy.yaml", ".codex/hooks.json", ".claude/settings.local.json"])(
  "the built-in layer asks before `%s` is written",
  (path) => {
    expect(decider(policyOf([]))({ path }).outcome).toBe("require_approval");
  },
);
