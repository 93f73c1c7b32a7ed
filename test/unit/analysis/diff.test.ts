import { expect, test } from "vitest";
import { diffPolicies } from "../../../src/analysis/diff/diff-policies.ts";
import { policyOf } from "../../support/policy.ts";

const NO_CHANGE = { loosened: [], tightened: [], redirected: [], undecided: [], guidance: [] };

const run = (command, action = "block", more = {}) => ({ command, action, ...more });
const file = (paths, action = "block", more = {}) => ({ paths, action, ...more });
const use = (capability, action = "block", more = {}) => ({ capability, action, ...more });
const needs = (when_changed, more = {}) => ({ when_changed, checks: ["test"], action: "block", ...more });
const skips = (when_all_changed) => ({ when_all_changed, skip_checks: ["test"] });
const argv = (line) => ({ argv: line.split(" ") });
const brief = (changes) => changes.map(({ witness, setting, before, after }) => [witness ?? setting, before, after]);

test.each([
  [[run("curl"), run("wget")], [run(["wget", "curl"], "block", { reason: "No." })]],
  [[run("git push -f")], [run("git push --force")]],
  [[run("terraform apply|destroy")], [run("terraform destroy"), run("terraform apply")]],
  [[run("rm -rf")], [run("rm -f --recursive")]],
  [[file("gen/**")], [file(["gen/**", "gen/deep/**"])]],
  [[file("*.{js,ts}")], [file(["**/*.ts", "**/*.js"])]],
  [[run("git", "block", { except: "git status" })], [run("git"), run("git status", "allow", { priority: 1 })]],
  [[use("pay", "block", { condition: "input.n > 5" })], [use("pay", "block", { condition: "not (5 >= input.n)" })]],
  [[use("file.write"), file("a/**")], [use("file.write")]],
  [[use("git.*"), run("git push")], [use("git.*")]],
  [[run("ls", "allow")], []],
  [
    [needs(["a/**", "b/**"]), skips("a/*.md")],
    [needs("{a,b}/**"), skips(["a/*.md", "a/x.md"])],
  ],
])("%j means the same as %j", (old, now) => {
  expect(diffPolicies(policyOf(old), policyOf(now))).toEqual(NO_CHANGE);
});

test.each([
  [[run("curl")], [], [[argv("curl"), "block", "allow"]]],
  [[run("curl")], [run("curl", "warn")], [[argv("curl"), "block", "warn"]]],
  [
    [run(["a", "b", "c"])],
    [run("b")],
    [
      [argv("a"), "block", "allow"],
      [argv("c"), "block", "allow"],
    ],
  ],
  [
    [run("*")],
    [run("*", "block", { except: ["a", "b"] })],
    [
      [argv("a"), "block", "allow"],
      [argv("b"), "block", "allow"],
    ],
  ],
  [
    [run("git push")],
    [run("git push"), run("git push -n", "allow", { priority: 1 })],
    [[argv("git push -n"), "block", "allow"]],
  ],
  [[run("git")], [run("git"), use("git.status", "allow", { priority: 1 })], [[argv("git status"), "block", "allow"]]],
  [
    [use("net.fetch")],
    [use("net.fetch"), run("wget", "allow", { priority: 1 }), run("ls", "allow", { priority: 1 })],
    [[argv("wget https://example.com/"), "block", "allow"]],
  ],
  [[use("shell.run")], [use("shell.run", "block", { except: "git.log" })], [[argv("git log"), "block", "allow"]]],
  [
    [use("file.write")],
    [use("file.write"), file("tmp/**", "allow", { priority: 1 })],
    [[{ path: "tmp/x" }, "block", "allow"]],
  ],
  [[file("gen/**")], [file("gen/**/*.ts")], [[{ path: "gen/x" }, "block", "allow"]]],
  [[file("*.md")], [file("README.md")], [[{ path: "x.md" }, "block", "allow"]]],
  [[file(".env", "block", { access: ["read", "write"] })], [file(".env")], [[{ read: ".env" }, "block", "allow"]]],
  [
    [use("pay", "block", { condition: "input.n > 5" })],
    [use("pay", "block", { condition: "input.n > 9" })],
    [[{ capability: "pay", input: { n: 6 } }, "block", "allow"]],
  ],
  [
    [use("pay", "block", { condition: "input.n > 5" })],
    [use("pay", "block", { condition: "exists input.n and input.n > 5" })],
    [[{ capability: "pay", input: {} }, "block", "allow"]],
  ],
  [[needs("**")], [needs("**"), skips("docs/")], [[{ changed: ["docs/x"] }, "block", "allow"]]],
  [
    [needs("**", { checks: ["test", "lint"] })],
    [needs("**", { checks: ["lint"] })],
    [[{ changed: ["x"], ran: ["lint"] }, "block", "allow"]],
  ],
  [[needs("docs/"), skips("docs/")], [], [[{ changed: ["docs/x", "x"] }, "block", "allow"]]],
  [[needs("**")], [needs("**", { at: "commit" })], [["a.at", "stop", null]]],
])("%j is loosened by %j, and the way back tightens", (old, now, changes) => {
  const forth = diffPolicies(policyOf(old), policyOf(now));
  expect({ ...forth, loosened: brief(forth.loosened) }).toEqual({ ...NO_CHANGE, loosened: changes });
  const back = diffPolicies(policyOf(now), policyOf(old));
  expect(brief(back.tightened)).toEqual(changes.map(([witness, before, after]) => [witness, after, before]));
  expect(back.loosened).toEqual([]);
});

