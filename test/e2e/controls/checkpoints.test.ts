import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { addFilters, create, filesIn, list, restore } from "../../support/checkpoints.ts";
import { conversation, governed, HOSTS } from "../../support/controls.ts";
import { KEYS } from "../../support/keys.ts";
import { project } from "../../support/project.ts";

test.each([true, false])("a restore undoes a run as a unit, and can be undone (with a commit: %s)", (committed) => {
  const repo = project({ "a.txt": "one\r\n", "old/b.txt": "b", "run.sh": "", swap: "file", "é [x]\n.bin": "\0\x01" });
  if (committed) repo.commit();
  repo.write("untracked.txt", "mine");
  const before = filesIn(repo);
  const id = create(repo);

  for (const file of ["old", "swap", "untracked.txt"]) fs.rmSync(repo.at(file), { recursive: true });
  for (const file of ["a.txt", "new/deep/c.txt", "swap/d.txt", "é [x]\n.bin"]) repo.write(file, "run");
  fs.chmodSync(repo.at("run.sh"), 0o755);
  fs.symlinkSync("a.txt", repo.at("link"));
  const after = filesIn(repo);

  const { undo } = restore(repo, id);
  expect(filesIn(repo)).toEqual(before);
  restore(repo, undo);
  expect(filesIn(repo)).toEqual(after);
});

test("HEAD, the index, branches and the stash stay as they were", () => {
  const repo = project({ "a.txt": "1" });
  repo.commit();
  repo.write("a.txt", "stashed");
  repo.git("stash");
  repo.write("a.txt", "staged");
  repo.git("add", "a.txt");
  const state = () => [repo.git("show-ref", "--head", "--heads"), repo.git("stash", "list"), repo.read(".git/index")];
  const before = state();
  const id = create(repo);
  repo.write("a.txt", "run");
  restore(repo, id);
  expect(state()).toEqual(before);
});

test("an ignored file is never touched, even where the run changed what is ignored", () => {
  const repo = project({ ".gitignore": ".env\nbuild/\n", ".env": "key", "notes.txt": "old" });
  const id = create(repo);
  repo.write(".gitignore", "build/\nnotes.txt\n");
  for (const file of ["build/out.js", "notes.txt"]) repo.write(file, "run");
  const { left_alone } = restore(repo, id);
  expect([".env", "build/out.js", "notes.txt"].map(repo.read)).toEqual(["key", "run", "old"]);
  expect(left_alone).toEqual([".env"]);
});

test.each(["--assume-unchanged", "--skip-worktree"])("a file marked %s is restored too", (mark) => {
  const repo = project({ "local.json": "shared" });
  repo.commit();
  repo.git("update-index", mark, "local.json");
  repo.write("local.json", "mine");
  const id = create(repo);
  repo.write("local.json", "run");
  restore(repo, id);
  expect(repo.read("local.json")).toBe("mine");
});

test("a nested repository is left alone", () => {
  const repo = project({ "a.txt": "1" });
  const id = create(repo);
  repo.write("vendor/lib/b.txt", "b");
  repo.git("init", "-q", "vendor/lib");
  repo.write("a.txt", "2");
  restore(repo, id);
  expect(["a.txt", "vendor/lib/b.txt"].map(repo.read)).toEqual(["1", "b"]);
});

test("a linked worktree has checkpoints of its own, which outlive `git gc`", () => {
  const repo = project({ "a.txt": "main" });
  repo.commit();
  const linked = path.join(repo.home, "linked");
  repo.git("worktree", "add", "-q", linked);
  repo.write(`${linked}/a.txt`, "mine");
  const id = create(repo, "--dir", linked);
  repo.write(`${linked}/a.txt`, "run");
  repo.git("gc", "-q", "--prune=now");
  expect(list(repo)).toEqual([]);
  restore(repo, id, "--dir", linked);
  expect(["a.txt", `${linked}/a.txt`].map(repo.read)).toEqual(["main", "mine"]);
});

