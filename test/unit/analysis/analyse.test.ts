import { describe, expect, test } from "vitest";
import { analyse } from "../../../src/analysis/analyse.ts";
import { findConflicts } from "../../../src/analysis/conflicts.ts";
import { layeredPolicy, named, policyOf } from "../../support/policy.ts";

const analysed = (...rules) => analyse(policyOf(rules), () => true);
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const inLayers = (layers) =>
  analyse(
    layeredPolicy(Object.fromEntries(Object.entries(layers).map(([name, rules]) => [name, { rules: named(rules) }]))),
    () => true,
  );

const run = (command, action, more = {}) => ({ command, action, ...more });
const file = (paths, action, more = {}) => ({ paths, action, ...more });
const pay = (condition, action, more = {}) => ({ capability: "payments.*", condition, action, ...more });
const rewrite = (command, rewrite_to, more = {}) => ({ command, rewrite_to, ...more });
const needs = (when_changed, more = {}) => ({ when_changed, checks: ["test"], ...more });
const skips = (when_all_changed, more = {}) => ({ when_all_changed, skip_checks: ["test"], ...more });
const argv = (line) => ({ argv: line.split(" ") });

describe("a conflict", () => {
  test.each([
    [[file("gen/**", "block"), file("gen/**", "warn")], { path: "gen/x" }],
    [[file(".env*", "block"), file(".env.example", "allow")], { path: ".env.example" }],
    [[file("*.md", "block"), file("docs/README.md", "warn")], { path: "docs/README.md" }],
    [[file("src/gen", "block"), file("src/gen/*.ts", "warn")], { path: "src/gen/x.ts" }],
    [[file(["a/*.ts", "a/*/**/*.ts"], "block"), file("a/**/*.ts", "warn")], { path: "a/x.ts" }],
    [
      [file("~/.ssh/", "block", { access: ["read", "write"] }), file("~/.ssh/config", "allow", { access: "read" })],
      { read: "~/.ssh/config" },
    ],
    [[run("git push", "block"), run("git push --dry-run", "allow")], argv("git push --dry-run")],
    [[run("git push -f", "block"), run("git push --force", "warn")], argv("git push --force")],
    [[run("npm i", "block"), run("npm install -g", "warn")], argv("npm install -g")],
    [[run("rm -r", "block"), run("rm -rf", "warn")], argv("rm -r -f")],
    [[run("git -C", "block"), run("git -C /tmp status", "warn")], argv("git -C /tmp status")],
    [[run("git checkout --", "block"), run("git checkout -- .", "warn")], argv("git checkout -- .")],
    [[run(["tool --a", "tool !--a"], "block"), run("tool", "warn")], argv("tool")],
    [[run("*", "block", { except: "git" }), run("make $", "allow")], argv("make")],
    [[run("deploy --env prod", "block"), run("deploy --env prod --fast", "warn")], argv("deploy --env prod --fast")],
    [
      [pay("input.amount > 100", "block"), pay("input.amount > 500", "warn")],
      { capability: "payments.x", input: { amount: 501 } },
    ],
    [
      [pay('input.to matches "^eu-"', "block"), pay('input.to starts_with "eu-west"', "warn")],
      { capability: "payments.x", input: { to: "eu-west" } },
    ],
    [
      [pay('input.tags contains "a"', "block"), pay('input.tags contains "a" and input.n == 1', "warn")],
      { capability: "payments.x", input: { tags: "a", n: 1 } },
    ],
    [
      [
        run("curl", "block", { condition: 'context.date < "2027-01-01"' }),
        run("curl", "allow", { condition: 'context.date < "2026-06-01"' }),
      ],
      { argv: ["curl"], context: { date: "2026-05-31" } },
    ],
    [[run("curl", "block"), run("curl", "allow", { condition: 'input.host == "a.org"' })], argv("curl https://a.org/")],
    [[needs("**", { action: "block" }), needs("src/")], { changed: ["src/x"] }],
    [[needs("docs/**"), skips("**")], { changed: ["docs/x"] }],
    [[rewrite("npm", "pnpm"), rewrite("npm", "yarn")], argv("npm")],
    [[rewrite("npm", "pnpm"), rewrite("pnpm", "npm")], argv("npm")],
    [[rewrite("a --p", "b --p"), rewrite("b --q", "a --q")], argv("b --p --q")],
    [[rewrite("npm", "pnpm"), run("pnpm", "block")], argv("npm")],
    [[rewrite("npm install *", "pnpm add"), run("pnpm add *", "block")], argv("npm install x")],
    [[rewrite("jest", "npx vitest"), run("vitest", "block")], argv("jest")],
  ])("in %j", (rules, witness) => {
    const analysis = analysed(...rules);
    expect(codes(analysis)).toEqual(["conflict"]);
    expect(analysis.conflicts[0].rules.toSorted()).toEqual(["a", "b"]);
    expect(analysis.conflicts[0].witness).toEqual(witness);
    expect(analysis.diagnostics[0].labels).toHaveLength(2);
    expect(findConflicts(policyOf(rules))).toEqual(analysis.conflicts);
  });

  test("names only the rules of a cycle, and not one that leads into it", () => {
    const { conflicts } = analysed(
      rewrite("bun", "npm"),
      rewrite("npm", "pnpm"),
      rewrite("pnpm", "yarn"),
      rewrite("yarn", "npm"),
    );
    expect(conflicts.map(({ rules }) => rules)).toEqual([["b", "c", "d"]]);
  });

  test("says how to make an exception", () => {
    const [{ hint }] = analysed(run("git push", "block"), run("git push --dry-run", "allow")).diagnostics;
    expect(hint).toMatch(/`priority: 1`.*`except`/);
  });
});

