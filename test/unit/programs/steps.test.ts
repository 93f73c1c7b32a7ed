import { describe, expect, it } from "vitest";
import { patchEffects } from "../../../src/programs/patch.ts";
import { diskWith } from "../../support/disk.ts";
import { effectsOf, pathsOf } from "../../support/effects.ts";

const disk = diskWith(["a/x", "a/sub/y", "b/z"], { branch: () => "topic" });

describe("paths", () => {
  it.each([
    ["cp a/x new", "read a/x, write new"],
    ["cp a/x b", "read a/x, write b/x"],
    ["cp -T a/x b", "read a/x, write b"],
    ["cp -r a/sub b", "read a/sub/**, write b/sub/**"],
    ["cp -r a/sub/. b", "read a/sub/**, write b/**"],
    ["mv a/sub c", "read a/sub/**, write a/sub/**, write c/**"],
    ["ln -s ../x", "write x"],
    ["rsync -a --delete a/sub/ b", "read a/sub/**, write b/**, write b/**"],
    ['for f in */?; do cp "$f" "$f.bak"; done', "read a/x, read b/z, write a/x.bak, write b/z.bak"],
    ['rm -r "a/$x/y" "$x/y" "a$x" "$x" "$x"/*', "write a/…/y/**, write /…/y/**, write a…/**"],
    ["cat - /dev/null <(a) > /dev/stderr", ""],
    ["find a -type f -name y -prune -o -name x -delete", "write a/x"],
  ])("of %s", (script, paths) => {
    expect(pathsOf(script, disk).join(", ")).toBe(paths);
  });
});

describe("capabilities", () => {
  it.each([
    [
      "curl -s HTTPS://me@Example.com.:8443/a",
      "net.fetch",
      [{ url: "HTTPS://me@Example.com.:8443/a", host: "example.com" }],
    ],
    [
      'curl "https://a.test/$x" "$url" http://[::1]:80',
      "net.fetch",
      [{ host: "a.test" }, {}, { url: "http://[::1]:80", host: "[::1]" }],
    ],
    [
      "pnpm add zod@3 @types/node@20 a@npm:b@1 ./c",
      "package.install",
      [{ name: "zod" }, { name: "@types/node" }, { name: "b" }],
    ],
    ["pip install 'httpx[cli]>=1' \"$x\"", "package.install", [{ name: "httpx" }, {}]],
    ["git push", "git.push", [{ branch: "topic" }]],
    ["git push origin HEAD:main +a :refs/heads/b", "git.push", [{ branch: "main" }, { branch: "a" }, { branch: "b" }]],
    ["git -C a stash pop", "git.stash", [{}]],
    ["git lfs pull", "git.lfs", [{}]],
  ])("of %s", (script, name, inputs) => {
    expect(effectsOf("command", script, disk)[0].capabilities).toEqual(
      inputs.map((input) => ({ kind: "capability", name, input })),
    );
  });
});

describe("what git would take", () => {
  it.each([
    ["git commit -m a", [{ cwd: "/project", reach: "staged", pathspecs: [] }]],
    ["git commit -am a", [{ cwd: "/project", reach: "tracked", pathspecs: [] }]],
    ["git -C a commit -m a x", [{ cwd: "/project/a", reach: "tracked", pathspecs: ["x"] }]],
    ["git add -A", [{ cwd: "/project", reach: "untracked", pathspecs: [] }]],
    ["git add -f a/* ':!b'", [{ cwd: "/project", reach: "ignored", pathspecs: ["a/sub", "a/x", ":!b"] }]],
    ['git add; git add -n .; git add "$x"; git commit --dry-run', []],
  ])("is asked for %s", (script, selections) => {
    const asked: unknown[] = [];
    const gitWouldTake = (selection) => (asked.push(selection), ["/project/taken"]);
    expect(pathsOf(script, { ...disk, gitWouldTake }).includes("commit taken")).toBe(selections.length > 0);
    expect(asked).toEqual(selections);
  });
});

describe("patchEffects", () => {
  it("gives each file of a patch, and both ends of a move", () => {
    const patch = [
      "*** Begin Patch",
      "*** Add File: a b.ts",
      "+*** Add File: text",
      "*** Update File: ../c",
      "*** Move to: /d",
      "  *** Delete File: e",
    ];
    const paths = patchEffects(patch.join("\r\n"), "/project/web").map(({ path }) => path);
    expect(paths).toEqual(["/project/web/a b.ts", "/project/c", "/d", "/project/web/e"]);
  });
});
