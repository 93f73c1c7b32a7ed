import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { languageOf } from "../../../src/languages/languages.ts";
import { CODE, COMMENT, lexRegions, STRING } from "../../../src/languages/lexer.ts";
import { onDisk } from "../../support/on-disk.ts";
import { decider, lowerLayers, policyOf } from "../../support/policy.ts";

const cases = fs
  .readFileSync(new URL("regions.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^\w/.test(line));

test.each(cases)("the regions of %s", (line) => {
  const [extension, text] = [line.split(" ")[0], line.replace(/^\w+ /, "").replaceAll("⏎", "\n")];
  const regions = lexRegions(text, languageOf(`a.${extension}`).start);
  const names = { [CODE]: "CODE", [COMMENT]: "NOTE", [STRING]: "TEXT" };
  expect(text.replace(/CODE|NOTE|TEXT/g, (_, at) => names[regions[at]])).toBe(text);
});

const isStopped = (rule, path, added) =>
  decider(policyOf([{ ...rule, action: "block" }]))({ path, added }).outcome === "block";

test.each([
  [{ forbid: "any" }, "a.ts", ["a: any", "// any", "<any>b"], ["company", "any_of", "Any", "anyé"]],
  [{ forbid: ".only(" }, "a.ts", ["it.only(a)"], ["it.only"]],
  [{ forbid: ["—", "a, b"] }, "a.md", ["a — b", "a, b"], ["a - b"]],
  [{ forbid: 'require("a")', where: "code" }, "a.js", ['require("a")'], ["'require(\"a\")'", '// require("a")']],
  [{ forbid: "# noqa", where: "comments" }, "a.py", ["a = 1  # noqa"], ['a = "# noqa"']],
  [{ forbid: "eval", where: "code" }, "a.txt", ["# eval"], []],
  [{ forbid: "eval", where: "code" }, "bin/run", ["#!/bin/sh\neval a"], ["#!/bin/sh\n# eval a"]],
  [
    { forbid_regex: String.raw`^\s*print\(`, where: "code" },
    "a.py",
    ["  print(1)"],
    ['"""\n  print(1)\n"""', "a.print(1)"],
  ],
  [{ forbid_regex: "(?i)todo$|fixme", where: "comments" }, "a.go", ["a() // ToDo", "/* FIXME */"], ["fixme() // a"]],
  [{ forbid: "any" }, "POLICY.md", [], ["any"]],
  [{ forbid: "any", in: "AGENTS.md" }, "AGENTS.md", ["any"], []],
  [{ forbid: "any", except: "*.d.ts" }, "a.d.ts", [], ["any"]],
  [{ forbid: "any", condition: 'input.path contains "b"' }, "a.ts", [], ["any"]],
])("%j in %s", (rule, path, stopped, passed) => {
  expect([...stopped, ...passed].filter((added) => isStopped(rule, path, added))).toEqual(stopped);
});

test.each([
  [
    "ts",
    "lodash",
    ['import a from "lodash"', "export * from 'lodash/fp'", 'import {\n a,\n} from "lodash"', 'await import("lodash")'],
    ['import "lodash.get"', 'Array.from("lodash")', '// import "lodash"', "`import 'lodash'`"],
  ],
  ["ts", "@a/b", ['import "npm:@a/b@^4.1/c"', 'import "@a/b?raw"'], ['import "npm:@a/bc@4"']],
  ["ts", "fs", ['import "node:fs/promises"'], ['import "./fs"']],
  ["ts", "packages/core/", ['import "../core/db"'], ['import "./core/db"']],
  [
    "py",
    "os.path",
    [
      "import a, os.path as p",
      "from os import (\n  a,\n  path,\n)",
      "from os.path import *",
      'import_module("os.path")',
    ],
    ["import os", "from os import sep as path", "from a import path", '"""\nimport os.path\n"""'],
  ],
  [
    "go",
    "io/ioutil",
    ['import "io/ioutil"', 'import (\n "a"\n u "io/ioutil"\n)'],
    ['import (\n // "io/ioutil"\n)', 'f("io/ioutil")'],
  ],
  [
    "rs",
    "std::fs",
    ["use std::{io::{self}, fs::File};", "std::fs::read(a)"],
    ["use std::io; use a::fs;", "use std::{io as fs};"],
  ],
  ["rs", "log", ["::log::info!(a)", 'f("use a"); log::b()'], ["use a::{\n b,\n log::c,\n};", "<A>::log::b()"]],
  ["rs", "lazy-static", ["extern crate lazy_static;"], []],
  ["java", "java.util.*", ["import static java.util.List.of;", "import java.util.*;"], ["import java.utility.A;"]],
  ["kt", "a.b", ["import a.b.C as D"], ["import a.bc"]],
  ["cpp", "boost", ["#include <boost/a.hpp>", '# include "boost/a.h"'], ["#include <my/boost.h>"]],
  ["cs", "System.IO", ["global using F = System.IO.File;"], ["using System; // IO"]],
  ["rb", "net/http", ["require 'net/http'"], ["require 'net/https'"]],
  ["php", "App\\Db", ["use App\\{Log, Db\\Row};", "new \\App\\Db\\Row()"], ["use App\\Dba;"]],
  ["swift", "UIKit", ["@testable import UIKit", "import class UIKit.UIView"], ["let UIKit = 1"]],
  ["sh", "lib/old.sh", ["source lib/old.sh", 'a && . "lib/old.sh"'], ["cp . lib/old.sh"]],
  ["md", "lodash", [], ['import a from "lodash"']],
])("in a .%s file, an import of %s", (extension, forbid_import, stopped, passed) => {
  const isImport = (added) => isStopped({ forbid_import }, `packages/ui/a.${extension}`, added);
  expect([...stopped, ...passed].filter(isImport)).toEqual(stopped);
});

test("a higher priority makes an exception for one line, and each other line is named", () => {
  const decide = decider(
    policyOf([
      { forbid: "any", action: "block" },
      { forbid: "// checked", action: "allow", priority: 1 },
    ]),
  );
  expect(decide({ path: "a.ts", added: "any // checked" }).outcome).toBe("allow");
  const { outcome, matches } = decide({ path: "a.ts", added: "any // checked\nb: any\nc\nd: any" });
  expect([outcome, matches[0].at, matches[1].at]).toEqual([
    "block",
    { file: "a.ts", line: 2 },
    { file: "a.ts", line: 4 },
  ]);
});

test.each([
  [{ forbid_regex: "(?=a)" }, "regular expression"],
  [{ forbid_regex: "\bany\b" }, "single quotes"],
  [{ forbid: "a\nb" }, "more than one line"],
  [{ forbid_import: "a/*/b" }, "one module"],
  [{ forbid: "a", action: "rewrite" }, "rewrite"],
  [{ forbid: "a", text_of: "commit", where: "code" }, "where"],
  [{ text_of: "commit" }, "conventional"],
  [{ text_of: "commit", conventional: false }, "true"],
  [{ text_of: ["commit", "branch"], conventional: true }, "no branch name"],
  [{ text_of: "commit", conventional: "feat|fix" }, "one word"],
  [{ also_change: "a" }, "when_changed"],
])("%j is refused", (rule, words) => {
  expect(JSON.stringify(lowerLayers({ project: { rules: [{ id: "a", ...rule }] } }).diagnostics)).toContain(words);
});

describe("in a script", () => {
  const files = { "a.py": "print(1)\r\nb = 2\r\n", "open.py": '"""\n' };
  const patch = (...lines) => `apply_patch <<'E'\n*** Begin Patch\n${lines.join("\n")}\n*** End Patch\nE`;

  test.each([
    ["block", "echo 'print(2)' >> a.py"],
    ["block", "echo 'print(1)' | tee -a a.py"],
    ["block", "printf 'if a:\\n\\tprint(%s)\\n' 1 > b.py"],
    ["allow", "printf '# %s\\n' a 'print(1)' > b.py"],
    ["block", 'echo "print($A)" > "$NAME/../b.py"; echo "print($A)" > b.py'],
    ["allow", "cat > a.py <<E\nif b:\n    print(1)\nE"],
    ["allow", "echo 'print(2)' >> open.py"],
    ["allow", "echo 'print(2)' > a.txt; echo 'print(2)'; sed s/a/print/ a.txt > b.py"],
    ["block", patch("*** Update File: a.py", "@@", " print(1)", "-b = 2", "+print(2)")],
    ["allow", patch("*** Update File: a.py", "@@", " print(1)", "-b = 2", "+b = 3")],
    ["allow", patch("*** Update File: a.py", "*** Move to: b.py", "@@", "-b = 2", "+b = 3")],
    ["block", patch("*** Update File: a.py", "@@", "-not in the file", "+print(2)")],
    ["block", "git apply <<'E'\n--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-b = 2\n+print(2)\nE"],
    ["allow", "git apply -R <<'E'\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-b = 1\n+print(1)\nE"],
  ])("%s: %s", (outcome, script) => {
    expect(onDisk([{ in: "*.py", forbid: "print(", where: "code" }], files).decide(script).outcome).toBe(outcome);
  });

  test("PowerShell, inline code and an MCP server's file tools are judged too", () => {
    const decide = decider(policyOf([{ forbid: "zebra", action: "block" }]));
    const requestsWith = (text) => [
      { powershell: `Set-Content a.txt '${text}'` },
      { shell: `node -e 'require("fs").writeFileSync("a.txt", "${text}")'` },
      { capability: "mcp.fs.write_file", input: { path: "a.txt", content: text } },
      { capability: "mcp.fs.edit_file", input: { path: "a.txt", edits: [{ oldText: "a", newText: text }] } },
    ];
    expect(requestsWith("zebra").map((request) => decide(request).outcome)).toEqual(Array(4).fill("block"));
    expect(requestsWith("horse").map((request) => decide(request).outcome)).toEqual(Array(4).fill("allow"));
  });

  test("to put back a line that HEAD has adds nothing", () => {
    const { repo, decide } = onDisk([{ forbid: "print(" }], files);
    repo.write("a.py", "");
    expect(["print(1)", "print(2)"].map((line) => decide(`echo '${line}' >> a.py`).outcome)).toEqual([
      "allow",
      "block",
    ]);
  });
});

test("a byte order mark is no part of the first line", () => {
  const { decide } = onDisk([{ forbid_regex: "^import a$" }], {});
  expect(decide("echo '\uFEFFimport a' > b.py").outcome).toBe("block");
});