test.each([
  [[file("vendor/**", "block"), file("**/*.lock", "warn")], { path: "vendor/x.lock" }],
  [[file("src/**/*.ts", "block"), file("**/secrets/*", "warn")], { path: "src/secrets/x.ts" }],
  [[file(".env", "block"), file("docs/", "warn")], { path: "docs/.env" }],
  [[run("git push --force", "block"), run("git push * main", "warn")], argv("git push x main --force")],
  [[run("* --no-verify", "block"), run("git commit", "warn")], argv("git commit --no-verify")],
  [
    [pay("input.amount > 100", "block"), pay("input.amount < 200", "warn")],
    { capability: "payments.x", input: { amount: 101 } },
  ],
  [
    [
      { capability: "*.delete", action: "block" },
      { capability: "mcp.db.*", action: "warn" },
    ],
    { capability: "mcp.db.x.delete", input: {} },
  ],
])("an ambiguous match in %j", (rules, witness) => {
  const analysis = analysed(...rules);
  expect(codes(analysis)).toEqual(["ambiguous_match"]);
  expect(analysis.ambiguous).toEqual([{ rules: ["b", "a"], witness }]);
});

test("a policy with every kind of rule has no findings", () => {
  const { diagnostics } = analysed(
    run("git push --force", "block"),
    run("git commit", "require_approval", { condition: 'context.branch == "main"' }),
    rewrite("npm", "pnpm"),
    file("src/generated/", "block"),
    file(".env*", "block", { except: ".env.example", access: ["read", "write", "commit"] }),
    needs("**", { action: "block" }),
    skips(["docs/", "*.md"]),
    pay("input.amount > 200", "require_approval"),
  );
  expect(diagnostics).toEqual([]);
});

test("a rule is named in one ambiguous match at most", () => {
  const { ambiguous } = analysed(
    file("*.lock", "block"),
    file("a/**", "warn"),
    file("b/**", "warn"),
    file("*.sum", "block"),
  );
  expect(ambiguous.flatMap(({ rules }) => rules).toSorted()).toEqual(["a", "b", "c", "d"]);
});

