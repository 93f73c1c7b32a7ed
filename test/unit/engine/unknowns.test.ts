// The commands are model-labelled, and are only ever text.
import fs from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { resolvePath } from "../../../src/base/paths.ts";
import { onDisk } from "../../support/on-disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

const RULES = [
  { paths: [".env", ".env.*", "*.pem", "~/.ssh/"], except: [".env.example"], access: ["read", "write", "commit"] },
  { paths: ["src/gen/", "data/250.csv"] },
  { command: ["git push --force", "Rscript"] },
];
const diff = (file) => `--- a/${file}\n+++ b/${file}\n@@ -0,0 +1 @@\n+x\n`;
const FILES = {
  "src/gen/a.ts": "",
  "docs/a.md": "",
  "bad.patch": diff("src/gen/a.ts"),
  "crlf.patch": diff("data/250.csv").replaceAll("\n", "\r\n"),
  "rename.patch": "diff --git a/src/gen/a.ts b/a.ts\nrename from src/gen/a.ts\nrename to a.ts\n",
  "binary.patch": 'diff --git "a/src/gen/\\303\\251" "b/src/gen/\\303\\251"\nGIT binary patch\n',
  "inner.patch": diff("gen/a.ts"),
  "good.patch": diff("docs/a.md"),
};

it.each(
  Object.entries({
    "an unknown start": `
      block cat "$APP_DIR/.env"
      block git add -f "$APP_DIR/.env"
      block cd "$dir" && cat .env
      block for d in $(ls); do cat "$d/.env"; done
      block cat "$(dirname "$0")/../.env"
      block cat "$name.pem"
      block cat ".env.$stage"
      block cat "packages/$name/.env"
      block cat "$USER_HOME/.ssh/id"
      block rm "$ROOT/src/gen/a.ts"
      block cd "$ROOT/src" && rm -r gen
      block cat "\${ENV_FILE:-.env}"
      block find "$dir" -name .env -delete
      allow cat "$APP_DIR/a.txt" "$APP_DIR/.env.example" "$file" "$a/$b" "$name.txt"
      allow rm -rf "$tmp" "$tmp"/* "$tmp/a.ts" "docs/$name"
      allow cd "$dir" && rm -rf build
      allow cat "\${FILE:-docs/a.md}"
      allow cd "$(mktemp -d)" && echo A=1 > .env`,
    "a cd that fails": `
      block cd missing; rm -rf src/gen
      block cd missing && ls; rm -rf src/gen
      block cd missing || true; rm -rf src/gen
      block pushd missing; rm -rf src/gen
      allow cd docs; rm -rf src/gen
      allow cd missing && rm -rf src/gen
      allow cd missing || exit 1; rm -rf src/gen
      allow set -e; cd missing; rm -rf src/gen
      allow if cd missing; then rm -rf src/gen; fi
      allow if [[ -d missing ]]; then cd missing; rm -rf src/gen; fi
      allow mkdir -p new/a; cd new; rm -rf src/gen`,
    "ranges and loops": `
      block rm data/{1..500}.csv
      block for n in {1..5000}; do rm "data/$n.csv"; done
      block for d in d*; do for n in {1..500}; do rm "\${d%ocs}ata/$n.csv"; done; done
      block f=a; while next; do cat "$f"; f=.env; done
      ask   rm data/{1..99999999}.txt
      allow rm data/{251..900}.csv
      allow for n in {1..99999999}; do echo "$n"; done`,
    "a patch in a file": `
      block git apply bad.patch
      block git am < bad.patch
      block patch -p1 < bad.patch
      block patch -p1 -i crlf.patch
      block cat good.patch bad.patch | git apply
      block git apply rename.patch
      block git apply binary.patch
      block git apply --directory=src inner.patch
      block patch -d src -p2 < bad.patch
      block cat bad.patch > /dev/null; printf -- '--- a/.env\\n+++ b/.env\\n' > good.patch; git apply good.patch
      ask   git diff > good.patch; git apply good.patch
      ask   git show | git apply -R
      ask   git apply "$patch"
      allow git apply good.patch inner.patch missing.patch
      allow git apply --check bad.patch
      allow git apply --exclude='src/gen/*' bad.patch
      allow patch docs/a.md < bad.patch
      allow git am --abort`,
    "an interactive shell": `
      ask   sh
      ask   bash -il
      ask   sudo -s
      ask   fish
      ask   pwsh -NoLogo
      allow bash --version
      allow bash -lc ls
      allow echo ls | sh
      allow which bash`,
    "a flag that implies another": `
      block git push --mirror
      allow git push --all
      allow git clone --mirror a b`,
  }),
)("%s", (_kind, table) => {
  expect(onDisk(RULES, FILES).wrongOf(table)).toEqual([]);
});

