// A case is golden/<case>/input, and the commands in commands.txt. `npm run golden` writes what they give:
// output.txt as a user sees it, and under expected/ each file that they make or change.
import fs from "node:fs";
import path from "node:path";
import * as prettier from "prettier";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../src/diagnostics/catalogue.ts";
import { publicDeclarations } from "./support/declarations.ts";
import { CASES, GOLDEN, textsIn, wordsOf } from "./support/golden.ts";
import { project } from "./support/project.ts";

const regenerates = import.meta.env.MODE === "regenerate";

/** Among the expected files it would hide the others from git. */
const OUR_GITIGNORE = ".agentkit/.gitignore";

function expectFile(file, text) {
  if (regenerates) fs.writeFileSync(file, text);
  expect(text).toBe(fs.readFileSync(file, "utf8"));
}

function expectFolder(folder, texts) {
  if (regenerates) {
    fs.rmSync(folder, { recursive: true, force: true });
    for (const [file, text] of Object.entries(texts)) {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
      fs.writeFileSync(path.join(folder, file), text);
    }
  }
  expect(texts).toEqual(textsIn(folder));
}

function commandsOf(name) {
  const file = path.join(GOLDEN, name, "commands.txt");
  const lines = fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split("\n") : ["validate", "compile"];
  return lines.map((line) => (/^(policy|git) /.test(line) ? line : `policy ${line}`));
}

describe.each(CASES)("golden/%s", (name) => {
  test("gives the expected output and files", () => {
    const repo = project();
    fs.cpSync(path.join(GOLDEN, name, "input"), repo.dir, { recursive: true, verbatimSymlinks: true });
    const before = textsIn(repo.dir);
    const transcript = commandsOf(name).map((line) => {
      const [program, ...args] = wordsOf(line);
      if (program === "git") return `$ ${line}\n${repo.git(...args)}`;
      const { exit, stdout, stderr } = repo.run(args);
      return `$ ${line}\n${stderr}${stdout}[exit ${exit}]\n`.replaceAll(repo.dir, "/project");
    });
    const made = Object.entries(textsIn(repo.dir)).filter(
      ([file, text]) => before[file] !== text && file !== OUR_GITIGNORE,
    );

    expectFile(path.join(GOLDEN, name, "output.txt"), transcript.join("\n"));
    expectFolder(path.join(GOLDEN, name, "expected"), Object.fromEntries(made));
  });
});

test("every generated file is as Prettier leaves it, unless the user's own part was not", async () => {
  const restyled = async (filepath) => {
    const text = fs.readFileSync(filepath, "utf8");
    return [text, await prettier.format(text, { filepath })];
  };
  let checked = 0;
  for (const name of CASES) {
    for (const file of Object.keys(textsIn(path.join(GOLDEN, name, "expected"))).filter((each) =>
      /\.(md|yaml|json)$/.test(each),
    )) {
      const input = path.join(GOLDEN, name, "input", file);
      if (fs.existsSync(input) && new Set(await restyled(input)).size > 1) continue;
      const [text, formatted] = await restyled(path.join(GOLDEN, name, "expected", file));
      expect(text, `${name}: ${file}`).toBe(formatted);
      checked += 1;
    }
  }
  expect(checked).toBeGreaterThan(0);
});

test("the library's public types are as promised", () => {
  expectFile(path.join(GOLDEN, "library-types.txt"), publicDeclarations());
});

test("docs/diagnostics.md explains every code, and links a golden case that shows it", async () => {
  const outputs = CASES.map((name) => [name, fs.readFileSync(path.join(GOLDEN, name, "output.txt"), "utf8")]);
  const entry = ({ code, severity, explanation }) => {
    const [name] =
      outputs
        .filter(([, output]) => output.includes(`${severity}[${code}]`))
        .toSorted((a, b) => a[1].length - b[1].length)[0] ?? [];
    expect(name, `a golden case for ${code}`).toBeDefined();
    const label = `${severity[0].toUpperCase()}${severity.slice(1)}`;
    return `### \`${code}\`\n\n${label}. ${explanation} [Example](../golden/${name}/output.txt).`;
  };
  const sections = Object.entries(CATALOGUE).map(([heading, entries]) =>
    [`## ${heading}`, ...entries.toSorted((a, b) => a.code.localeCompare(b.code, "en")).map(entry)].join("\n\n"),
  );
  const opening = `# Diagnostics

Each finding about a file has a stable code. An error stops the run, and nothing is written. A warning fails only \`validate --strict\`. A note fails nothing, and is shown by \`validate\` and by \`--verbose\`.

\`npm run golden\` writes this page from \`src/diagnostics/catalogue/\`.`;
  const page = await prettier.format([opening, ...sections].join("\n\n"), { parser: "markdown" });
  expectFile(path.join(GOLDEN, "../docs/diagnostics.md"), page);
});
