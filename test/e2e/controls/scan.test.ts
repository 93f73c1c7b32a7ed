import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { conversation, governed, HOSTS } from "../../support/controls.ts";
import { githubToken, KEYS } from "../../support/keys.ts";
import { policyMd, project } from "../../support/project.ts";

const leak = (seed) => `# é\nTOKEN=${githubToken(seed)}\n`;
const scan = (repo, ...args) => repo.run(["scan", "--json", ...args]);
const places = (repo, ...args) => scan(repo, ...args).data.findings.map(({ file, line }) => `${file}:${line}`);

function repoWithLeaks() {
  const repo = project({ ".gitignore": "ignored/\n", "old.env": leak(1), "edited.env": "", "deleted.env": "" });
  repo.commit();
  repo.git("switch", "-qc", "work");
  repo.write("committed.env", leak(2));
  repo.commit();
  repo.write("staged.env", leak(3));
  repo.git("add", "staged.env");
  repo.write("staged.env", "clean again");
  for (const file of ["edited.env", "new/a b.env", "ignored/x.env"]) repo.write(file, leak(file));
  fs.rmSync(repo.at("deleted.env"));
  return repo;
}

test("each way of choosing files scans just those", () => {
  const repo = repoWithLeaks();
  expect(places(repo)).toEqual(["edited.env:2", "new/a b.env:2", "staged.env:2"]);
  expect(places(repo, "--staged")).toEqual(["staged.env:2"]);
  expect(places(repo, "--base", "main")).toEqual(["committed.env:2", "edited.env:2", "new/a b.env:2", "staged.env:2"]);
  expect(places(repo, ".")).toEqual(["committed.env:2", "edited.env:2", "new/a b.env:2", "old.env:2"]);
  expect(places(repo, "ignored", "old.env")).toEqual(["ignored/x.env:2", "old.env:2"]);
});

test("a finding exits 3, and is never printed whole", () => {
  const repo = project();
  expect(scan(repo)).toMatchObject({ exit: 0, data: { findings: [] } });
  repo.write("a.js", `key = "${KEYS.anthropic}"`);
  for (const { exit, stdout } of [scan(repo), repo.run(["scan"])]) {
    expect(exit).toBe(3);
    expect(stdout).toContain("sk-a****");
    expect(stdout).not.toContain(KEYS.anthropic.slice(12, 24));
  }
});

test("a key is found however the file was saved, on disk and in the index", () => {
  const windows = `\uFEFF${leak().replaceAll("\n", "\r\n")}`;
  const repo = project({
    "a.env": windows,
    "b.env": Buffer.from(windows, "utf16le"),
    "c.env": Buffer.from(leak(), "latin1"),
  });
  repo.git("add", "-A");
  for (const way of [".", "--staged"]) expect(places(repo, way)).toEqual(["a.env:2", "b.env:2", "c.env:2"]);
});

test("the policy waives a finding by its path or its fingerprint", () => {
  const repo = governed({}, { "a.env": leak(1) + leak(2), "fixtures/b.env": leak(3) });
  const [{ fingerprint }] = scan(repo).data.findings;
  const waive_secrets = [
    { path: "fixtures/", reason: "Invented." },
    { fingerprint, reason: "Revoked." },
  ];
  repo.write("POLICY.md", policyMd({ targets: [], waive_secrets }));
  repo.must("sync");
  expect(scan(repo).data).toMatchObject({
    findings: [{ file: "a.env", line: 4 }],
    waived: [{ reason: "Revoked." }, { reason: "Invented." }],
  });
});

test("a file that is too large is named, and does not pass for clean", () => {
  const repo = project({ "big.bin": "" });
  fs.truncateSync(repo.at("big.bin"), 257 * 2 ** 20);
  expect(scan(repo)).toMatchObject({ exit: 4, data: { too_large: ["big.bin"] } });
});

test.each([
  [["missing.txt"], 1, "no_such_file"],
  [["--base", "nowhere"], 2, "knows no commit"],
  [["--staged", "."], 2, "bad_arguments"],
])("%j is an error", (args, exit, code) => {
  expect(scan(project(), ...args)).toMatchObject({ exit, stderr: expect.stringContaining(code) });
});

test.each(HOSTS)("%s: a commit is refused where it would take a key", (host) => {
  const repo = governed({}, { "a.env": leak(), "clean.txt": "" });
  const agent = conversation(repo, host);
  expect(agent.shell("git add clean.txt && git commit -m clean").refused).toBe(false);
  expect(agent.shell("git add -A && git commit -m all")).toMatchObject({
    refused: true,
    said: expect.stringContaining("a.env:2"),
  });
  expect(agent.shell(`echo ${githubToken()} > b.env && git add b.env && git commit -m b`).refused).toBe(true);
  repo.git("add", "a.env");
  repo.write("a.env", "");
  expect(agent.shell("git commit -m staged").refused).toBe(true);
  expect(repo.must("audit", "--rule", "secrets:commit").entries[0].reason).toContain("a.env:2");
  expect(repo.read(".agentkit/audit.log")).not.toContain(githubToken());
});

