import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { conversation, governed, record } from "../../support/controls.ts";
import { killAtEveryStep } from "../../support/kill.ts";
import { response } from "../../support/transcripts.ts";

test("the audit log keeps every other entry", () => {
  const repo = governed();
  const agent = conversation(repo);
  const whole = ["ls before"];
  agent.shell(whole[0]);
  killAtEveryStep(
    (options) => agent.shell("ls killed", options),
    (step) => {
      whole.push(`ls after ${step}`);
      agent.shell(whole.at(-1));
      const asked = repo.must("audit").entries.map(({ requests }) => requests[0].shell);
      expect(asked.filter((shell) => shell !== "ls killed")).toEqual(whole);
    },
  );
  expect(repo.must("audit").unreadable_lines).toBeGreaterThan(0);
});

test("a transcript's usage is counted once, whichever of the ledger, the bookmark and the tally was being written", () => {
  const repo = governed({ budget: { per_day_usd: 1000 } });
  const agent = conversation(repo);
  agent.spend("first", 3);
  agent.shell("ls");
  killAtEveryStep(
    (options, step) => {
      for (const part of ["a", "b", "c"]) agent.spend(`${step}${part}`, 3);
      return agent.shell("ls", options);
    },
    (step) => {
      expect(agent.shell("ls").refused).toBe(false);
      expect(repo.must("budget").day.spent_usd).toBe(3 + 9 * step);
      expect(repo.must("usage").total_usd).toBe(3 + 9 * step);
    },
  );
});

test("a recorded response can be sent again", () => {
  const repo = governed();
  record(repo, response("first", 3));
  killAtEveryStep(
    (options, step) => record(repo, response(`r${step}`, 3), "c1", options),
    (step) => {
      expect(repo.must("usage").total_usd).toBe(3 * step);
      record(repo, response(`r${step}`, 3));
      expect(repo.must("usage").total_usd).toBe(3 + 3 * step);
    },
  );
});

test("a checkpoint that was being taken leaves the earlier ones, and the repository, whole", () => {
  const repo = governed({}, { "a.txt": "one\n" });
  const { id } = repo.must("checkpoint", "create");
  repo.write("a.txt", "two\n");
  const status = repo.git("status", "--porcelain");
  killAtEveryStep(
    (options) => repo.run(["checkpoint", "create"], options),
    () => {
      expect(repo.git("show", `${id}:a.txt`)).toBe("one\n");
      expect(repo.must("checkpoint", "list").checkpoints.at(-1).id).toBe(id);
      expect(repo.git("status", "--porcelain")).toBe(status);
    },
  );

  const leftovers = () => fs.readdirSync(repo.at(".git")).filter((name) => name.startsWith("agentkit-"));
  expect(leftovers()).not.toEqual([]);
  for (const name of leftovers()) fs.utimesSync(repo.at(`.git/${name}`), 0, 0);
  repo.must("checkpoint", "create");
  expect(leftovers()).toEqual([]);
});

test("a restore that was under way has saved the present before it touched a file", () => {
  const repo = governed({}, { "a.txt": "old\n", "gone.txt": "old\n" });
  const { id } = repo.must("checkpoint", "create");
  const files = () => ["a.txt", "gone.txt", "new.txt"].map((file) => repo.has(file) && repo.read(file));
  fs.rmSync(repo.at("gone.txt"));
  for (const file of ["a.txt", "new.txt"]) repo.write(file, "new\n");
  const present = files();
  let undone = 0;
  killAtEveryStep(
    (options) => repo.run(["checkpoint", "restore", id], options),
    () => {
      if (isDeepStrictEqual(files(), present)) return;
      repo.must("checkpoint", "restore", repo.must("checkpoint", "list").checkpoints[0].id);
      expect(files()).toEqual(present);
      undone += 1;
    },
  );
  expect(undone).toBeGreaterThan(0);
  expect(files()).toEqual(["old\n", "old\n", false]);
});

test("the last report stays until the next is whole", () => {
  const repo = governed();
  repo.must("report", "--out", "report.html");
  killAtEveryStep(
    (options) => repo.run(["report", "--out", "report.html"], options),
    () => expect(repo.read("report.html")).toMatch(/<\/html>\n$/),
  );
});
