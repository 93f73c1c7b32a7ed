// The manual says only what is true. docs/architecture.md tells how its examples are marked.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { SHARED_OPTIONS } from "../src/cli/command.ts";
import { SECTIONS } from "../src/cli/sections.ts";
import { wordsOf } from "./support/golden.ts";
import { PAGES, ROOT } from "./support/manual.ts";
import { decider, lowerLayers, policyOf } from "./support/policy.ts";
import { project } from "./support/project.ts";

const COMMANDS = SECTIONS.flatMap(({ commands }) => commands);

const blocksIn = (...langs) =>
  PAGES.flatMap(({ name, blocks }) => blocks.filter(({ lang }) => langs.includes(lang)).map((each) => [name, each]));

/** A line of `…` stands for any lines. */
function patternOf(lines) {
  const escaped = (line) => line.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`^${lines.map((line) => (line === "…" ? "(?:.*\n)*" : `${escaped(line)}\n`)).join("")}$`);
}

function runIn(repo, [program, ...args]) {
  if (program === "policy") return repo.run(args);
  if (program === "git") return { stdout: repo.git(...args), stderr: "" };
  expect(program).toBe("node");
  fs.mkdirSync(repo.at("node_modules"));
  fs.symlinkSync(ROOT, repo.at("node_modules/policy-compiler"));
  return spawnSync(process.execPath, args, { cwd: repo.dir, env: repo.env, encoding: "utf8" });
}

const pagesWithExamples = PAGES.filter(({ blocks }) => blocks.some(({ lang }) => lang === "console"));

test.each(pagesWithExamples)("the examples in $name give what it shows", ({ blocks }) => {
  const repo = project();
  for (const { lang, file, value } of blocks) {
    if (file) repo.write(file, `${value}\n`);
    for (const step of lang === "console" ? value.split(/^\$ /m).slice(1) : []) {
      const [line, ...shown] = step.trimEnd().split("\n");
      const { stdout, stderr } = runIn(repo, wordsOf(line));
      expect(stderr + stdout, line).toMatch(patternOf(shown));
    }
  }
});

const frontmatters = blocksIn("yaml").filter(([name]) => !/(ci|shadow-decisions)\.md$/.test(name));

test.each(frontmatters)("a piece of frontmatter in %s is valid", (_, { value }) => {
  expect(lowerLayers({ project: parse(value) }).diagnostics).toEqual([]);
});

test("the table of command patterns is true", () => {
  const { text } = PAGES.find(({ name }) => name === "docs/writing-a-policy.md");
  const section = text.split("## Command patterns")[1].split("\n## ")[0];
  const rows = Array.from(section.matchAll(/^\| `(.+?)` +\| `(.+?)` +\| `(.+?)` +\|$/gm));
  expect(rows.length).toBeGreaterThan(0);
  for (const [, pattern, ...scripts] of rows) {
    const ask = decider(policyOf([{ command: pattern.replaceAll("\\|", "|"), action: "warn" }]));
    const outcomes = scripts.map((shell) => ask({ shell }).outcome);
    expect(outcomes, pattern).toEqual(["warn", "allow"]);
  }
});

describe("commands and flags", () => {
  test("those that an example uses exist", () => {
    const lines = blocksIn("sh", "yaml").flatMap(
      ([, { value }]) => value.match(/(?<=^|run: |\| |bin\/)policy .*/gm) ?? [],
    );
    expect(lines.length).toBeGreaterThan(0);
    for (const line of lines) {
      const command = COMMANDS.find(({ name }) => `${line} `.startsWith(`policy ${name} `));
      expect(command, line).toBeDefined();
      const flags = wordsOf(line.split(" #")[0]).flatMap((word) => /^--([\w-]+)/.exec(word)?.[1] ?? []);
      expect(Object.keys({ ...SHARED_OPTIONS, ...command.options }), line).toEqual(expect.arrayContaining(flags));
    }
  });

  test("each one is in the manual", () => {
    const manual = PAGES.map(({ text }) => text).join("\n");
    const flags = [SHARED_OPTIONS, ...COMMANDS.map(({ options = {} }) => options)].flatMap(Object.keys);
    const names = [...COMMANDS.map(({ name }) => `(?:\`|policy )${name}`), ...flags.map((flag) => `--${flag}`)];
    expect(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(manual))).toEqual([]);
  });
});

test.each(PAGES)("each link in $name leads somewhere", ({ name, links }) => {
  const isBroken = (link) => {
    const [file, anchor] = link.split("#");
    const target = file ? path.posix.join(path.posix.dirname(name), file) : name;
    if (anchor === undefined) return !fs.existsSync(path.join(ROOT, target));
    return !PAGES.find((page) => page.name === target)?.anchors.includes(anchor);
  };
  expect(links.filter((link) => !link.startsWith("https://") && isBroken(link))).toEqual([]);
});