// Other systems refuse such a name.
test.runIf(process.platform === "linux")("a file whose name is not UTF-8 is scanned", () => {
  const repo = governed({}, { ".gitignore": "ignored/\n" });
  const at = (name) => Buffer.from(`${repo.dir}/${name}`, "latin1");
  fs.mkdirSync(at("ignored/d\xE9"), { recursive: true });
  fs.writeFileSync(at("caf\xE8.txt"), "clean");
  for (const name of ["caf\xE9.txt", "ignored/d\xE9/a.txt"]) fs.writeFileSync(at(name), leak());
  for (const args of [[], ["."], ["caf\uFFFD.txt"]]) expect(places(repo, ...args)).toEqual(["caf\uFFFD.txt:2"]);
  expect(places(repo, "ignored")).toEqual(["ignored/d\uFFFD/a.txt:2"]);
  expect(conversation(repo).shell("git add -A && git commit -m all").said).toContain("caf\uFFFD.txt:2");
  repo.git("add", "-A");
  expect(places(repo, "--staged")).toEqual(["caf\uFFFD.txt:2"]);
});

test("a nested repository is scanned, by its own ignore rules", () => {
  const repo = project({ "a.txt": "", "lib/.gitignore": "b.env\n", "lib/a.env": leak(1), "lib/b.env": leak(2) });
  repo.git("init", "-q", "lib");
  fs.symlinkSync(".", repo.at("loop"));
  for (const args of [[], ["."]]) expect(places(repo, ...args)).toEqual(["lib/a.env:2"]);
  repo.git("-C", "lib", "commit", "-qm", "empty", "--allow-empty");
  repo.commit();
  expect(places(repo, ".")).toEqual(["lib/a.env:2"]);
});

test("the advice to waive a key names `policy sync`", () => {
  const repo = governed({}, { "a.env": leak() });
  expect(repo.run(["scan"]).stdout).toContain("`policy sync`");
  expect(conversation(repo).shell("git add -A && git commit -m all").said).toContain("`policy sync`");
});

const refusedAmong = (repo, scripts) => scripts.filter((script) => conversation(repo).shell(script).refused);

test("a copy that the same call commits is scanned, and one that it does not commit is not", () => {
  const repo = governed({}, { ".gitignore": "local*\n", "local.json": leak(), "locals/a": leak(), "src/t.json": "" });
  repo.commit();
  const andCommit = (script) => `${script} && git add -A && git commit -m x`;
  const leaking = [
    "cp local.json config.json && git add config.json && git commit -m x",
    "mv local.json config.json && git add -A && git commit -m x",
    "cp local.json local2 && mv local2 src/ok && cd src && git add . && git commit -m x",
    "cp -r locals conf && git add conf && git commit -m x",
    "cp local.json a.txt && git add *.txt && git commit -m x",
    "cat local.json >> src/t.json && git commit -am x",
    "cp local.json local2 && git add -f local2 && git commit -m x",
    ...["tee f < local.json", "cat local.json | tee f", "cat < local.json > f", "ln local.json f"].map(andCommit),
    andCommit("sed s/^/#/ local.json > local2 && mv local2 f"),
  ];
  const harmless = [
    "cp local.json local.bak && git add -A && git commit -m x",
    "cp local.json config.json && git add src && git commit -m x",
    "cp local.json config.json && git commit -am x",
    "git add -A && cp local.json config.json && git commit -m x",
    "cat local.json | wc -l > count && git add -A && git commit -m x",
    "cp local.json /tmp/backup.json && git add -A && git commit -m x",
    ...["ln -s local.json f", "sed 's/[A-Za-z0-9]/x/g' local.json > f", "sed -n /none/p local.json > f"].map(andCommit),
  ];
  expect(refusedAmong(repo, [...leaking, ...harmless])).toEqual(leaking);
});

test("a commit message that comes from a file is scanned", () => {
  const repo = governed({}, { ".gitignore": "*.msg\n", "leak.msg": leak(), "clean.msg": "Fix it\n" });
  const leaking = ["git commit -F leak.msg", 'git commit -m "$(cat leak.msg)"'];
  expect(refusedAmong(repo, [...leaking, "git commit -F clean.msg"])).toEqual(leaking);
  expect(conversation(repo).shell(`git commit -m a -m ${githubToken()}`).said).toContain("add 1 secret, at (this");
  expect(repo.read(".agentkit/audit.log")).not.toContain(githubToken());
});

