import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { textsIn } from "../support/golden.ts";
import { killAtEveryStep } from "../support/kill.ts";
import { bin, compiled, policyMd, project, scratchFolder } from "../support/project.ts";

const OLD = { targets: ["agents-md", "codex"], rules: [{ id: "old", command: "rm", action: "block" }] };
const NEW = { targets: ["agents-md", "claude"], rules: [{ id: "new", command: "mv", action: "block" }] };
const NOBODY = 65534;

/** A project whose next compile changes, adds and removes files, with its files before that run and after it. */
function outdated() {
  const repo = compiled(OLD, { "AGENTS.md": `# Notes\n\n${"z".repeat(20_000)}\n` });
  repo.write("POLICY.md", policyMd(NEW));
  const before = textsIn(repo.dir);
  repo.must("compile");
  const after = textsIn(repo.dir);
  const reset = () => {
    for (const file of Object.keys(after)) fs.rmSync(repo.at(file), { force: true });
    for (const [file, text] of Object.entries(before)) repo.write(file, text);
  };
  reset();

  const expectWholeFiles = () => {
    const now = textsIn(repo.dir);
    // For a while the manifest claims both the old outputs and the new.
    const { ".agentkit/generated.json": _, ...files } = { ...before, ...after };
    for (const file of Object.keys(files)) expect([before[file], after[file]], file).toContain(now[file]);
    expect(JSON.parse(now[".agentkit/generated.json"]).schema_version).toBe(1);
  };
  const expectRecovery = () => {
    repo.must("compile");
    expect(textsIn(repo.dir)).toEqual(after);
  };
  return { repo, after, reset, expectWholeFiles, expectRecovery };
}

describe("each file stays whole, and the next run repairs the rest", () => {
  test("after a kill at any step", { timeout: 600_000 }, () => {
    const { repo, reset, expectWholeFiles, expectRecovery } = outdated();
    killAtEveryStep(
      (options) => repo.run(["compile"], options),
      () => {
        expectWholeFiles();
        expectRecovery();
        reset();
      },
    );
  });

  test("when the disk fills up in the middle of a write", () => {
    const { repo, expectWholeFiles, expectRecovery } = outdated();
    // A limit on the size of a file cuts a write short just as a full disk does, but for its signal.
    const withoutSignal = ["--import", "data:text/javascript,process.on('SIGXFSZ', () => {})"];
    const limited = ["-c", 'ulimit -f 16 && exec "$@"', "sh", process.execPath, ...withoutSignal, bin, "compile"];
    const { status, stderr } = spawnSync("sh", limited, { cwd: repo.dir, env: repo.env, encoding: "utf8" });
    expect(stderr).toMatch(/cannot write `.*AGENTS\.md`: EFBIG/);
    expect(status).toBe(1);
    expectWholeFiles();
    expect(fs.readdirSync(repo.dir).filter((name) => name.endsWith(".tmp"))).toEqual([]);
    expectRecovery();
  });

  test.each([".agentkit", "."])("when the folder %s is read-only", (folder) => {
    const { repo, expectWholeFiles, expectRecovery } = outdated();
    // Root writes anywhere, so it runs as another user, from a copy that this user can read.
    const base = path.dirname(repo.dir);
    fs.cpSync(path.dirname(bin), path.join(base, "dist"), { recursive: true });
    const isRoot = process.getuid() === 0;
    if (isRoot) spawnSync("chown", ["-R", `${NOBODY}`, base]);
    const asUser = isRoot ? ["--import", `data:text/javascript,process.setuid(${NOBODY})`] : [];

    fs.chmodSync(repo.at(folder), 0o555);
    const args = [...asUser, path.join(base, "dist/bin.cjs"), "compile", "--json"];
    const { stderr } = spawnSync(process.execPath, args, { cwd: repo.dir, env: repo.env, encoding: "utf8" });
    fs.chmodSync(repo.at(folder), 0o755);
    expect(JSON.parse(stderr)).toMatchObject({
      error: expect.stringMatching(/^cannot write `.*`: EACCES/),
      error_code: "io_error",
      exit_code: 1,
    });
    expectWholeFiles();
    expectRecovery();
  });

  test("when several run at once", async () => {
    const { repo, after } = outdated();
    const compile = () => promisify(execFile)(process.execPath, [bin, "compile"], { cwd: repo.dir, env: repo.env });
    await Promise.all([compile(), compile(), compile()]);
    expect(textsIn(repo.dir)).toEqual(after);
  });
});

test("a file that is replaced keeps its mode", () => {
  const repo = project({ "POLICY.md": policyMd(OLD), "AGENTS.md": "# Notes\n" });
  fs.chmodSync(repo.at("AGENTS.md"), 0o666);
  repo.must("sync");
  expect(repo.read("AGENTS.md")).toContain("<policy_system");
  expect(fs.statSync(repo.at("AGENTS.md")).mode & 0o777).toBe(0o666);
});