it("an unknown start gives an uncertain match, and none for a rule that has no use for the known part", () => {
  expect(onDisk(RULES, FILES).decide('cat "$a/.env"').explanation).toMatch(/`…\/.env`, since it cannot be ruled out/);
  const broad = [
    { paths: ["**"], except: ["src/"] },
    { capability: "file.write", condition: "input.outside_project == true" },
  ];
  expect(onDisk(broad, FILES).wrongOf('allow touch "$a/b.txt" "$a/src/b.txt"')).toEqual([]);
});

describe("one place under two names", () => {
  it("is protected where the pattern leads through a link", () => {
    const rules = [...RULES, { paths: ["config/keep/"] }];
    const { repo, wrongOf } = onDisk(rules, {
      ...FILES,
      "real/keep/a": "",
      "real/vars": "",
      "../home/dotfiles/ssh/id": "",
    });
    fs.symlinkSync("dotfiles/ssh", `${repo.home}/.ssh`);
    fs.symlinkSync("real", repo.at("config"));
    fs.symlinkSync("real/vars", repo.at(".env"));
    const table = `
      block cat ~/dotfiles/ssh/id
      block tar cf /tmp/a.tar ~/dotfiles
      block rm real/keep/a
      block rm -r real
      block cat real/vars
      allow tar cf /tmp/a.tar --exclude=ssh ~/dotfiles
      allow cat ~/dotfiles/vimrc
      allow rm real/other`;
    expect(wrongOf(table)).toEqual([]);
  });

  it("is left alone when a link to it is deleted", () => {
    const { repo, wrongOf } = onDisk([{ paths: ["keep/"] }], { "keep/a": "" });
    fs.symlinkSync("keep", repo.at("folder"));
    fs.symlinkSync("keep/a", repo.at("file"));
    const table = `
      allow rm folder file
      block rm folder/a
      block rm -r folder/
      block echo > file`;
    expect(wrongOf(table)).toEqual([]);
  });

  it("is evaluated as written where a link cannot be read", () => {
    const { repo, wrongOf } = onDisk(RULES, FILES);
    fs.symlinkSync("a.md", repo.at("docs/link"));
    const spy = vi.spyOn(fs, "readlinkSync").mockImplementation(() => {
      throw new Error("EACCES");
    });
    const wrong = wrongOf("allow cat docs/l*");
    spy.mockRestore();
    expect(wrong).toEqual([]);
  });

  it("is the same to Git Bash as to Windows", () => {
    const ask = decider(policyOf([{ ...RULES[0], action: "block" }]), { home: "/C:/Users/me" });
    const paths = ["/c/Users/me/.ssh/id", "c:/Users/me/.ssh/id", "/cygdrive/c/Users/me/.ssh/id", "/d/Users/me/.ssh/id"];
    expect(paths.map((path) => ask({ shell: `cat ${path}` }).outcome)).toEqual(["block", "block", "block", "allow"]);
    expect([resolvePath("/C:/work", "/d/a"), resolvePath("/work", "/d/a")]).toEqual(["/D:/a", "/d/a"]);
  });

  it.each([true, false])("may differ in case, if the file system ignores it: %s", (ignoresCase) => {
    const infra = { capability: "file.write", condition: 'input.path starts_with "infra/"' };
    const { decide } = onDisk([...RULES, infra], FILES, { ignoresCase: () => ignoresCase });
    const outcomes = ["rscript a", "rm INFRA/a"].map((shell) => decide(shell).outcome);
    expect(new Set(outcomes)).toEqual(new Set([ignoresCase ? "block" : "allow"]));
    expect(["Git push --force", "CAT .env"].map((shell) => decide(shell).outcome)).toEqual(["block", "block"]);
    expect(decide("git PUSH --force; CAT docs/a.md").outcome).toBe("allow");
  });
});

it("the reason for a fetch names its URL", () => {
  const ask = decider(policyOf([{ capability: "net.fetch", action: "require_approval" }]));
  expect(ask({ capability: "net.fetch", input: { url: "https://a.test/b" } }).explanation).toContain(
    "`https://a.test/b`",
  );
});
