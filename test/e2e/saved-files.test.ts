// Files as people save and type them. These go through the built library, which spares a process for each case.
import { beforeEach, describe, expect, test, vi } from "vitest";
import * as library from "../../dist/index.js";
import { project, scratchFolder } from "../support/project.ts";

beforeEach(() => void vi.stubEnv("AGENTKIT_HOME", scratchFolder()));

const POLICY = `---
version: "1.0"
blocked_commands: [terraform destroy]
rules:
  - id: no-force-push
    command: [git push --force]
    action: block
  - id: secrets
    paths: ["café/"]
---

Keep commits small.
`;

const AGENTS = `# Rules

- Don't run \`git reset --hard\`.
- Never edit files in \`src/généré/\`.
`;

const DOCUMENT = `schema_version: 1
rules:
  # Written here by a person.
  - id: by-hand
    command: [rm -rf]
    action: block
`;

const TEAM = `[policy]
blocked_commands = ["npm publish"]
`;

const CLEAN = { "POLICY.md": POLICY, "AGENTS.md": AGENTS, ".agentkit/policy.yaml": DOCUMENT, "akili-code.toml": TEAM };

const changing = (file, from, to) => ({ [file]: CLEAN[file].replace(from, to) });
const changingAll = (change) => Object.fromEntries(Object.entries(CLEAN).map(([file, text]) => [file, change(text)]));

async function meaningOf(files) {
  const { dir } = project({ ...CLEAN, ...files });
  const { ok, candidates_found } = await library.compile(dir);
  const meaning = { ok, rules: library.loadPolicy(dir).rules, candidates: candidates_found.map(({ rule }) => rule) };
  // Patterns keep their text as it was typed, and are matched in NFC.
  return JSON.parse(JSON.stringify(meaning).normalize("NFC").replaceAll("\u00A0", " "));
}

describe("gives the same result as the clean files", () => {
  test("which give rules from each", async () => {
    const { ok, rules, candidates } = await meaningOf({});
    expect(ok).toBe(true);
    expect(rules.map(({ id }) => id)).toEqual(expect.arrayContaining(["by-hand", "secrets", "team:blocked_commands"]));
    expect(candidates).toHaveLength(2);
  });

  test.each(
    Object.entries({
      "a BOM": changingAll((text) => `\uFEFF${text}`),
      CRLF: changingAll((text) => text.replaceAll("\n", "\r\n")),
      CR: changingAll((text) => text.replaceAll("\n", "\r")),
      "no final newline": changingAll((text) => text.trimEnd()),
      "blank lines first": changingAll((text) => `\n \n${text}`),
      "spaces at the ends of lines": changingAll((text) => text.replaceAll("\n", " \n")),
      "accents as macOS stores them": changingAll((text) => text.normalize("NFD")),
      "`Block`": changingAll((text) => text.replace("action: block", "action: Block")),
      "one string for a list of one": changingAll((text) => text.replace(/(?<=[:=] )\[(.*)\]/g, "$1")),
      "curly quotes in prose": changing("AGENTS.md", "'", "’"),
      "a no-break space between words": changing("POLICY.md", "git push", "git\u00A0push"),
      "a folded path": changing("POLICY.md", '["café/"]', ">\n      café/"),
      "another tool's 64-bit number": changing("akili-code.toml", /^/, "[other]\nseed = 9223372036854775807\n"),
    }),
  )("%s", async (_, files) => {
    expect(await meaningOf(files)).toEqual(await meaningOf({}));
  });

  test.each(["1.0", "1.10"])("`version: %s`", async (version) => {
    const repo = project(changing("POLICY.md", '"1.0"', version));
    await library.compile(repo.dir);
    expect(repo.read(".agentkit/policy.yaml")).toContain(`\nversion: "${version}"\n`);
  });
});

async function findingsOf(files) {
  const { diagnostics } = await library.compile(project(files).dir, { check: true });
  return diagnostics.map(({ file, line, message, hint }) => `${file}:${line} ${message}; ${hint}`);
}