test("a file that the same call unstages first is not scanned", () => {
  const repo = governed({}, { "a.env": leak(), b: "" });
  repo.git("add", "a.env", "b");
  const leaking = [
    "git reset b && git commit -m x",
    "git reset --soft HEAD && git commit -m x",
    "git restore a.env && git commit -m x",
    "git rm --cached -n a.env && git commit -m x",
    "git reset a.env && git add -A && git commit -m x",
    "git commit -m x && git reset a.env && git commit -m y",
  ];
  const harmless = [
    "git restore --staged a.env && git commit -m x",
    "git reset -q HEAD -- '*.env' && git commit -m x",
    "git rm -rf --cached a.env && git commit -m x",
    "git reset && git add b && git commit -m x",
  ];
  expect(refusedAmong(repo, [...leaking, ...harmless])).toEqual(leaking);
});

test("going on after a conflict commits what is staged", () => {
  const repo = governed({}, { "a.env": leak() });
  repo.git("add", "a.env");
  const committing = ["merge", "rebase", "cherry-pick", "revert", "am"].map((verb) => `git ${verb} --continue`);
  expect(refusedAmong(repo, [...committing, "git merge --abort", "git rebase --skip"])).toEqual(committing);
});

test("a key that history holds already stops no edit, rename or merge", () => {
  const repo = governed({}, { "old.env": leak(1), "moved.env": leak(2) });
  repo.commit();
  repo.git("switch", "-qc", "theirs");
  repo.write("theirs.env", leak(3));
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.git("merge", "--no-ff", "--no-commit", "theirs");
  repo.git("mv", "moved.env", "renamed.env");
  repo.write("old.env", `retries=2\n${leak(1)}`);
  const scripts = [
    "git commit -am x",
    "git merge --continue",
    "mv old.env new.env && git add new.env && git commit -m x",
  ];
  expect([refusedAmong(repo, scripts), places(repo), places(repo, "--staged")]).toEqual([[], [], []]);
  repo.write("old.env", leak(1) + leak(4));
  expect([refusedAmong(repo, scripts), places(repo)]).toEqual([[scripts[0], scripts[2]], ["old.env:4"]]);
});

test("a scan of a branch names the commit that added a key, though a later one took it out", () => {
  const repo = project({ "old.env": leak(1) });
  repo.commit();
  repo.git("switch", "-qc", "work");
  repo.write("old.env", leak(1) + leak(2));
  repo.commit();
  const commit = repo.git("rev-parse", "HEAD").trim();
  repo.write("old.env", leak(1));
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.write("theirs.env", leak(3));
  repo.commit();
  repo.git("switch", "-q", "work");
  repo.git("merge", "-q", "--no-edit", "main");
  expect(scan(repo, "--base", "main")).toMatchObject({
    exit: 3,
    data: { findings: [{ file: "old.env", line: 4, commit }] },
  });
});

test("a large video is scanned in pieces, and a person is asked about one that is too large for that", () => {
  const repo = governed({}, { "video.mp4": randomBytes(33 * 2 ** 20) });
  const answer = () => conversation(repo).shell("git add -A && git commit -m x").json?.hookSpecificOutput;
  expect(answer()).toBeUndefined();
  fs.appendFileSync(repo.at("video.mp4"), leak());
  expect(answer().permissionDecision).toBe("deny");
  fs.truncateSync(repo.at("video.mp4"), 257 * 2 ** 20);
  expect(answer()).toMatchObject({
    permissionDecision: "ask",
    permissionDecisionReason: expect.stringContaining("video.mp4"),
  });
});

test("a key is found once, and on its line, wherever a large text is cut into pieces", () => {
  const line = `${"x ".repeat(31)}x\n`;
  const lines = (4 * 2 ** 20) / line.length;
  const repo = project({ "a.txt": line.repeat(lines - 1) + leak(1) + leak(2) + leak(3) + line.repeat(1000) + leak(4) });
  expect(places(repo)).toEqual([1, 3, 5, 1007].map((more) => `a.txt:${lines + more}`));
});

test("a scan of a branch that has no merge base is an error, and blames it for nothing", () => {
  const repo = project({ "old.env": leak() });
  repo.commit();
  repo.git("checkout", "-q", "--orphan", "work");
  repo.commit();
  repo.git("commit", "-q", "--amend", "-m", "unrelated");
  expect(scan(repo, "--base", "main")).toMatchObject({ exit: 1, stderr: expect.stringContaining("no_merge_base") });
});