test("a folder where a file belongs is named, and nothing is written", () => {
  const repo = project({ "POLICY.md": policyMd(OLD), "AGENTS.md/notes": "" });
  expect(repo.run(["sync"])).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining("AGENTS.md`: it is not a file"),
  });
  expect(repo.has(".agentkit/policy.yaml")).toBe(false);
});

describe("a symbolic link", () => {
  function link(repo, file, target) {
    fs.rmSync(repo.at(file), { force: true });
    fs.mkdirSync(path.dirname(repo.at(file)), { recursive: true });
    fs.symlinkSync(target, repo.at(file));
  }

  test.each([
    ["POLICY.md", "POLICY.md"],
    ["akili-code.toml", "POLICY.md"],
    ["AGENTS.md", "not-there-yet"],
    [".policies/shared", "."],
    [".agentkit", "."],
    [".codex", "."],
  ])("at %s that leads out of the project is refused", (file, target) => {
    const outside = scratchFolder();
    fs.writeFileSync(path.join(outside, "POLICY.md"), "private words\n");
    const repo = project({ "POLICY.md": policyMd(OLD) });
    link(repo, file, path.join(outside, target));
    const { exit, data, stdout } = repo.run(["compile", "--json"]);
    expect([exit, data.diagnostics[0].code]).toEqual([1, "outside_project"]);
    expect(stdout).not.toContain("private words");
    expect(textsIn(outside)).toEqual({ "POLICY.md": "private words\n" });
  });

  test("at an instruction file that leads out of the project is skipped, with a warning", () => {
    const outside = scratchFolder();
    fs.writeFileSync(path.join(outside, "notes.md"), "Never run `private-words`.\n");
    const repo = project({ "POLICY.md": policyMd(OLD) });
    link(repo, "web/AGENTS.md", path.join(outside, "notes.md"));
    const { exit, data, stdout } = repo.run(["compile", "--json"]);
    expect([exit, data.diagnostics[0].code]).toEqual([0, "skipped_instructions"]);
    expect(stdout).not.toContain("private-words");
  });

  test("cannot bring a decision its policy from outside", () => {
    const repo = project({ "../policy.yaml": "schema_version: 1\n" });
    link(repo, ".agentkit/policy.yaml", "../../policy.yaml");
    expect(repo.run(["check", "--", "ls"])).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("leads outside"),
    });
  });

  test("inside the project is written through, even to a file that is not there yet", () => {
    const repo = project({ "POLICY.md": policyMd(OLD) });
    link(repo, "AGENTS.md", "docs/agents.md");
    repo.must("sync");
    expect(fs.readlinkSync(repo.at("AGENTS.md"))).toBe("docs/agents.md");
    expect(repo.read("docs/agents.md")).toContain("<policy_system");
  });
});

test("a pipe in the place of policy.yaml is not waited for", () => {
  const repo = project({ ".agentkit/.gitignore": "" });
  spawnSync("mkfifo", [repo.at(".agentkit/policy.yaml")]);
  expect(repo.run(["check", "--", "ls"])).toMatchObject({ exit: 1, stderr: expect.stringContaining("is not a file") });
});

test("no command lets a rule or a file's name drive the terminal", () => {
  // A title, a bell, hidden text by ESC, by the one-byte CSI and by our stand-in for ESC, and reversed text.
  const text = "MARK\u001B]0;title\u0007\u001B[8m\u009B8m\uFDD0[8m\u202E\b\u007F";
  const rules = [
    { id: "ban", command: `'${text}'`, reason: `${text}\r`, action: "block" },
    { id: "file", paths: `${text}/`, action: "block" },
  ];
  const repo = project({
    "POLICY.md": policyMd({ rules, tests: [{ name: text, argv: [text], expect: "block" }] }, text),
    [`${text}/POLICY.md`]: `---\nrules:    [{ id: inner, command: rm }]\n---\n`,
    [`${text}/AGENTS.md`]: `Never run \`curl\`, ${text}.\n\nNever do ${text}.\n`,
  });
  const expectHarmless = (...args) => {
    const { stdout, stderr } = repo.run(args, { env: { NO_COLOR: "", FORCE_COLOR: "1" } });
    const withoutOurStyles = (stdout + stderr).replace(/\p{Cc}\[(?:1|2|22|3\d)m/gu, "");
    expect(withoutOurStyles, args.join(" ")).toContain("MARK");
    expect(withoutOurStyles, args.join(" ")).not.toMatch(/(?!\n)[\p{Cc}\u202E\uFDD0]/u);
  };

  repo.git("commit", "--allow-empty", "-m", "start");
  const commands = ["sync --check", "compile --verbose", "list --verbose", "list --json", "diff", "fmt --check"];
  for (const command of commands) expectHarmless(...command.split(" "));
  expectHarmless("check", "--", text);
  expectHarmless("check", "--path", `${text}/file`);
  expectHarmless("drop", text);
  expectHarmless(text);
  repo.write(`${text}/POLICY.md`, `---\nrules: [{ id: inner, command: rm, action: '${text}' }]\n---\n`);
  for (const format of ["text", "github", "sarif"]) expectHarmless("validate", "--format", format);
});
