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
  expect(places(repo, "--base", "main")).toEqual(["committed.env:2", "edited.env:2", "new/a b.env:2"]);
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
  fs.truncateSync(repo.at("big.bin"), 33 * 2 ** 20);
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

test.each(["a key", "a file that is too large"])("the advice to waive %s names `policy sync`", (what) => {
  const repo = governed({}, { "a.env": leak() });
  if (what !== "a key") fs.truncateSync(repo.at("a.env"), 33 * 2 ** 20);
  expect(repo.run(["scan"]).stdout).toContain("`policy sync`");
  expect(conversation(repo).shell("git add -A && git commit -m all").said).toContain("`policy sync`");
});
