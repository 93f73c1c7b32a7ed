import { expect, test } from "vitest";
import { compiled, policyMd, project } from "../support/project.ts";

const noCurl = { id: "no-curl", command: "curl", action: "block" };
const generated = { id: "generated", paths: ["gen/**"], action: "block" };

function changed(old, now) {
  const repo = compiled(old);
  repo.commit();
  repo.write("POLICY.md", policyMd(now));
  return repo;
}

test("shows each change with a witness, as text, JSON and Markdown", () => {
  const repo = changed(
    { budget: { per_day_usd: 5 }, rules: [generated, { id: "pm", command: "npm", rewrite_to: "pnpm" }] },
    { budget: { per_day_usd: 9 }, rules: [noCurl, { id: "pm", command: "npm", rewrite_to: "yarn" }] },
  );
  expect(repo.run(["diff"])).toMatchObject({
    exit: 0,
    stdout: `Loosened (2)
  writing \`gen/x\`: block → allow (rule \`generated\`)
  setting \`budget.per_day_usd\`: \`5\` → \`9\`

Rewritten differently (1)
  \`npm\`: \`pnpm\` → \`yarn\` (rule \`pm\`)

Tightened (1)
  \`curl\`: allow → block (rule \`no-curl\`)
`,
  });
  const { exit, json } = repo.run(["diff", "--fail-on-loosen", "--json"]);
  expect([exit, json.kind, json.data.ref, json.data.had_policy]).toEqual([1, "policy.diff", "HEAD", true]);
  expect(json.data.tightened).toEqual([
    { rule: "no-curl", setting: null, witness: { argv: ["curl"] }, before: "allow", after: "block" },
  ]);
  expect(repo.run(["diff", "--format", "markdown"]).stdout).toContain(
    "### Tightened (1)\n\n- `curl`: allow → block (rule `no-curl`)\n",
  );
});

test("passes a change that only rewords, and compares with any ref", () => {
  const repo = changed(
    { rules: [noCurl, generated] },
    {
      rules: [
        { ...generated, id: "gen" },
        { ...noCurl, reason: "No." },
      ],
    },
  );
  expect(repo.run(["diff", "--fail-on-loosen"])).toMatchObject({
    exit: 0,
    stdout: "The policy means the same as at `HEAD`.\n",
  });
  repo.write("POLICY.md", policyMd({ rules: [noCurl] }));
  repo.must("sync");
  repo.commit();
  expect([repo.must("diff").loosened.length, repo.must("diff", "HEAD~1").loosened.length]).toEqual([0, 1]);
});

test("a witness in the home folder replays on this machine", () => {
  const repo = changed({ rules: [{ id: "keys", paths: ["~/.ssh/"], access: "read", action: "block" }] }, { rules: [] });
  const [{ witness }] = repo.must("diff").loosened;
  expect([witness, repo.check([`--read=${witness.read}`]).outcome]).toEqual([{ read: "~/.ssh/x" }, "block"]);
});

test("finds the policy of a project in a subfolder of its repository", () => {
  const repo = project({ "web/POLICY.md": policyMd({ rules: [noCurl] }) });
  repo.must("compile", "--dir", "web");
  repo.commit();
  repo.write("web/POLICY.md", policyMd({ rules: [] }));
  expect(repo.run(["diff", "--fail-on-loosen"], { cwd: "web" }).stdout).toContain("block → allow");
});

test("before the first commit the whole policy is new", () => {
  const { had_policy, tightened } = compiled({ rules: [noCurl] }).must("diff");
  expect([had_policy, tightened.length]).toEqual([false, 1]);
});

test("a pattern stays text in Markdown, and a long list is cut to fit a comment", () => {
  const many = Array.from({ length: 400 }, (_, index) => `a-program-with-a-long-name-${index}`);
  const repo = changed(
    { rules: [{ id: "odd", paths: ["/a`@all<b>"], action: "block" }] },
    { rules: [{ ...noCurl, command: many }] },
  );
  const { stdout } = repo.run(["diff", "--format", "markdown"]);
  expect(stdout).toContain("- writing ``a`@all<b>``: block → allow");
  expect(stdout).toMatch(/### Tightened \(400\)[^]*- and \d+ more/);
});

test("refuses an unknown ref, broken sources and a broken policy at the ref", () => {
  const repo = changed({ rules: [noCurl] }, { rules: [{ id: "a", comand: "ls" }] });
  expect(repo.run(["diff", "nowhere"])).toMatchObject({ exit: 2, stderr: expect.stringContaining("`nowhere`") });
  expect(repo.run(["diff"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("`comand`") });
  repo.write(".agentkit/policy.yaml", "schema_version: 99\n");
  repo.commit();
  expect(repo.run(["diff"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("at `HEAD`") });
});

test("a preset binds as it was stored, until a sync brings the package's version and `diff` shows it", () => {
  const repo = compiled({ presets: ["git"] });
  repo.edit(".agentkit/policy.yaml", "git stash drop|clear", "git stash clear");
  repo.commit();
  const before = repo.run(["check", "--", "git", "stash", "drop"]);
  expect([before.exit, before.stderr, repo.run(["sync", "--check"]).exit]).toEqual([0, "", 1]);
  repo.must("sync");
  expect(repo.must("diff", "HEAD").tightened).toMatchObject([{ rule: "preset/git:drop-stash", before: "allow" }]);
});
