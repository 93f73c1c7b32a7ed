// Where checkpoints are kept, what they leave out, and how they go.
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkpointAtPrompt, createCheckpoint } from "../../../src/controls/checkpoints/checkpoints.lazy.ts";
import { projectAt, withStore } from "../../../src/controls/checkpoints/project.ts";
import { snapshot } from "../../../src/controls/checkpoints/snapshot.ts";
import { allCheckpoints } from "../../../src/controls/checkpoints/store.ts";
import {
  addFilters,
  create,
  filesIn,
  firstReleaseCheckpoint,
  list,
  objectsIn,
  restore,
  storeOf,
} from "../../support/checkpoints.ts";
import { conversation, governed } from "../../support/controls.ts";
import { useEnvironment } from "../../support/environment.ts";
import { project } from "../../support/project.ts";

const LARGE = 21 * 2 ** 20;

test("no file and no prompt reaches the user's repository, and only its owner can enter the store", () => {
  const rules = [{ id: "tested", when_changed: ["**"], checks: ["make test"], action: "block" }];
  const repo = governed({ rules }, { ".env": "wombat" });
  conversation(repo).prompt("the password is wombat");
  expect(list(repo)).toMatchObject([{ label: "the password is wombat", automatic: true }]);
  expect(objectsIn(repo, repo.at(".git")) + repo.git("for-each-ref")).toBe("");
  expect(fs.statSync(storeOf(repo)).mode & 0o777).toBe(0o700);
});

test("a store inside the project is in no checkpoint and no commit", () => {
  const repo = project({ "a.txt": "1" });
  repo.env.HOME = repo.dir;
  const id = create(repo);
  create(repo);
  expect(restore(repo, id)).toMatchObject({ written: [], deleted: [] });
  expect(repo.git("status", "--porcelain", "--untracked-files=all")).not.toContain("data");
});

test("prompts push out only the automatic checkpoints past the fiftieth, or over thirty days old", () => {
  const repo = project();
  useEnvironment(repo.env);
  onTestFinished(() => void vi.useRealTimers());
  const labels = () => allCheckpoints(projectAt(repo.dir)).map(({ label }) => label);
  const prompt = (text) => {
    repo.write("a.txt", text);
    checkpointAtPrompt(repo.dir, text);
  };
  vi.setSystemTime(Date.now() - 31 * 86_400_000);
  createCheckpoint(repo.dir, "before the migration");
  prompt("old");
  vi.useRealTimers();
  prompt("0");
  expect(labels()).toEqual(["0", "before the migration"]);
  for (let count = 1; count <= 50; count += 1) prompt(`${count}`);
  expect(labels()).toMatchObject({ length: 51, 49: "1", 50: "before the migration" });
});

test("a checkpoint is deleted with the copies that no other one needs", () => {
  const repo = project({ "a.txt": "shared" });
  const kept = create(repo);
  repo.write("notes.txt", "wombat");
  const id = create(repo, "--label", "wombat");
  fs.rmSync(repo.at("notes.txt"));
  expect(repo.must("checkpoint", "delete", id)).toEqual({ deleted: [id] });
  expect(objectsIn(repo, storeOf(repo))).not.toContain("wombat");
  repo.write("a.txt", "run");
  expect(restore(repo, kept).written).toEqual(["a.txt"]);

  expect([[], ["--all", kept], [kept, "ffff"]].map((args) => repo.run(["checkpoint", "delete", ...args]).exit)).toEqual(
    [2, 2, 1],
  );
  expect(repo.must("checkpoint", "delete", "--all").deleted).toHaveLength(2);
  expect(objectsIn(repo, storeOf(repo))).toBe("");
  expect(repo.check(["--shell", "policy checkpoint delete --all"]).outcome).not.toBe("allow");
});

test("a large file is left out and named, and a restore leaves it as it is", () => {
  const repo = governed({}, { "model.bin": "" });
  fs.truncateSync(repo.at("model.bin"), LARGE);
  expect(conversation(repo).prompt("go").said).toContain("leaves out `model.bin` (over 20 MB)");
  expect(objectsIn(repo, storeOf(repo)).length).toBeLessThan(10_000);
  repo.write("model.bin", "small now");
  expect(restore(repo, list(repo)[0].id).left_out).toEqual([{ file: "model.bin", reason: "too_large" }]);
  expect(repo.read("model.bin")).toBe("small now");
});

