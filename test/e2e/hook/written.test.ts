import fs from "node:fs";
import { expect, test } from "vitest";
import { hooked } from "../../support/hook.ts";

const NO_LOG = { id: "no-log", in: "src/", forbid: "console.log", where: "code", action: "block" };
const FROZEN = { id: "frozen", paths: "db/", access: ["modify", "delete"], action: "block" };
const CHANGELOG = { id: "changelog", when_changed: "src/", also_change: "CHANGELOG.md", action: "block" };
const OLD = 'console.log("old");\n/*\nnote\n*/\nconsole.info(1);\n';

/** A project on a branch of its own. */
function onBranch(...rules) {
  const made = hooked({ rules }, { "src/a.ts": OLD, "db/1.sql": "a\n" });
  made.repo.commit();
  made.repo.git("switch", "-qc", "topic");
  return made;
}

/** Starts a run in which a script may have written anything. */
function startRun(host) {
  host.prompt();
  host.shell("./generate");
}

test("an edit is judged in the context of its file, on each host, and its text is not logged", () => {
  const { repo, claude, codex, gemini } = onBranch(NO_LOG);
  const file_path = repo.at("src/a.ts");
  const [inComment, inCode] = [
    { old_string: "note", new_string: "console.log(2)" },
    { old_string: "info(1", new_string: "log(zebra" },
  ];
  expect(claude.tool("Edit", { file_path, ...inComment }).decision).toBe("pass");
  expect(claude.tool("MultiEdit", { file_path, edits: [inComment, inCode] }).said).toContain(
    "adding `console.log` to `src/a.ts:5`",
  );
  expect(gemini.tool("replace", { file_path, ...inCode }).decision).toBe("deny");
  expect(gemini.tool("write_file", { file_path, content: `${OLD}console.log(zebra)\nconsole.log(3)` }).said).toContain(
    "goes for `src/a.ts:7`",
  );
  const command = "*** Begin Patch\n*** Update File: src/a.ts\n@@\n */\n+console.log(zebra)\n*** End Patch";
  expect(codex.tool("apply_patch", { command }).said).toContain("`src/a.ts:5`");
  expect(repo.read(".agentkit/audit.log")).not.toContain("zebra");
});

test("the commit, the stop and CI name the same line", () => {
  const { repo, claude } = onBranch(NO_LOG);
  startRun(claude);
  repo.write("src/a.ts", `${OLD}console.log(2);\n`);
  expect(claude.shell("git commit -m a").decision).toBe("pass");
  expect(claude.shell("git commit -am a").said).toContain("`src/a.ts:6`");
  expect(claude.shell("sed -i /log/d src/a.ts && git commit -am a").decision).toBe("pass");
  repo.git("add", "-A");
  expect(repo.check(["--staged"]).matches[0].at).toEqual({ file: "src/a.ts", line: 6 });
  repo.commit();
  expect(claude.stop().said).toContain("`src/a.ts:6`");
  expect(claude.stop().decision).toBe("pass");
  expect(repo.run(["check", "--base", "main", "--format", "github"]).stdout).toMatch(/::error file=src\/a.ts,line=6,/);
});

test("a rename, the user's own lines and a merge add nothing", () => {
  const { repo, claude } = onBranch(NO_LOG, FROZEN);
  repo.git("switch", "-q", "main");
  repo.write("src/theirs.ts", "console.log(1);\n");
  repo.write("db/1.sql", "theirs\n");
  repo.commit();
  repo.git("switch", "-q", "topic");
  repo.write("src/user.ts", "console.log(2);\n");
  startRun(claude);
  repo.write("src/user.ts", "console.log(2);\nmore();\n");
  fs.renameSync(repo.at("src/a.ts"), repo.at("src/b.ts"));
  repo.git("merge", "--no-ff", "--no-commit", "main");
  expect(claude.stop().decision).toBe("pass");
  repo.git("add", "src/a.ts", "src/b.ts");
  expect(claude.shell("git commit -m a").decision).toBe("pass");
  repo.git("commit", "-qm", "a");
  expect([claude.stop().decision, repo.check(["--base", "main"]).outcome]).toEqual(["pass", "allow"]);
});

