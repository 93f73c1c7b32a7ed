import { describe, expect, test } from "vitest";
import { decisionOn, rulesIn } from "../../support/instructions.ts";

const pathsIn = (text, options?) => rulesIn(text, options).flatMap(({ paths }) => paths);

describe("a ban finds its paths", () => {
  test.each([
    ["Do not hand-edit `HISTORY.md`; run `just notes`.", ["HISTORY.md"]],
    ["Never change tools.json or Makefile.", ["tools.json", "Makefile"]],
    ["Never touch `a.lock` or anything under `gen/`.", ["a.lock", "gen/"]],
    ["Don't modify files in the `out` directory.", ["out/"]],
    ["Don't edit `*.pb.go` files in `api/`.", ["api/**/*.pb.go"]],
    ["Never edit `.resx` files or `*/gen/*.kt`.", ["*.resx", "**/gen/*.kt"]],
    ["Never edit `pkg/<name>/zz.go`.", ["pkg/*/zz.go"]],
    ["Do not edit pkg/__init__.py.", ["pkg/__init__.py"]],
    ["Never edit the lockfile (`uv.lock`).", ["uv.lock"]],
    ["Never edit generated files: `a.ts`, `b.ts`.", ["a.ts", "b.ts"]],
    ["No manual edits to `NEWS.md`.", ["NEWS.md"]],
    ["Edit the files in `tpl/`, not the files in `out/`.", ["out/"]],
    ["`third_party/` is read-only.", ["third_party/"]],
    ["Files in `gen/` are generated and must not be edited.", ["gen/"]],
    ["Never edit files under manual/pages.", ["manual/pages"]],
    ["Never edit `.json.snap` files or `.env.yaml`.", ["*.json.snap", ".env.yaml"]],
    ["Stay out of `extern/`.", ["extern/"]],
    ["Treat `raw/` as immutable.", ["raw/"]],
    ["Keep `a.db` and `logs/` out of git.", ["a.db", "logs/"]],
    ["Leave `extern/` alone.", ["extern/"]],
    ["Keep the files in `a/` and `b/` untouched.", ["a/", "b/"]],
    ["Treat `extern/` as read-only.", ["extern/"]],
    ["`.snap` files are generated, never hand-edited.", ["*.snap"]],
    ["Never edit `.Rd` files in `man/`.", ["man/**/*.Rd"]],
    ["Never edit `_pb2.py` files.", ["*_pb2.py"]],
    ["Update `a.lock` with `make lock`, never by hand.", ["a.lock"]],
    ["Do not add entries to `NEWS.md`.", ["NEWS.md"]],
    ["Never write to `/etc/hosts`.", ["//etc/hosts"]],
  ])("%j", (text, paths) => expect(pathsIn(text)).toEqual(paths));
});

describe("a ban can refer to an earlier path", () => {
  test.each([
    ["`just docs` rebuilds `docs/api.md` via `gen.py`. Don't edit that file by hand.", ["docs/api.md"]],
    ["- `man/`: generated pages. Don't edit directly.", ["man/"]],
    ["- `out/` - build output (do not edit)", ["out/"]],
    ["Run `make gen` to regenerate `a.json` instead of editing it.", ["a.json"]],
    ["## Outputs\n\n- `gen/`\n- `a.pb.go`\n\nNever edit these by hand.", ["gen/", "a.pb.go"]],
    ["Generated code lives in `pkg/gen/`. Never edit it.", ["pkg/gen/"]],
    ["| Path | Notes |\n| - | - | \n| `gen/` | Generated. Do not edit. |\n| `src/` | Source |", ["gen/"]],
    ["```\napp/\n├── src/\n│   └── gen/  # do not edit\n└── lib/\n```", ["**/src/gen/"]],
  ])("%j", (text, paths) => expect(pathsIn(text)).toEqual(paths));
});

describe("a ban can lead in to a list", () => {
  test.each([
    ["### Do not edit generated files\n\n- `stubs/` - rebuilt from `idl/`\n- Edit `idl/` instead", ["stubs/"]],
    ["## Generated files (do not edit)\n\n- `a.ts` is generated from `a.yaml`", ["a.ts"]],
    ["Never edit these; change their sources instead:\n\n- `a.ini`", ["a.ini"]],
    ["Files you must not edit:\n\n```\na.lock\ngen/\n```", ["a.lock", "gen/"]],
    ["Never edit generated code:\n\n- Source: `a.proto`\n- Output: `a.go`", ["a.go"]],
    ["Do not edit these:\n\n- `out/`\n- `docs/out/`", ["/out/", "docs/out/"]],
  ])("%j", (text, paths) => expect(pathsIn(text)).toEqual(paths));
});

describe("where a path starts", () => {
  test("an entry in a folder's listing is relative to it", () => {
    expect(pathsIn("## Client (`lib/client/`)\n\n- `gen/` - do not edit")).toEqual(["lib/client/gen/"]);
  });

  test("any other path is relative only if the repository has it there", () => {
    const text = "## Client (`lib/client/`)\n\nNever edit `gen/api.ts`.";
    expect(pathsIn(text)).toEqual(["gen/api.ts"]);
    expect(pathsIn(text, { paths: ["lib/client/gen/api.ts"] })).toEqual(["lib/client/gen/api.ts"]);
  });

  test("a nested file may write from the root", () => {
    expect(pathsIn("Never edit `web/dist/`.", { folder: "web" })).toEqual(["/dist/"]);
  });

  test("a plain word is a path if the repository has it", () => {
    expect(pathsIn("Never edit `vendor`.")).toEqual([]);
    expect(pathsIn("Never edit `vendor`.", { paths: ["vendor"] })).toEqual(["vendor"]);
  });
});

describe("editing, reading and committing are told apart", () => {
  test.each([
    ["Never edit `a.key`.", ["block", "allow", "allow"]],
    ["Never read `a.key`.", ["allow", "block", "allow"]],
    ["Never commit `a.key`.", ["allow", "allow", "block"]],
    ["Never read, edit or commit `*.key` files.", ["block", "block", "block"]],
    ["Never edit `*.key` files except `a.key`.", ["allow", "allow", "allow"]],
    ["Ask before changing `a.key`.", ["require_approval", "allow", "allow"]],
  ])("%j", (text, outcomes) => {
    const requests = [{ path: "a.key" }, { read: "a.key" }, { changed: ["a.key"] }];
    expect(requests.map((request) => decisionOn(text, request).outcome)).toEqual(outcomes);
  });
});