test("a file that has grown large is saved in the undo before it is overwritten", () => {
  const repo = project({ "data.csv": "small" });
  const id = create(repo);
  fs.truncateSync(repo.at("data.csv"), LARGE);
  const { undo } = restore(repo, id);
  expect(repo.read("data.csv")).toBe("small");
  restore(repo, undo);
  expect(fs.statSync(repo.at("data.csv")).size).toBe(LARGE);
});

test("a submodule is named as not saved when a checkpoint is taken, compared and restored", () => {
  const repo = project({ "lib/a": "committed" });
  repo.git("init", "-q", "lib");
  repo.git("-C", "lib", "commit", "-qm", "empty", "--allow-empty");
  repo.commit();
  expect(repo.run(["checkpoint", "create"]).stdout).toContain("Not saved: `lib` (a repository of its own)");
  fs.rmSync(repo.at("lib/.git"), { recursive: true });
  const [{ id }] = list(repo);
  for (const verb of ["diff", "restore"]) expect(repo.run(["checkpoint", verb, id]).stdout).toMatch(/Not saved.*`lib`/);
  expect(repo.read("lib/a")).toBe("committed");
});

test("in a sparse checkout, what is on disk outside the cone is saved, and nothing else appears", () => {
  const repo = project({ "in/a": "1", "out/b": "1", "out/c": "1" });
  repo.commit();
  repo.git("sparse-checkout", "set", "in");
  for (const file of ["out/b", "out/new"]) repo.write(file, "mine");
  const before = filesIn(repo);
  const id = create(repo);
  for (const file of ["out/b", "out/new", "out/newer"]) repo.write(file, "run");
  restore(repo, id);
  expect(filesIn(repo)).toEqual(before);
  expect(repo.has("out/c")).toBe(false);
});

test("where no snapshot can be written, the list and the report lack only the newest counts", () => {
  const repo = governed({}, { "a.txt": "1\n" });
  create(repo);
  repo.write("a.txt", "2\n");
  create(repo);
  const lock = path.join(storeOf(repo), "lock");
  fs.rmdirSync(lock);
  fs.writeFileSync(lock, "");
  expect(list(repo)).toMatchObject([{ uncounted: expect.stringContaining("EEXIST") }, { added: 1, removed: 1 }]);
  expect(repo.read(repo.must("report").file)).toContain("cannot be counted");
});

test.each([
  ["emptied by a crash", /\/index$/, (file) => fs.truncateSync(file)],
  ["deleted", /\/index$/, fs.rmSync],
  ["without its list of tracked files", /\/tracked$/, fs.rmSync],
  ["without its shared part, which git has expired", /^sharedindex/, fs.rmSync],
])("a store whose index is %s still takes whole checkpoints", (_, pattern, damage) => {
  const repo = project({ "a.txt": "one", "b.txt": "two" });
  repo.commit();
  // The second snapshot must not look at these files merely because they are new.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 10_000 });
  useEnvironment(repo.env);
  const first = createCheckpoint(repo.dir, "");
  vi.useRealTimers();
  const files = fs.readdirSync(storeOf(repo), { recursive: true }).filter((file) => pattern.test(file));
  expect(files).not.toEqual([]);
  for (const file of files) damage(path.join(storeOf(repo), file));
  expect(createCheckpoint(repo.dir, "").tree).toBe(first.tree);
});

test("a restore that lacks a copy changes nothing", () => {
  const repo = project({ "a.txt": "one", "b.txt": "two" });
  const id = create(repo);
  const blob = repo.git("hash-object", "b.txt").trim();
  fs.rmSync(path.join(storeOf(repo), "objects", blob.slice(0, 2), blob.slice(2)));
  for (const file of ["a.txt", "b.txt", "new.txt"]) repo.write(file, "run");
  const before = filesIn(repo);
  expect(repo.run(["checkpoint", "restore", id]).exit).toBe(1);
  expect(filesIn(repo)).toEqual(before);
});