test("a file that cannot be judged is named, and does not pass as clean", () => {
  const { repo } = onBranch(NO_LOG);
  const staged = (file, content) => {
    repo.git("reset", "-q", "--hard");
    repo.write(file, content);
    repo.git("add", "-A");
    const { outcome, explanation } = repo.check(["--staged"]);
    return `${outcome}: ${explanation}`;
  };
  expect(staged("src/a.png", "\0")).toMatch(/^warn: .*`src\/a.png`, which is binary/);
  expect(staged("src/b.ts", "a\n".repeat(5_000_000))).toMatch(/^block: .*`src\/b.ts`, which is too large/);
  expect(staged("src/c.ts", "// \0\nconsole.log(1)")).toMatch(/^block: .*`src\/c.ts:2`/);
  expect(staged("src/é d.ts", Buffer.from("\uFEFFconsole.log(1)\r\n", "utf16le"))).toMatch(/^block: .*d.ts:1`/);
});

test("a frozen file has its full action against a diff, and a new one is free", () => {
  const { repo, claude, codex } = onBranch(FROZEN);
  startRun(claude);
  repo.write("db/2.sql", "b\n");
  expect([claude.shell("git add -A && git commit -m a").decision, claude.stop().decision]).toEqual(["pass", "pass"]);
  const deletes = (file) =>
    codex.tool("apply_patch", { command: `*** Begin Patch\n*** Delete File: ${file}\n*** End Patch` });
  expect([deletes("db/2.sql").decision, deletes("db/1.sql").decision]).toEqual(["pass", "deny"]);
  fs.rmSync(repo.at("db/1.sql"));
  expect(claude.shell("git commit -am a").said).toContain("deleting `db/1.sql`");
  expect([claude.stop().decision, repo.check(["--base", "main"]).outcome]).toEqual(["deny", "block"]);
});

test("a co-change is asked for at its moment, and any change on the branch meets it", () => {
  const { repo, claude } = onBranch(CHANGELOG);
  startRun(claude);
  repo.write("src/b.ts", "a");
  repo.git("add", "-A");
  expect([claude.shell("git commit -m a").decision, repo.check(["--staged"]).outcome]).toEqual(["pass", "allow"]);
  expect(repo.check(["--base", "main"]).outcome).toBe("block");
  expect(claude.stop().said).toContain("changing `src/b.ts` without changing `CHANGELOG.md`");
  repo.write("CHANGELOG.md", "a");
  repo.commit();
  startRun(claude);
  repo.write("src/b.ts", "b");
  expect(claude.stop().decision).toBe("pass");

  const early = onBranch({ ...CHANGELOG, at: "commit" });
  early.repo.write("src/b.ts", "a");
  early.repo.git("add", "-A");
  expect([early.claude.shell("git commit -m a").decision, early.repo.check(["--staged"]).outcome]).toEqual([
    "deny",
    "block",
  ]);
  expect(early.claude.shell("echo a > CHANGELOG.md && git add -A && git commit -m a").decision).toBe("pass");
});

test("a commit sees what sed has written earlier in the same call", () => {
  const { repo, claude } = onBranch(NO_LOG);
  const commitAfter = (edit) => claude.shell(`${edit} && git commit -am a`);
  expect(commitAfter("sed -i 's/\\.info/.log/' src/*.ts").said).toContain("`src/a.ts:5`");
  expect(commitAfter("sed -i s/1/2/ src/*.ts && sed -i s/info/log/ src/*.ts").decision).toBe("deny");
  expect(commitAfter("sed -i s/info/log/ src/a.ts && sed -i /log/d src/*.ts").decision).toBe("pass");
  for (const edit of ["sed -i 's/note/console.log(2)/' src/a.ts", "sed -i s/1/2/ src/a.ts", "sed -i y/a/b/ src/a.ts"])
    expect(commitAfter(edit).decision).toBe("pass");
  repo.write("src/a.ts", `${OLD}console.log(2);\n`);
  for (const edit of ["sed -i s/note/text/ src/a.ts", "chmod +x src/a.ts", "echo 'more();' >> src/a.ts"])
    expect(commitAfter(edit).said).toContain("`src/a.ts:6`");
  expect(commitAfter("sed -i 6d src/a.ts").decision).toBe("pass");
});

test("a file that git ignores is judged only by a rule that names it", () => {
  const everywhere = { ...NO_LOG, in: "*.ts" };
  const { repo, claude } = onBranch(everywhere, { id: "local", in: "out/", forbid: "debugger", action: "block" });
  repo.write(".gitignore", "out/\n*.gen.ts\nsrc/a.ts\n");
  const write = (file, content) => claude.tool("Write", { file_path: repo.at(file), content }).decision;
  const files = ["out/deep/a.ts", "src/b.gen.ts", "src/b.ts", "src/a.ts"];
  expect(files.map((file) => write(file, "console.log(9)"))).toEqual(["pass", "pass", "deny", "deny"]);
  expect(write("out/a.ts", "debugger")).toBe("deny");
});

test("a branch's name is judged when it is made and in CI, and not when it is moved", () => {
  const { repo, claude } = onBranch({ id: "named", text_of: "branch", require_regex: "^feat/", action: "block" });
  const scripts = [
    "git branch -f main HEAD",
    "git checkout -B topic",
    "git branch -f other",
    "git branch -M main next",
  ];
  expect(scripts.map((script) => claude.shell(script).decision)).toEqual(["pass", "pass", "deny", "deny"]);
  expect(repo.check(["--base", "main"]).explanation).toContain("the name of the branch `topic`");
  const named = ["feat/a", "main"].map((name) => ["--base", "main", "--context", `branch=${name}`]);
  const spared = [...named, ["--base", "topic"], ["--staged"]];
  expect(spared.map((flags) => repo.check(flags).outcome)).toEqual(spared.map(() => "allow"));
});

test("at a stop, a file that was not judged is only to be named to the user", () => {
  const { repo, claude } = onBranch({ ...NO_LOG, in: "src/" });
  claude.shell("./draw");
  repo.write("src/a.png", "\0");
  expect(claude.stop().said).toMatch(/`src\/a.png`.*Change nothing/s);
});