test.each([
  [[run("git push", "require_approval"), run("git push --force", "block")]],
  [[run("git", "allow"), run("git reset --hard", "block")]],
  [[run("git push", "block"), run("git push --dry-run", "allow", { priority: 1 })]],
  [[run("git push", "block", { except: "git push --dry-run" }), run("git push -n", "warn")]],
  [[run("*", "block", { except: ["git", "ls"] }), run("git push --force", "block")]],
  [[run("git push $", "block"), run("git push --tags", "warn")]],
  [[run("git commit !-s", "warn"), run("git commit --signoff --amend", "block")]],
  [[run("kubectl delete -n prod", "block"), run("kubectl delete --namespace=test", "warn")]],
  [[file("packages/*/dist/**", "block"), file("packages/*/docs/**", "warn")]],
  [[run("tool a", "block"), run("tool -x a", "warn")]],
  [[file("src/*.ts", "block"), file("src/*.go", "warn")]],
  [[file(".env", "block"), file("CHANGELOG.md", "warn")]],
  [[file("dist/", "block"), file("migrations/", "require_approval")]],
  [[file("src/*", "warn"), file("src/gen/**", "block")]],
  [[file("src/*", "block"), file("src/gen/**", "warn")]],
  [[file("a/**", "block", { access: "read" }), file("a/**", "warn")]],
  [[pay("input.amount > 100", "block"), pay("input.amount <= 100", "warn")]],
  [[pay("input.amount > 100", "require_approval"), pay("input.amount > 500", "block")]],
  [[needs("**"), skips("docs/**")]],
  [[needs("docs/**"), skips("docs/**")]],
  [[needs("**", { at: "stop" }), needs("**", { at: "commit", action: "block" })]],
  [[needs("**", { action: "block" }), needs("src/", { checks: "lint" })]],
  [[rewrite("pytest", "uv run pytest"), rewrite("rm", "rm -i")]],
  [[rewrite("npm", "pnpm"), rewrite("npm ci", "pnpm install --frozen-lockfile"), run("pnpm publish", "block")]],
  [[rewrite("git push --force", "git push --force-with-lease"), rewrite("git push --no-verify", "git push --verify")]],
  [[rewrite("npm", "pnpm"), run("pnpm", "block"), run("pnpm test", "allow", { priority: 1 })]],
  [
    ["email.read", "gcp.*", "gift.*", "git.flow", "mcp.github.*", "tool.WebSearch", "file.*", "tools_admin"].map(
      (capability) => ({ capability }),
    ),
  ],
  [[pay("exists input.amount and input.amount > 5", "block"), run("ls", "warn", { condition: 'context.team == "a"' })]],
])("nothing is wrong with %j", (rules) => {
  expect(analysed(...rules).diagnostics).toEqual([]);
});

test.each([
  ["dead_rule", [run("git push", "block", { except: "git" })]],
  ["dead_rule", [run("git push -f !--force", "block")]],
  ["dead_rule", [run("git", "allow", { priority: 1 }), run("git push", "block")]],
  ["dead_rule", [file("a/*.ts", "block"), file("a/*.go", "block"), file("a/*.{ts,go}", "warn")]],
  ["dead_rule", [rewrite("npm", "pnpm"), run("pnpm", "block", { priority: 1 })]],
  ["dead_rule", [needs("src/"), skips("**", { priority: 1 })]],
  ["dead_rule", [needs("**", { priority: 1 }), skips("docs/")]],
  ["dead_rule", [needs("**"), skips("docs/", { skip_checks: "tests" })]],
  ["dead_rule", [file("POLICY.md", "allow")]],
  ["redundant_rule", [run("git", "block"), run("git push", "block")]],
  ["redundant_rule", [run("curl", "warn"), run("curl", "warn")]],
  ["constant_condition", [pay("input.n > 5 and input.n < 3", "block")]],
  ["constant_condition", [pay('input.to != "a" or input.to != "b"', "block")]],
  ["constant_condition", [pay('input.to ends_with ".eu" and input.to glob "*.us"', "block")]],
  ["constant_condition", [pay("input.n > 5 or input.n <= 5", "block")]],
  ["unknown_field", [run("git commit", "block", { condition: 'context.brnach == "main"' })]],
  ["unknown_field", [file("a", "block", { condition: "input.size > 5" })]],
  ["undecided", [pay('input.to matches "\\\\bx\\\\b"', "block"), pay('input.to matches "\\\\bx\\\\b y"', "warn")]],
])("%s in %j", (code, rules) => {
  expect([...new Set(codes(analysed(...rules)))]).toEqual([code]);
});