// Root can read any file.
test.skipIf(process.getuid?.() === 0)("a restore that could not be undone is refused before it starts", () => {
  const repo = project({ "a.txt": "1", "b.txt": "1" });
  const id = create(repo);
  for (const file of ["a.txt", "b.txt"]) repo.write(file, "run");
  fs.chmodSync(repo.at("b.txt"), 0o200);
  expect(repo.run(["checkpoint", "restore", id]).stderr).toContain("`b.txt` cannot be read");
  expect(repo.read("a.txt")).toBe("run");
});

test("a snapshot that runs out of time says so, and the next one is whole", () => {
  const repo = project();
  useEnvironment(repo.env);
  for (let count = 0; count < 6; count += 1) {
    repo.write(`${count}`, "");
    fs.truncateSync(repo.at(`${count}`), 19_000_000);
  }
  const own = projectAt(repo.dir);
  expect(() => withStore(own, () => snapshot(own, { deadline: 0 }))).toThrow("1 file is still to be copied");
  const { tree } = createCheckpoint(repo.dir, "");
  expect(repo.git("--git-dir", storeOf(repo), "ls-tree", "--name-only", tree)).toBe("0\n1\n2\n3\n4\n5\n");
});

test("checkpoints go with a repository that is moved, and not with a copy", () => {
  const repo = project({ "a.txt": "1" });
  const id = create(repo);
  const [copy, moved] = [path.join(repo.home, "copy"), path.join(repo.home, "moved")];
  fs.cpSync(repo.dir, copy, { recursive: true });
  expect(list(repo, "--dir", copy)).toEqual([]);
  fs.renameSync(repo.dir, moved);
  fs.mkdirSync(repo.dir);
  expect(list(repo, "--dir", moved)).toMatchObject([{ id }]);
});

test("prompts that arrive together all get their checkpoint", async () => {
  const repo = governed();
  const agents = Array.from({ length: 6 }, (_, index) => conversation(repo, "claude", `c${index}`));
  await Promise.all(agents.map((agent) => agent.startPrompt("go")));
  expect([list(repo).length, repo.must("audit", "--outcome", "error").entries]).toEqual([1, []]);
});

test("a checkpoint of the first release leaves the user's refs, and restores through their filters", () => {
  const repo = project({ "app/kept.nb": "cell\noutput\n", "app/run.bat": "a\r\n", "app/.env": "key", "other/b": "1" });
  addFilters(repo);
  repo.write("app/.gitattributes", "*.bat eol=crlf\n");
  repo.write(".git/info/exclude", ".env\n");
  repo.commit();
  repo.write("app/untracked.txt", "mine");
  const id = firstReleaseCheckpoint(repo, "fix the login", ["app/.env"]);
  repo.write("other/b", "2");
  const before = filesIn(repo);
  fs.rmSync(repo.at("app/untracked.txt"));
  for (const file of ["app/run.bat", "app/new.txt"]) repo.write(file, "run");
  repo.write(".git/info/exclude", "");

  expect(list(repo, "--dir", "app")).toMatchObject([{ id, label: "fix the login", automatic: false }]);
  expect(repo.git("for-each-ref", "refs/agentkit")).toBe("");
  repo.git("gc", "-q", "--prune=now");
  expect(restore(repo, id, "--dir", "app")).toMatchObject({
    written: ["app/run.bat", "app/untracked.txt"],
    deleted: ["app/new.txt"],
    left_alone: ["app/.env"],
  });
  expect(filesIn(repo)).toEqual(before);
});

test("a file that is rewritten at once, with its size and modification time kept, is seen to change", () => {
  const repo = project();
  useEnvironment(repo.env);
  const trees = ["1", "2", "3", "4"].map((text) => {
    repo.write("a.txt", text);
    fs.utimesSync(repo.at("a.txt"), 1e9, 1e9);
    return checkpointAtPrompt(repo.dir, text)?.tree;
  });
  expect(new Set(trees).size).toBe(4);
});
