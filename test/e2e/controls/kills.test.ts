import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { checkpointHistory, restoreCheckpoint } from "../../../src/controls/checkpoints/checkpoints.lazy.ts";
import { projectAt } from "../../../src/controls/checkpoints/project.ts";
import { allCheckpoints } from "../../../src/controls/checkpoints/store.ts";
import { create, filesIn, firstReleaseCheckpoint } from "../../support/checkpoints.ts";
import { conversation, FIRST_RELEASE_LEDGER, firstReleaseCharge, governed, record } from "../../support/controls.ts";
import { useEnvironment } from "../../support/environment.ts";
import { killAtEveryStep } from "../../support/kill.ts";
import { project, scratchFolder } from "../../support/project.ts";
import { jsonLines, response } from "../../support/transcripts.ts";

// Each test starts the program once for every step at which it can be killed.
vi.setConfig({ testTimeout: 600_000 });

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

test("a transcript's usage is counted once, whichever of the ledger, the read offset and the tally was being written", () => {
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

/** Gives the way to put a project and its home folder back as they are now, so that each kill starts from the same. */
function savedState(repo) {
  const [base, copy] = [path.dirname(repo.dir), scratchFolder()];
  fs.cpSync(base, copy, { recursive: true, verbatimSymlinks: true });
  useEnvironment(repo.env);
  return () => {
    fs.rmSync(base, { recursive: true });
    fs.cpSync(copy, base, { recursive: true, verbatimSymlinks: true });
  };
}

test("a checkpoint that was being taken leaves the earlier one whole, and the next one right", () => {
  const repo = project({ "a.txt": "one\n" });
  const id = create(repo);
  repo.write("a.txt", "two\n");
  const reset = savedState(repo);
  killAtEveryStep(
    (options) => repo.run(["checkpoint", "create"], options),
    () => {
      const { undo } = restoreCheckpoint(repo.dir, id);
      expect(repo.read("a.txt")).toBe("one\n");
      restoreCheckpoint(repo.dir, undo);
      expect(repo.read("a.txt")).toBe("two\n");
      reset();
    },
  );
});

test("a restore that was under way can be undone, and can be finished", () => {
  const repo = project({ "a.txt": "old", "gone/b.txt": "old" });
  fs.chmodSync(repo.at("gone"), 0o750);
  const first = filesIn(repo);
  const id = create(repo);
  fs.rmSync(repo.at("gone"), { recursive: true });
  for (const file of ["a.txt", "new/c.txt", "hidden.txt"]) repo.write(file, "new");
  repo.write(".gitignore", "hidden.txt\n");
  const second = filesIn(repo);
  const reset = savedState(repo);
  let undone = 0;
  killAtEveryStep(
    (options) => repo.run(["checkpoint", "restore", id], options),
    () => {
      const [newest] = allCheckpoints(projectAt(repo.dir));
      if (newest.id !== id) {
        const { undo: partWay } = restoreCheckpoint(repo.dir, newest.id);
        expect(filesIn(repo)).toEqual(second);
        restoreCheckpoint(repo.dir, partWay);
        undone += 1;
      } else expect(filesIn(repo)).toEqual(second);
      restoreCheckpoint(repo.dir, id);
      expect(filesIn(repo)).toEqual(first);
      reset();
    },
  );
  expect(undone).toBeGreaterThan(0);
  expect(filesIn(repo)).toEqual(first);
});

test("the first release's checkpoints survive their move", () => {
  const repo = project({ "a.txt": "0" });
  repo.commit();
  const ids = ["1", "2"].map((text) => (repo.write("a.txt", text), firstReleaseCheckpoint(repo, text)));
  const reset = savedState(repo);
  killAtEveryStep(
    // It moves them, and then fails to find this one.
    (options) => repo.run(["checkpoint", "diff", "none"], options),
    () => {
      expect(checkpointHistory(repo.dir).map(({ id }) => id)).toEqual(ids.toReversed());
      expect(repo.git("for-each-ref", "refs/agentkit")).toBe("");
      restoreCheckpoint(repo.dir, ids[0]);
      expect(repo.read("a.txt")).toBe("1");
      reset();
    },
  );
});

test("the first release's spend is taken over whole, and once", () => {
  const repo = governed({ budget: { per_day_usd: 100 } });
  repo.write(FIRST_RELEASE_LEDGER, jsonLines(...[1, 2, 4].map((usd) => firstReleaseCharge(`m${usd}`, usd))));
  const reset = savedState(repo);
  killAtEveryStep(
    (options) => repo.run(["budget"], options),
    () => {
      expect([repo.must("budget").day.spent_usd, repo.must("usage").requests.length]).toEqual([7, 3]);
      reset();
    },
  );
});

test("the last report stays until the next is whole", () => {
  const repo = governed();
  repo.must("report", "--out", "report.html");
  killAtEveryStep(
    (options) => repo.run(["report", "--out", "report.html"], options),
    () => expect(repo.read("report.html")).toMatch(/<\/html>\n$/),
  );
});
