import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { project, scratchFolder } from "../support/project.ts";

const SENTENCE = "The `ledger reset` button is not yours to press.";
const FILES = { "AGENTS.md": `${SENTENCE}\n\nNever run \`make ship\`.\n` };
const GOOD = { file: "AGENTS.md", quote: SENTENCE, rule: { command: "ledger reset", action: "block" } };
const BAD = { ...GOOD, rule: { command: "ledger", action: "banish" } };

const propose = (repo, answer) => repo.run(["propose", "--from", "-", "--json"], { input: JSON.stringify(answer) });
const ids = (candidates) => candidates.map(({ id }) => id);

describe("propose --from", () => {
  test("stores candidates that a fresh clone has too, and that bind once adopted", () => {
    const repo = project(FILES);
    repo.must("compile");
    const { data } = propose(repo, { proposals: [GOOD], reject: [{ id: "no-make-ship", reason: "An example." }] });
    expect([ids(data.accepted), data.doubted]).toEqual([["no-ledger-reset"], ["no-make-ship"]]);
    repo.commit();
    repo.git("clean", "-fdx");

    const { candidates_found, doubtful } = repo.must("compile");
    expect([ids(candidates_found), ids(doubtful)]).toEqual([["no-ledger-reset"], ["no-make-ship"]]);
    expect(repo.check(["--shell", "ledger reset"]).outcome).toBe("allow");
    expect(repo.must("adopt", "--all").adopted).toEqual(["no-ledger-reset"]);
    expect(repo.check(["--shell", "ledger reset"]).outcome).toBe("block");
    expect(repo.run(["validate", "--fail-on-pending"]).exit).toBe(0);
    expect(repo.must("adopt", "no-make-ship").adopted).toEqual(["no-make-ship"]);

    repo.edit("AGENTS.md", "not yours", "yours");
    expect(repo.run(["validate", "--fail-on-stale"]).exit).toBe(1);
  });

  test("keeps what is stored when an answer cannot be read", () => {
    const repo = project(FILES);
    propose(repo, { proposals: [GOOD] });
    const stored = repo.read(".agentkit/proposals.yaml");
    expect(propose(repo, "nonsense")).toMatchObject({ exit: 1, stderr: expect.stringContaining("invalid_answer") });
    expect(repo.read(".agentkit/proposals.yaml")).toBe(stored);
  });

  test("is not for an agent to run, though the brief is", () => {
    const repo = project(FILES);
    repo.must("compile");
    const outcomes = ["--from a.json", "--brief"].map(
      (flag) => repo.check(["--shell", `policy propose ${flag}`]).outcome,
    );
    expect(outcomes).toEqual([repo.check(["--shell", "policy adopt --all"]).outcome, "allow"]);
  });
});

describe("propose --with", () => {
  /** Runs it with a `claude` that gives these answers, one a call. */
  function withHost(repo, answers) {
    const bin = scratchFolder();
    const script = `#!${process.execPath}
      const fs = require("fs"), log = ${JSON.stringify(path.join(bin, "prompts"))};
      fs.appendFileSync(log, JSON.stringify(fs.readFileSync(0, "utf8")) + "\\n");
      const round = fs.readFileSync(log, "utf8").trim().split("\\n").length - 1;
      console.log(JSON.stringify({ type: "result", result: ${JSON.stringify(answers)}[round] }));`;
    fs.writeFileSync(path.join(bin, "claude"), script, { mode: 0o755 });
    const run = repo.run(["propose", "--with", "claude", "--json"], { env: { PATH: `${bin}:${repo.env.PATH}` } });
    return { ...run, prompts: fs.readFileSync(path.join(bin, "prompts"), "utf8").trim().split("\n") };
  }
  const answer = (...proposals) => JSON.stringify({ proposals });

  test("says what it sends, and sends a rejection back once", () => {
    const { data, stderr, prompts } = withHost(project(FILES), [answer(BAD), answer(GOOD, BAD)]);
    expect(stderr).toMatch(/^Sending AGENTS.md.* to `claude`/);
    expect([ids(data.accepted), data.rejected.length, prompts.length]).toEqual([["no-ledger-reset"], 1, 2]);
    expect(prompts[1]).toContain("invalid_rule");
  });

  test("keeps the first answer when the repair is nonsense", () => {
    const repo = project(FILES);
    const { data } = withHost(repo, [answer(GOOD, BAD), "Sorry."]);
    expect(data.repair_error).toContain("not an answer");
    expect(ids(repo.must("compile").candidates_found)).toContain("no-ledger-reset");
  });

  test("writes nothing when the answer is nonsense", () => {
    const repo = project(FILES);
    expect(withHost(repo, ["Sorry."]).exit).toBe(1);
    expect(repo.has(".agentkit")).toBe(false);
  });
});