test("list and diff count the lines of each file, in green and red", () => {
  const repo = project({ "a.txt": "1\n2\n" });
  const first = create(repo);
  repo.write("a.txt", "1\n3\n4\n");
  create(repo);
  repo.write("b.bin", "\0");
  const a = { file: "a.txt", status: "modified", added: 2, removed: 1 };
  const b = { file: "b.bin", status: "added", added: null, removed: null };
  expect(list(repo).map(({ files }) => files)).toEqual([[b], [a]]);
  expect(repo.must("checkpoint", "diff", first)).toMatchObject({ added: 2, removed: 1, files: [a, b] });
  const { stdout } = repo.run(["checkpoint", "diff", first, "--patch"], { env: { NO_COLOR: "", FORCE_COLOR: "1" } });
  expect(stdout).toContain("\u001B[32m+2\u001B[39m");
  expect(stdout).toContain("\u001B[31m-2\u001B[39m");
});

test.each(HOSTS)("%s: a prompt takes a checkpoint, if anything has changed", (host) => {
  const repo = governed();
  const agent = conversation(repo, host);
  agent.prompt(`use ${KEYS.github}`);
  agent.prompt("nothing has changed");
  repo.write("a.txt", "run");
  agent.prompt("second\nrun");
  expect(list(repo).map(({ label }) => label)).toEqual(["second run", "use ghp_****"]);
  restore(repo, list(repo)[1].id);
  expect(repo.must("audit").entries).toHaveLength(3);
});

test("`checkpoints: false` turns that off", () => {
  const repo = governed({ checkpoints: false });
  conversation(repo).prompt("go");
  expect(list(repo)).toEqual([]);
});

test("a checkpoint that fails is said and logged, and the prompt goes ahead", () => {
  const repo = governed();
  repo.write(".git/index", "damaged");
  expect(conversation(repo).prompt("go")).toMatchObject({
    refused: false,
    said: expect.stringContaining("no checkpoint"),
  });
  expect(repo.must("audit", "--outcome", "error").entries).toMatchObject([{ event: "checkpoint" }]);
});

test("an unknown id, or a folder outside git, is a clear error", () => {
  const repo = project();
  expect(repo.run(["checkpoint", "restore", "HEAD"]).stderr).toContain("there is no checkpoint `HEAD`");
  expect(repo.run(["checkpoint", "create", "--dir", repo.home]).stderr).toContain("need a git repository");
});

// Other systems refuse such a name.
test.runIf(process.platform === "linux")("a name that is not UTF-8 is restored like any other", () => {
  const repo = project();
  const at = (name) => Buffer.from(`${repo.dir}/${name}`, "latin1");
  for (const name of ["caf\xE9", "gon\xE9"]) fs.writeFileSync(at(name), "old");
  const id = create(repo);
  fs.rmSync(at("gon\xE9"));
  fs.mkdirSync(at("n\xE9w"));
  for (const name of ["caf\xE9", "caf\xE8", "n\xE9w/a"]) fs.writeFileSync(at(name), "run");
  repo.git("init", "-q", "nested");
  fs.renameSync(at("nested"), at("nest\xE9d"));
  expect(restore(repo, id).deleted).toEqual(["caf\uFFFD", "n\uFFFDw/a"]);
  expect(fs.readdirSync(repo.dir, "latin1").toSorted()).toEqual([".git", "caf\xE9", "gon\xE9", "nest\xE9d"]);
  expect(fs.readFileSync(at("caf\xE9"), "utf8")).toBe("old");
});

test("what was ignored at the checkpoint stays, though the rule is gone for good", () => {
  const kept = { "data/db.sqlite": "1", "data/deep/b": "2", ".env": "3", "cache/é/c": "4", "logs/a.log": "5" };
  const repo = project({ ...kept, "data/.gitignore": "*\n", ".git/info/exclude": ".env\ncache/\n*.log\n" });
  const id = create(repo);
  fs.rmSync(repo.at("data/.gitignore"));
  repo.write(".git/info/exclude", "");
  repo.write("logs/new.txt", "run");
  repo.git("gc", "-q", "--prune=now");
  expect(restore(repo, id)).toMatchObject({ deleted: ["logs/new.txt"], left_alone: Object.keys(kept).toSorted() });
  expect(Object.keys(kept).map(repo.read)).toEqual(Object.values(kept));
});

test("a checkpoint that serves a second prompt knows what was ignored at both", () => {
  const repo = governed({}, { ".git/info/exclude": ".env\n" });
  conversation(repo).prompt("first");
  repo.write(".env", "key");
  conversation(repo).prompt("second");
  repo.write(".git/info/exclude", "");
  expect(list(repo)).toHaveLength(1);
  restore(repo, list(repo)[0].id);
  expect(repo.read(".env")).toBe("key");
});