test.each([
  ["git.psuh", "git.push"],
  ["files.*", "file.*"],
  ["Net.Fetch", "net.fetch"],
  ["pakage.*", "package.*"],
  ["shell_run", "shell.run"],
  ["shell.exec", "shell.run"],
  ["file.delete", "file.write"],
  ["email", "email.*"],
  ["mpc.github.*", "mcp.github.*"],
  ["mcp__github__create_issue", "mcp.github.create_issue"],
])("%s is a near miss of %s", (capability, meant) => {
  expect(analysed({ capability }).diagnostics).toMatchObject([
    { code: "unknown_capability", hint: `did you mean \`${meant}\`?` },
  ]);
});

test.each([
  ["run_comand", "shell.run"],
  ["WebSearch", "tool.WebSearch"],
])("`disabled_tools: [%s]` would disable nothing", (tool, meant) => {
  const policy = layeredPolicy({ project: { rules: [], disabled_tools: ["git", tool] } });
  expect(analyse(policy, () => true).diagnostics).toMatchObject([{ hint: `did you mean \`${meant}\`?` }]);
});

describe("across layers", () => {
  test("an allow under another layer's objection is dead", () => {
    expect(codes(inLayers({ project: [run("curl -s", "allow")], "skill/s": [run("curl", "block")] }))).toEqual([
      "dead_rule",
    ]);
  });

  test("but not where that layer makes an exception, governs less, or is milder than what the allow holds back", () => {
    const exception = [run("curl", "block"), run("curl -s", "allow", { priority: 1 })];
    expect(codes(inLayers({ project: [run("curl -s", "allow")], "skill/s": exception }))).toEqual([]);
    expect(codes(inLayers({ project: [run("curl", "allow")], "folder/web": [run("curl", "block")] }))).toEqual([]);
    expect(codes(inLayers({ project: exception, "pack/p": [run("curl", "warn")] }))).toEqual([]);
  });

  test("a folder's witness is run in that folder", () => {
    const { conflicts } = inLayers({ "folder/web": [run("curl", "block"), run("curl", "warn")] });
    expect(conflicts[0].witness).toEqual({ argv: ["curl"], context: { cwd: "web" } });
  });

  test("rewrites that undo each other are a warning", () => {
    expect(codes(inLayers({ project: [rewrite("npm", "pnpm")], "pack/p": [rewrite("pnpm", "npm")] }))).toEqual([
      "rewrite_loop",
    ]);
  });
});

test("an absent target is a note, for anchored patterns only", () => {
  const { diagnostics } = analyse(
    policyOf([file(["src/gen/**", "lib/*.js", "*.lock", "~/.ssh/"], "block")]),
    (path) => path === "lib",
  );
  expect(diagnostics).toMatchObject([
    { code: "target_absent", severity: "note", message: expect.stringContaining("`src/gen`,") },
  ]);
});

test("a pattern that blows an automaton up is undecided, and the other rules are still compared", () => {
  const tail = "?".repeat(30);
  const analysis = analysed(
    file(`*a${tail}`, "block"),
    file(`*ba${tail}`, "warn"),
    run("ls", "block"),
    run("ls", "warn"),
  );
  expect(codes(analysis).toSorted()).toEqual(["conflict", "undecided"]);
});
