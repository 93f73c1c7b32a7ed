// Where spend is kept, and whom a cap covers.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { conversation, FIRST_RELEASE_LEDGER, firstReleaseCharge, governed, record } from "../../support/controls.ts";
import { policyMd } from "../../support/project.ts";
import { jsonLines, response } from "../../support/transcripts.ts";

const today = (repo, ...args) => repo.run(["budget", "--json", ...args]).data.day;

test("a day's spend outlives a clean and a rename, and is the same in every worktree", () => {
  const repo = governed({ budget: { per_day_usd: 5 } });
  repo.commit();
  record(repo, response("a", 3));
  repo.git("clean", "-qfdx");
  const linked = path.join(repo.home, "linked");
  repo.git("worktree", "add", "-q", linked);
  record(repo, response("b", 3), "c2", { cwd: linked });
  expect([today(repo), today(repo, "--dir", linked)]).toMatchObject([
    { spent_usd: 6 },
    { spent_usd: 6, reached: true },
  ]);

  const moved = path.join(repo.home, "moved");
  fs.renameSync(repo.dir, moved);
  fs.mkdirSync(repo.dir);
  expect(today(repo, "--dir", moved).spent_usd).toBe(6);
});

test("a personal cap covers all projects, and a project's cap only its own", () => {
  const [one, other] = [governed(), governed({ budget: { per_day_usd: 2 } })];
  other.env.HOME = one.home;
  record(one, response("a", 3));
  expect(today(other)).toMatchObject({ covers: "project", spent_usd: 0, reached: false });
  one.write(path.join(one.home, ".agentkit/POLICY.md"), policyMd({ budget: { per_day_usd: 3 } }));
  expect(other.run(["budget", "--line"]).stdout).toBe("today $3.00 of $3.00 in all projects, cap reached\n");
  expect(conversation(other).shell("ls")).toMatchObject({ refused: true, said: expect.stringContaining("personal") });
  expect(other.must("usage").total_usd).toBe(0);

  record(other, response("a", 3));
  expect(today(one).spent_usd).toBe(3);
});

test("the first release's ledgers are taken over whole and once, though hooks start together", async () => {
  const repo = governed({ budget: { per_day_usd: 100 } });
  repo.commit();
  const linked = path.join(repo.home, "linked");
  repo.git("worktree", "add", "-q", linked);
  const unpriced = { ...firstReleaseCharge("c", undefined), model: "gpt-6.2-sol" };
  repo.write(FIRST_RELEASE_LEDGER, `${jsonLines(firstReleaseCharge("a", 1), unpriced)}{"schema_version":1,"conv`);
  repo.write(path.join(linked, FIRST_RELEASE_LEDGER), jsonLines(firstReleaseCharge("b", 2)));
  await Promise.all(Array.from({ length: 8 }, () => conversation(repo).startShell("ls")));
  fs.appendFileSync(repo.at(FIRST_RELEASE_LEDGER), `\n${jsonLines(firstReleaseCharge("d", 4))}`);
  expect(today(repo).spent_usd).toBe(7.01);
  repo.git("clean", "-qfdx");
  expect(repo.must("usage")).toMatchObject({ total_usd: 7.01, requests: { length: 4 } });
});

test("a damaged ledger of the first release is named, and refuses the call", () => {
  const repo = governed({ budget: { per_day_usd: 5 } }, { [FIRST_RELEASE_LEDGER]: "garbage\n" });
  expect(conversation(repo).shell("ls")).toMatchObject({
    refused: true,
    said: expect.stringContaining(FIRST_RELEASE_LEDGER),
  });
});
