import fs from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { systemAt } from "../../../src/io/system.ts";
import { project } from "../../support/project.ts";

const relativeTo = ({ dir }, paths) => paths.map((each) => path.relative(dir, each)).toSorted();

describe("the real system", () => {
  it("follows links as far as a path exists, even to a target that does not", () => {
    const { dir, at } = project({ "real/a": "" });
    fs.symlinkSync("real", at("folder"));
    fs.symlinkSync("folder/../real/new", at("dangling"));
    fs.symlinkSync("circle", at("circle"));
    const system = systemAt(dir);
    expect(system.resolveLinks(at("folder/b/c"))).toBe(at("real/b/c"));
    expect(system.resolveLinks(at("dangling"))).toBe(at("real/new"));
    expect(system.resolveLinks(at("real/a/below"))).toBe(at("real/a/below"));
    expect(system.resolveLinks(at("circle/a"))).toBe(at("circle/a"));
  });

  it("lists a folder, and nothing else", () => {
    const { dir, at } = project({ "a/b": "" });
    const system = systemAt(dir);
    expect(["a", "a/b", "a/b/c", "none"].map((name) => system.namesIn(at(name)))).toEqual([
      ["b"],
      undefined,
      undefined,
      undefined,
    ]);
  });

  it("walks to ignored files, but not into ignored folders, links or git's own", () => {
    const repo = project({ ".gitignore": "deps/\n.env\n", "deps/a/.env": "", "only/.env": "", "src/a": "" });
    fs.symlinkSync("src", repo.at("link"));
    const system = systemAt(repo.dir);
    const expected = [".git", ".gitignore", "deps", "link", "only", "only/.env", "src", "src/a"];
    expect(relativeTo(repo, system.pathsBelow(repo.dir))).toEqual(expected);
    expect(system.pathsBelow(repo.at("deps/a"))).toEqual([]);
  });

  it("asks git what it would take", () => {
    const repo = project({ ".gitignore": "ignored\n", "web/changed": "", same: "" });
    repo.commit();
    for (const file of ["web/changed", "staged", "web/né w", "ignored"]) repo.write(file, "text");
    repo.git("add", "staged");
    const taken = (reach, pathspecs: string[] = []) =>
      relativeTo(repo, systemAt(repo.dir).gitWouldTake({ cwd: repo.at("web"), reach, pathspecs }));
    expect(taken("staged")).toEqual(["staged"]);
    expect(taken("tracked")).toEqual(["staged", "web/changed"]);
    expect(taken("untracked", ["."])).toEqual(["web/changed", "web/né w"]);
    expect(taken("ignored")).toEqual(["ignored", "staged", "web/changed", "web/né w"]);
  });

  it("knows the branch of a folder, in a linked worktree too, and none for a detached head", () => {
    const repo = project({ "web/a": "" });
    repo.commit();
    repo.git("worktree", "add", "-q", "-b", "fix/a", "../linked");
    repo.git("worktree", "add", "-q", "--detach", "../detached");
    const branches = ["web", "../linked/web", "../detached"].map((folder) =>
      systemAt(repo.dir).branch(repo.at(folder)),
    );
    expect(branches).toEqual(["main", "fix/a", undefined]);
  });
});
