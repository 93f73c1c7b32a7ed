import fs from "node:fs";
import { expect, test } from "vitest";
import { hooked } from "../../support/hook.ts";
import { gitCommandsOf } from "../../support/project.ts";

const rules = [
  { id: "force", command: "git push --force", except: "git push --dry-run", action: "block" },
  { id: "main", command: "git push", condition: 'context.branch == "release"', action: "block" },
  { id: "gen", paths: "src/gen/", action: "block" },
  { id: "publish", command: "npm publish", inside_scripts: true, action: "block" },
];
const FILES = { Makefile: "sync:\n\tgit push -f\n", ".gitignore": "tmp\n" };

function committed() {
  const project = hooked({ rules }, FILES);
  project.repo.commit();
  return project;
}

test("a line is new if the run has added it, even once it is committed", () => {
  const { repo, claude } = committed();
  repo.write("theirs.sh", "git push -f\n");
  expect(claude.shell("sh theirs.sh").decision).toBe("deny");
  claude.prompt();
  expect(claude.shell("sh theirs.sh; make sync").decision).toBe("pass");

  repo.write("mine.sh", "\ngit push -f\n");
  repo.commit();
  expect(claude.shell("sh mine.sh").said).toContain("`sh mine.sh` › `mine.sh:2` › `git push -f`");
  expect(claude.shell("sh theirs.sh").decision).toBe("pass");
  claude.prompt();
  expect(claude.shell("sh mine.sh").decision).toBe("pass");
});

test("an ignored or outside script is looked into if the run has written it", () => {
  const { repo, claude } = committed();
  claude.prompt();
  fs.mkdirSync(repo.at("tmp"));
  for (const file of [repo.at("tmp/x.sh"), repo.at("../x.sh")]) {
    fs.writeFileSync(file, "git push -f\n");
    expect(claude.shell(`sh ${file}`).decision).toBe("pass");
    claude.tool("Write", { file_path: file, content: "git push -f\n" });
    expect(claude.shell(`sh ${file}`).decision).toBe("deny");
  }
});

test("`diff` counts the loss of `inside_scripts` as a loosening", () => {
  const { repo } = committed();
  repo.write("POLICY.md", repo.read("POLICY.md").replace(/(inside_scripts"?: ?)true/, "$1false"));
  repo.must("sync");
  expect(repo.run(["diff", "HEAD", "--json"]).data.loosened).toMatchObject([
    { setting: "inside_scripts", before: "publish" },
  ]);
});

test("`check --explain` says why each near rule missed, and what was not seen", () => {
  const { repo } = committed();
  const script = 'git push -f --dry-run; git push; cat src/gen/a; make sync; frob; rm "$x"';
  expect(repo.run(["check", "--explain", "--shell", script]).stdout).toMatchInlineSnapshot(`
    "allow: No rule matches this request.
    Effects:
      \`git push -f --dry-run\`
        misses force: \`except\` has \`git push --dry-run\`
        misses main: its condition \`context.branch == "release"\` is false
      \`git push\`
        misses force: the arguments do not match \`git push --force\`
        misses main: its condition \`context.branch == "release"\` is false
      \`cat src/gen/a\`
      reading \`src/gen/a\`
        misses gen: its \`access\` is \`write\`
      \`make sync\` › \`Makefile:2\` › \`git push -f\`
        misses force: the line is not new, and the rule lacks \`inside_scripts\`
        misses main: its condition \`context.branch == "release"\` is false
    Not seen:
      \`frob\` is not in the program table, so the files that it touches are unknown
      a part of \`rm …\` is known only when it runs
    \`--json\` has the rest.
    "
  `);
  const long = repo.run([
    "check",
    "--explain",
    "--shell",
    `touch ${"abcdefghij".replace(/./g, "$&1 $&2 $&3 ")} src/gen/a`,
  ]).stdout;
  expect([long.split("\n").length <= 24, long]).toEqual([true, expect.stringMatching(/src\/gen\/a`\n +matches gen/)]);
  expect(repo.run(["check", "--explain", "--json", "--path", "src/gen/a"]).json.data.trace).toEqual({
    effects: [
      {
        kind: "path",
        subject: "writing `src/gen/a`",
        via: [],
        line: "typed",
        matched: [{ rule: "gen", action: "block" }],
        nearly: [],
      },
    ],
    unseen: [],
  });
});

test.each([true, false])("a prompt reads the working tree once (with checkpoints: %s)", (checkpoints) => {
  const { repo, claude } = hooked({ rules, checkpoints }, FILES);
  repo.write("theirs.sh", "git push -f\n");
  const asked = gitCommandsOf(repo, claude.prompt);
  expect(asked.filter((command) => /^(status|write-tree)/.test(command))).toHaveLength(1);
  expect(claude.shell("sh theirs.sh").decision).toBe("pass");
  repo.write("theirs.sh", "git push -f\ngit push -f origin\n");
  expect(claude.shell("sh theirs.sh").said).toContain("theirs.sh:2");
});