test("a check that an easier command passes is loosened, and one that is only renamed is not", () => {
  const checked = (name, command) =>
    policyOf([needs("**", { checks: [name] })], { check_commands: { [name]: command } });
  const { loosened } = diffPolicies(checked("test", "pnpm test"), checked("test", "true"));
  expect(brief(loosened)).toEqual([[{ changed: ["x"], ran: ["true"] }, "block", "allow"]]);
  expect(diffPolicies(checked("test", "pnpm test"), checked("unit", "pnpm test"))).toEqual(NO_CHANGE);
});

test("a rewrite that leads elsewhere is shown, with the ban that it now goes round", () => {
  const towards = (rewrite_to) => policyOf([{ command: "npm", rewrite_to }, run("pnpm publish")]);
  const { redirected, loosened } = diffPolicies(towards("pnpm"), towards("yarn"));
  expect(redirected).toEqual([{ rule: "a", witness: argv("npm"), before: "pnpm", after: "yarn" }]);
  expect(brief(loosened)).toEqual([[argv("npm publish"), "block", "rewrite"]]);
});

test("a name that looks like a file's is a folder's where the project has one", () => {
  const [old, now] = [policyOf([file("App.xcodeproj")]), policyOf([file("*.xcodeproj")])];
  expect(diffPolicies(old, now).loosened).toEqual([]);
  expect(diffPolicies(old, now, ["App.xcodeproj/project.pbxproj"]).loosened[0].witness).toEqual({
    path: "App.xcodeproj/x",
  });
});

test("a waiver is shown by a request that it lets through", () => {
  const { loosened } = diffPolicies(
    policyOf([]),
    policyOf([], { waive: [{ rule: "builtin:mkfs", reason: "We image disks." }] }),
  );
  expect(loosened).toMatchObject([{ rule: "builtin:mkfs", before: "block", after: "allow" }]);
});

test.each([
  [{ bypass: false }, {}, ["bypass", false, true]],
  [{}, { unresolved: "warn" }, ["unresolved", "require_approval", "warn"]],
  [{ budget: { per_day_usd: 5 } }, { budget: { per_day_usd: 50 } }, ["budget.per_day_usd", 5, 50]],
  [{ budget: { per_conversation_usd: 5 } }, {}, ["budget.per_conversation_usd", 5, null]],
  [
    { prices: { m: { input_mtok: 1, output_mtok: 9 } } },
    { prices: { m: { input_mtok: 1, output_mtok: 2 } } },
    ["prices.m.output_mtok", 9, 2],
  ],
  [{ hooks: ["claude", "codex"] }, { hooks: ["codex"] }, ["hooks", "claude", null]],
  [{}, { targets: ["guardian", "agents-md"] }, ["targets", "codex", null]],
  [{ hooks_required: true }, {}, ["hooks_required", true, false]],
  [{}, { checkpoints: false }, ["checkpoints", true, false]],
  [{}, { waive_secrets: [{ path: "test/**", reason: "Fixtures." }] }, ["waive_secrets", null, "test/**"]],
])("the settings %j are loosened by %j", (old, now, [setting, before, after]) => {
  expect(brief(diffPolicies(policyOf([], old), policyOf([], now)).loosened)).toEqual([[setting, before, after]]);
  expect(brief(diffPolicies(policyOf([], now), policyOf([], old)).tightened)).toEqual([[setting, after, before]]);
});

test("a change that cannot be settled is undecided, and not passed as harmless", () => {
  const matching = (regex) => policyOf([use("pay", "block", { condition: `input.to matches "${regex}"` })]);
  const { undecided } = diffPolicies(matching("\\\\ba\\\\b"), matching("\\\\b(a)\\\\b"));
  expect(undecided).toContainEqual({ rule: "a", direction: "loosened" });
});

test("many changed branch globs on one command each get a witness, unless another rule still objects", () => {
  const onBranches = (start) =>
    Array.from({ length: 300 }, (_, at) =>
      run("git push", "block", { condition: `context.branch glob "${start}-${at}/*"` }),
    );
  const kept = run("git push", "block", {
    condition: 'context.branch starts_with "release-7/" and not exists context.ci',
  });
  const old = onBranches("release");
  const { loosened, tightened, undecided } = diffPolicies(
    policyOf(old),
    policyOf([...onBranches("rel"), old[5], kept]),
  );
  expect([loosened.length, tightened.length, undecided]).toEqual([299, 301, []]);
  expect(
    loosened.find(({ witness }) => witness.context.branch.startsWith("release-7/")).witness.context,
  ).toHaveProperty("ci");
});