test("what a run hid behind new ignore rules is undone, and the undo holds it", () => {
  const repo = project({ "notes.txt": "keep" });
  const before = filesIn(repo);
  const id = create(repo);
  repo.write(".gitignore", "out/\nnotes.txt\n");
  repo.write("out/.gitignore", "deep/\n");
  for (const file of ["notes.txt", "out/gen.js", "out/deep/more.js"]) repo.write(file, "run");
  const after = filesIn(repo);

  const { undo, left_alone } = restore(repo, id);
  expect([filesIn(repo), left_alone]).toEqual([before, []]);
  expect(list(repo).map((each) => each.id)).toEqual([undo, id]);
  restore(repo, undo);
  expect(filesIn(repo)).toEqual(after);
});

test("what a run hid behind rules that no checkpoint holds is listed", () => {
  const repo = project({ "notes.txt": "keep" });
  const id = create(repo);
  repo.write(".git/info/exclude", "out/\nnotes.txt\n");
  repo.write("venv/.gitignore", "*\n");
  for (const file of ["notes.txt", "out/gen.js", "venv/lib/a.py"]) repo.write(file, "run");
  expect(restore(repo, id).left_alone).toEqual(["notes.txt", "out/", "venv/.gitignore", "venv/lib/"]);
});

test("what a git filter would strip comes back, in a restore and in its undo", () => {
  const repo = project({ "a.nb": "cell\noutput 1\n", "run.bat": "a\r\nb\r\n" });
  addFilters(repo);
  repo.commit();
  const before = filesIn(repo);
  const id = create(repo);
  for (const file of ["a.nb", "new.nb", "run.bat"]) repo.write(file, "cell\r\noutput 2\r\n");
  const after = filesIn(repo);
  const { undo } = restore(repo, id);
  expect(filesIn(repo)).toEqual(before);
  restore(repo, undo);
  expect(filesIn(repo)).toEqual(after);
});

test("private files and folders come back private, also where only the mode had changed", () => {
  const repo = project({ "key.txt": "", "ssh/id": "", "opened.txt": "" });
  create(repo);
  for (const file of ["key.txt", "ssh/id", "opened.txt"]) fs.chmodSync(repo.at(file), 0o600);
  fs.chmodSync(repo.at("ssh"), 0o700);
  const before = filesIn(repo);
  const id = create(repo);
  for (const file of ["key.txt", "ssh"]) fs.rmSync(repo.at(file), { recursive: true });
  fs.chmodSync(repo.at("opened.txt"), 0o644);
  restore(repo, id);
  expect(filesIn(repo)).toEqual(before);
});

test.each([true, false])("a restore stays inside the project, and names its files (with a commit: %s)", (committed) => {
  const repo = project({ "apps/é [x]/a": "1", "apps/b": "1" });
  const dir = ["--dir", "apps/é [x]"];
  if (committed) repo.commit();
  const id = create(repo, ...dir);
  for (const file of ["apps/é [x]/a", "apps/é [x]/new", "apps/b", "apps/new"]) repo.write(file, "2");
  expect(list(repo)).toEqual([]);
  const { stdout } = repo.run(["checkpoint", "restore", id, ...dir]);
  expect(stdout).toContain("  written  apps/é [x]/a\n  deleted  apps/é [x]/new\n");
  expect(["apps/é [x]/a", "apps/b", "apps/new"].map(repo.read)).toEqual(["1", "2", "2"]);
});

test.each([true, false])("a restore says that undone work is still staged (with a commit: %s)", (committed) => {
  const repo = project({ "a.txt": "1", "b.txt": "1" });
  if (committed) repo.commit();
  repo.write("b.txt", "mine");
  repo.git("add", "b.txt");
  const id = create(repo);
  for (const file of ["a.txt", "new.txt"]) repo.write(file, "run");
  repo.git("add", "a.txt", "new.txt");
  repo.write("b.txt", "run");
  const { undo, still_staged } = restore(repo, id);
  expect(still_staged).toEqual(["a.txt", "new.txt"]);
  restore(repo, undo);
  expect(repo.run(["checkpoint", "restore", id]).stdout).toContain("2 files still staged");
});
