import { describe, expect, it } from "vitest";
import { LIMITS } from "../../../src/base/limits.ts";
import { UNKNOWN } from "../../../src/ir/invocation.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { effectsOfScript } from "../../../src/shell/effects.ts";
import { diskWith } from "../../support/disk.ts";
import { causesOf, commandsOf, effectsOf, pathsOf } from "../../support/effects.ts";

describe("a command's effect", () => {
  it("names the wrappers that run it, outermost first", () => {
    const { wrappers } = effectsOf("command", "sudo env A=1 sh -c 'uv run pytest'").at(-1)!;
    expect(wrappers.map(({ program }) => program)).toEqual(["sudo", "env", "sh", "uv"]);
  });

  it("is in the folder where it works", () => {
    const folders = effectsOf("command", 'a; cd web; git -C ../api status; cd "$x"; b').map(({ cwd }) => cwd);
    expect(folders).toEqual(["/project", "/project", "/project/api", "/project/web", "/project/web"]);
  });

  it("is on the branch that the script has switched its repository to", () => {
    const disk = diskWith([".git/HEAD", "vendor/.git/HEAD"]);
    const branchOf = (script) => effectsOf("command", `${script}; git commit`, disk).at(-1)!.branch;
    expect(branchOf("git switch -c fix")).toBe("fix");
    expect(branchOf("git checkout a; git checkout b; git checkout -")).toBe("a");
    expect(branchOf('git checkout "$b"')).toBe(UNKNOWN);
    expect(branchOf("git checkout -")).toBe(UNKNOWN);
    expect(branchOf("git -C vendor checkout main")).toBeUndefined();
  });

  it.each([
    ["a && b", "a b"],
    ["a; b", "b"],
    ["a | b", "b"],
    ["a || b", ""],
    ["a || b && c", "c"],
    ["a &", ""],
    ["! a", ""],
    ["(a && b) > log", "a b"],
    ["a $(b)", "a"],
    ["if a; then b; fi", ""],
    ["for x in 1; do a; done", ""],
    ["set -e; a; b || c; d", "a d"],
    ["set -e; a; set +e; b; c", "a c"],
    ["set -e; { a; b; } && c", "b c"],
    ["set -o pipefail; a | b", "a b"],
    ["bash -ec 'a; b'; c", "c"],
    ["bash -eo pipefail -c 'a | b; c'", "a b c"],
    ["timeout 5 a", "a"],
    ["xargs a", ""],
    ["f() { a; }", ""],
    ["f() { a; }; f", "a"],
    ["a && exit 0; b", ""],
    ["a || exit 1; b", "a b"],
    ["a || exit; b", "a b"],
    ["exec a; b", ""],
    ["a; b; exit $?", "b"],
    ["a > log; rc=$?; b log; exit $rc", "a"],
    ['a && b; rc="$?"; if [ $rc != 0 ]; then c; fi; exit "${rc}"', "a b"],
    ["a; rc=$?; b; rc=$?; exit $rc", "b"],
    ["a; rc=$?; b || rc=0; exit $rc", ""],
    ["a; rc=$?; b && exit 0; exit $rc", ""],
    ["a; rc=$?; read rc; exit $rc", ""],
    ["a; rc=$?; exit $other", ""],
    ["a; rc=$?; trap 'exit 0' EXIT; exit $rc", ""],
    ["set -e; a | b; rc=${PIPESTATUS[0]}; c; exit $rc", "b c"],
    ["a & rc=$?; exit $rc", ""],
    ["a | b; rc=$?; exit $rc", "b"],
    ["a | b | c; exit ${PIPESTATUS[0]}", "a"],
    ["a | b; rc=${PIPESTATUS[0]}; c; exit $rc", "a"],
    ["a | b; c; exit ${PIPESTATUS[0]}", ""],
    ["(a | b; exit ${PIPESTATUS[0]}); c", ""],
    ["a && b || exit 1; c", "a b c"],
    ["a || b || exit 1", ""],
    ["a || exit 0", ""],
    ["a; exit 0", ""],
    ["(a || exit 1); b", "b"],
    ["trap 'exit 0' EXIT; a", ""],
  ])("in `%s`, is proved by the script's success for: %s", (script, proved) => {
    const programs = effectsOf("command", script).flatMap(({ decidesExit, invocation: { program } }) =>
      decidesExit && program.length === 1 ? program : [],
    );
    expect(programs.join(" ")).toBe(proved);
  });
});