describe("names the cause and the line", () => {
  const command = (typed) => changing("POLICY.md", "[git push --force]", typed);
  const paths = (typed) => changing("POLICY.md", '["café/"]', typed);

  test.each([
    ["an unquoted `*.env`", paths("*.env"), /^POLICY.md:9 .*no quotes/],
    ["a tab", changing("POLICY.md", "    action", "\taction"), /^POLICY.md:7 .*tab/],
    ["a tab in policy.yaml", changing(".agentkit/policy.yaml", "    action", "\taction"), /yaml:6 .*tab/],
    ["no-break spaces", changing("POLICY.md", "    action", "\u00A0\u00A0action"), /^POLICY.md:\d .*no-break space/],
    ["one after a dash", paths("\n      -\u00A0dist/"), /^POLICY.md:10 .*no-break space/],
    ["a duplicate key", changing("POLICY.md", "block\n", "block\n    action: warn\n"), /^POLICY.md:8 .*duplicate key/],
    ["a duplicate key in TOML", { "akili-code.toml": `${TEAM}blocked_commands = []` }, /toml:3 .*already defined/],
    ["curly quotes in TOML", changing("akili-code.toml", '"npm publish"', "“npm”"), /toml:2 .*straight quotes/],
    ["a setting outside its table", changing("akili-code.toml", "[policy]", ""), /toml:2 .*`\[policy\]` table/],
    ["a Windows code page", { "AGENTS.md": Buffer.from(AGENTS, "latin1") }, /^AGENTS.md:4 .*not UTF-8/],
    ["curly quotes round a command", command("“git push”"), /^POLICY.md:6 .*curly quote/],
    ["curly quotes round a path", paths("[‘*.env’]"), /^POLICY.md:9 .*curly quote/],
    ["backticks round a command", command('"`git push`"'), /^POLICY.md:6 .*backticks/],
    ["a dash for two hyphens", command("git push —force"), /^POLICY.md:6 .*not a hyphen/],
    ["an invisible character", command("git push\u200B"), /^POLICY.md:6 .*invisible/],
    ["commands on lines of one text", command("|\n      git push\n      rm"), /^POLICY.md:6 .*more than one line/],
    ["a list with no brackets", paths("dist/, build/"), /^POLICY.md:9 .*comma/],
    ["a space between braces", paths('"*.{js, ts}"'), /^POLICY.md:9 .*comma/],
  ])("%s", async (_, files, finding) => {
    expect((await findingsOf(files))[0]).toMatch(finding);
  });

  test.each(Object.keys(CLEAN))("merge conflict markers in %s", async (file) => {
    const conflict = "\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n";
    expect(await findingsOf(changing(file, "\n", conflict))).toEqual([
      expect.stringContaining(`${file}:2 this file has merge`),
    ]);
  });

  test.each(Object.keys(CLEAN))("UTF-16 in %s, with a BOM or without", async (file) => {
    for (const mark of ["\uFEFF", ""]) {
      const findings = await findingsOf({ [file]: Buffer.from(mark + CLEAN[file], "utf16le") });
      expect(findings).toEqual([expect.stringMatching(/:1 .*UTF-16/)]);
    }
  });
});

describe("frontmatter is never silently taken for prose", () => {
  test.each(
    Object.entries({
      "below a title": `# Policy\n${POLICY}`,
      "below a comment": "<!-- ours -->\n---\nunresolved: block\n---\n",
      "with no dashes": "blocked_commands: git push\n",
      "with autocorrected dashes": POLICY.replaceAll("---", "—"),
      "never closed": POLICY.replace("\n---\n", "\n"),
      "closed too early": POLICY.replace("  - id: secrets", "---\n$&"),
      "in a second block": "---\nname: acme\n---\n---\ndisabled_tools: git\n---\n",
      "in a code fence": POLICY.replaceAll("---", "```"),
      "as TOML": '+++\n[[rules]]\nid = "a"\n+++\n',
      "as JSON": '{ "rules": [] }\n',
    }),
  )("%s", async (_, text) => {
    expect((await findingsOf({ "POLICY.md": text }))[0]).toMatch(/^POLICY.md:\d+ .*frontmatter/);
  });

  test("in an AGENTS.md", async () => {
    expect(await findingsOf({ "AGENTS.md": POLICY })).toEqual([expect.stringContaining("would never bind")]);
  });

  test("in a policy.md, whether or not the file system ignores case", async () => {
    const repo = project({ "policy.md": POLICY });
    const { diagnostics } = await library.compile(repo.dir);
    const isRead = repo.has(".agentkit/policy.yaml") && repo.read(".agentkit/policy.yaml").includes("no-force-push");
    expect(diagnostics.some(({ code }) => code === "misplaced_ban")).toBe(!isRead);
  });

  test("while prose, and an example in a fence, are left alone", async () => {
    const body = "Rules: be kind.\n\ntests: run them often.\n\n```yaml\nrules:\n  - id: example\n```\n";
    expect(await findingsOf({ "POLICY.md": `---\nname: acme\n---\n${body}` })).toEqual([]);
  });
});

test("a checkout with CRLF passes `sync --check`, and keeps its line ends through a change", () => {
  const hosts = "---\ntargets: [codex, claude, gemini, guardian, agents-md]\nhooks: [codex, claude, gemini]\n";
  const repo = project({ ...CLEAN, ...changing("POLICY.md", "---\n", hosts) });
  repo.must("adopt", "--all");
  repo.commit();
  repo.git("rm", "-rq", ".");
  repo.git("-c", "core.autocrlf=true", "reset", "--hard");
  expect(repo.run(["sync", "--check"])).toMatchObject({ exit: 0, stdout: "Everything is up to date.\n" });

  repo.edit("POLICY.md", "terraform destroy", "terraform apply");
  const { files } = repo.must("sync");
  expect(files.filter(({ status }) => status === "updated").length).toBeGreaterThan(4);
  for (const { path } of files) expect(repo.read(path), path).not.toMatch(/[^\r]\n/);
});
