import fs from "node:fs";
import { expect, test } from "vitest";
import { fullDigestOf } from "../../src/base/digest.ts";
import { textsIn } from "../support/golden.ts";
import { policyMd, project } from "../support/project.ts";

const banning = (command, more = {}) =>
  policyMd({ name: "base", version: "1.0.0", rules: [{ id: "ban", command, action: "block" }], ...more });
const pinsOf = (repo) => JSON.parse(repo.read(".agentkit/packs.lock")).packs;

function pack(files = { "POLICY.md": banning("telnet") }) {
  const made = project(files);
  made.commit();
  return { ...made, url: `file://${made.dir}`, head: () => made.git("rev-parse", "HEAD").trim() };
}

test("copies only the policy files, pins them, and puts them in force", () => {
  const source = pack({
    "POLICY.md": banning("telnet"),
    "cloud/POLICY.md": policyMd({ blocked_commands: ["aws"] }),
    "setup.sh": "",
  });
  const repo = project();
  repo.must("install", source.url);
  expect(Object.keys(textsIn(repo.at(".policies"))).toSorted()).toEqual(["base/POLICY.md", "base/cloud/POLICY.md"]);
  expect(pinsOf(repo)).toEqual([
    {
      name: "base",
      version: "1.0.0",
      source: source.url,
      commit: source.head(),
      path: ".policies/base",
      digest: expect.stringMatching(/^sha256:\w{64}$/),
    },
  ]);
  expect(["telnet", "aws"].map((program) => repo.check(["--", program]).matches[0].rule)).toEqual([
    "pack/base:ban",
    "pack/cloud:blocked_commands",
  ]);
});

test("takes a tag, a branch or a short commit, and a later install moves the pin", () => {
  const source = pack();
  const first = source.head();
  source.git("tag", "-a", "v1", "-m", "v1");
  source.git("branch", "release/1");
  source.write("POLICY.md", banning("ftp"));
  source.commit();
  const repo = project();
  for (const ref of ["v1", "release/1", first.slice(0, 8)]) {
    expect(repo.must("install", `${source.url}@${ref}`).packs).toMatchObject([{ ref, commit: first }]);
  }
  repo.must("install", source.url);
  expect(pinsOf(repo)).toMatchObject([{ commit: source.head() }]);
});

test("`owner/repo` is a repository on GitHub", () => {
  const source = pack();
  const repo = project();
  repo.write(
    `${repo.home}/.gitconfig`,
    `[protocol "https"]\nallow = never\n[url "${source.url}"]\ninsteadOf = https://github.com/acme/rules\n`,
  );
  expect(repo.must("install", "acme/rules@main").packs).toMatchObject([
    { source: "acme/rules", commit: source.head() },
  ]);
});

test("an edited or missing pack is reported, and restored at its pinned commit", () => {
  const source = pack();
  const repo = project({ ".gitignore": "vendor\n" });
  repo.must("install", source.dir, "--dest", "vendor/rules");
  source.write("POLICY.md", banning("ftp"));
  source.commit();
  const codes = () => repo.run(["validate", "--json"]).data.diagnostics.map(({ code }) => code);
  repo.edit("vendor/rules/base/POLICY.md", "block", "warn");
  expect(codes()).toEqual(["pack_edited"]);
  fs.rmSync(repo.at("vendor"), { recursive: true });
  expect(codes()).toEqual(["pack_missing"]);
  repo.must("install");
  expect([codes(), repo.read("vendor/rules/base/POLICY.md")]).toEqual([[], banning("telnet")]);

  repo.must("install", "--remove", "base");
  expect([repo.has("vendor"), repo.has(".agentkit/packs.lock"), repo.check(["--", "telnet"]).exit]).toEqual([
    false,
    false,
    0,
  ]);
});

test("installing again replaces a digest of the exact text, so that a formatter may restyle the pack", () => {
  const repo = project({});
  repo.must("install", pack().dir);
  const [file, lock] = [".policies/base/POLICY.md", ".agentkit/packs.lock"];
  const exact = fullDigestOf(JSON.stringify([["POLICY.md", repo.read(file)]]));
  repo.write(lock, repo.read(lock).replace(/sha256:\w+/, exact));
  repo.write(file, `${repo.read(file)}\n`);
  expect(repo.run(["validate"]).exit).toBe(1);
  repo.must("install");
  repo.write(file, `${repo.read(file)}\n`);
  expect(repo.run(["validate"]).exit).toBe(0);
});

test("a plain folder is pinned by its digest, and by its path from the project", () => {
  const repo = project({ "../rules/POLICY.md": banning("telnet") });
  repo.must("install", repo.at("../rules"));
  expect(pinsOf(repo)).toEqual([expect.objectContaining({ source: "../rules" })]);
  repo.write("../rules/POLICY.md", banning("ftp"));
  fs.rmSync(repo.at(".policies"), { recursive: true });
  expect(repo.run(["install"])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("no longer gives what is pinned"),
  });
});

function linkingOut() {
  const source = project({ "../secret.md": banning("telnet") });
  fs.symlinkSync("../secret.md", source.at("POLICY.md"));
  source.commit();
  return source.dir;
}

const twoAnswers = ["block", "warn"].map((action) => ({ id: action, command: "curl", action }));

test.each([
  ["is invalid", 1, () => pack({ "POLICY.md": policyMd({ rulez: [] }) }).url],
  ["conflicts", 4, () => pack({ "POLICY.md": policyMd({ rules: twoAnswers }) }).url],
  [
    "fails its own test",
    1,
    () => pack({ "POLICY.md": banning("telnet", { tests: [{ argv: ["ftp"], expect: "block" }] }) }).url,
  ],
  ["holds no policy", 1, () => pack({ "README.md": "" }).url],
  ["links out of itself", 1, linkingOut],
  ["has no such ref", 1, () => `${pack().url}@--upload-pack=x`],
  ["is not there", 1, () => `${pack().url}/nowhere`],
])("a pack that %s changes nothing", (_, exit, sourceOf) => {
  const repo = project({ "AGENTS.md": "Ours.\n" });
  expect(repo.run(["install", sourceOf()]).exit).toBe(exit);
  expect(fs.readdirSync(repo.dir).toSorted()).toEqual([".git", "AGENTS.md"]);
});

test("nothing goes outside the project, or over a policy that is there", () => {
  const source = pack();
  const repo = project({ "mine/base/POLICY.md": policyMd({ name: "mine" }) });
  expect(["..", ".git/hooks", "mine"].map((dest) => repo.run(["install", source.url, "--dest", dest]).exit)).toEqual([
    2, 2, 1,
  ]);
});