describe("branches of a script", () => {
  it("are each followed with their own variables and folder", () => {
    expect(pathsOf("if t; then cd a; f=x; else f=y; fi; rm $f")).toEqual(["write a/x", "write y"]);
  });

  it("keep their folders when there are too many to keep apart", () => {
    const choices = Array.from({ length: 20 }, (_, n) => `if t; then v${n}=1; fi;`).join(" ");
    expect(pathsOf(`f=x; if t; then cd a; fi; ${choices} rm $f`)).toEqual(["write a/x", "write x"]);
  });

  it("include a function that nothing calls", () => {
    expect(commandsOf('f() { a "$1"; }')).toEqual([["a", "?"]]);
  });
});

describe("a script that cannot be read", () => {
  it.each([
    ["a syntax error in a substitution", 'git status; a "${b:-$(c `if`)}"', /syntax error/],
    ["a syntax error in a here-document", "git status; cat <<E\n$(if)\nE", /syntax error/],
    ["a bracket after a program", "git status; a (b", /syntax error/],
    ["an open quote in a delimiter", "git status; cat <<'E\na\nE", /syntax error/],
    ["here-documents without end", `cat ${"<<E ".repeat(200_000)}`, /here-documents/],
    ["substitutions without end", "echo $(".repeat(40_000), /never close/],
    ["a NUL", "git status; a\0", /NUL/],
    ["more than 1 MB", "a".repeat(LIMITS.scriptBytes + 1), /1 MB/],
    ["more than 1 MB once it is encoded", "注".repeat(LIMITS.scriptBytes / 2), /1 MB/],
    ["nested substitutions", `${"a $(".repeat(101)}b${")".repeat(101)}`, /100 deep/],
    ["nested groups", `${"{ ".repeat(5000)}a${"; }".repeat(5000)}`, /100 deep/],
    ["nested defaults", `a ${"${a:-".repeat(5000)}${"}".repeat(5000)}`, /100 deep/],
  ])("has no effect but that it is unresolved: %s", (_title, script, cause) => {
    expect(effectsOfScript(script, "/project", EMPTY_SYSTEM)).toEqual([
      { kind: "unresolved", cause: expect.stringMatching(cause) },
    ]);
  });

  it("is not one that just reaches the limits", () => {
    expect(causesOf(`${"a $(".repeat(100)}b${")".repeat(100)}`)).toEqual([]);
    expect(commandsOf(`${`echo ${"word ".repeat(20)}\n`.repeat(9800)}last`).at(-1)).toEqual(["last"]);
  });

  it("is not one with a thousand variables", () => {
    const many = Array.from({ length: 1000 }, (_, n) => `v${n}=${n}`).join("\n");
    expect(commandsOf(`${many}\na $v0 $v999 ~`)).toEqual([["a", "0", "999", "/home/user"]]);
  });

  it("is not one that goes over a large folder several times", () => {
    const files = Array.from({ length: 10_000 }, (_, n) => `/project/file${n}.ts`);
    const large = diskWith([], { pathsBelow: () => files });
    expect(causesOf("find . -type f | xargs sed -i s/a/b/;".repeat(5), large)).toEqual([]);
  });

  const doubling = (step) => Array.from({ length: 60 }, (_, n) => step(n)).join("; ");
  it.each([
    ["braces", `a ${"{b,c}".repeat(30)}`],
    ["a variable", `v=ab; ${doubling(() => "v=$v$v")}`],
    ["an array", `v=(a); ${doubling(() => 'v+=("${v[@]}")')}`],
    ["functions", `${doubling((n) => `f${n}() { f${n + 1}; f${n + 1}; }`)}; f0`],
    ["loops", `${"for i in 1 2 3 4; do ".repeat(40)}a${"; done".repeat(40)}`],
    ["wrappers", `${"sudo ".repeat(200)}a`],
    ["eval", `v='eval "$v"'; eval "$v"`],
  ])("is one that grows without bound through %s, and what came before is kept", (_title, script) => {
    const effects = effectsOfScript(`first; ${script}`, "/project", EMPTY_SYSTEM);
    expect(effects[0]).toMatchObject({ invocation: { program: "first" } });
    expect(effects.at(-1)).toEqual({ kind: "unresolved", cause: expect.stringMatching(/be followed|100 deep/) });
  });

  it("is one whose glob goes round in circles", () => {
    const names = Array.from({ length: 100 }, (_, n) => `folder${n}`);
    const circles = diskWith([], { namesIn: () => names });
    expect(causesOf(`cat ${"*/".repeat(30)}x`, circles)).toEqual([expect.stringMatching(/be followed/)]);
  });
});

it.each([
  ["echo a > f", "a", false],
  ["echo a $x >> f", "a \0", true],
  ["cat > f <<'E'\na\nb\nE", "a\nb\n", false],
  ["{ echo a; date; echo b; } &> f", "a\n\0\nb", false],
  ["printf '%s\\n' a b | sudo tee -a f", "a\nb", true],
])("%j writes %j", (script, text, appends) => {
  expect(effectsOf("path", script).map(({ content }) => content?.())).toEqual([{ text, appends }]);
});
