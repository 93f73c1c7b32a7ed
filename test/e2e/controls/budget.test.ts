import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { conversation, governed, HOSTS, record } from "../../support/controls.ts";
import { policyMd } from "../../support/project.ts";
import { claudeLine, jsonLines, response } from "../../support/transcripts.ts";

const LEDGER = "../home/.agentkit/data/usage.jsonl";

test.each(HOSTS)("%s: a reached cap stops calls and prompts, in that conversation only", (host) => {
  const repo = governed({ budget: { per_conversation_usd: 3 } });
  const agent = conversation(repo, host);
  record(repo, response("a", 1.5));
  expect(agent.shell("ls").refused).toBe(false);
  record(repo, response("b", 1.5));
  expect(agent.shell("ls")).toMatchObject({ refused: true, said: expect.stringContaining("$3.00 of $3.00") });
  expect(agent.shell("ls", { env: { AGENTKIT_POLICY_BYPASS: "1" } }).refused).toBe(true);
  expect(agent.prompt("go on").refused).toBe(true);
  expect(conversation(repo, host, "c2").shell("ls").refused).toBe(false);
  expect(repo.must("audit", "--rule", "budget:per_conversation_usd").entries).toHaveLength(3);
  expect(repo.must("audit", "--replay").entries).toEqual([]);
});

test("past a cap the agent is not sent back for a check that it could not run", () => {
  const rules = [{ id: "tested", when_changed: ["**"], checks: ["make test"], action: "block" }];
  const repo = governed({ budget: { per_conversation_usd: 3 }, rules });
  record(repo, response("a", 3));
  expect(conversation(repo, "codex").stop().refused).toBe(false);
  expect(conversation(repo, "codex", "c2").stop().refused).toBe(true);
});

test("a subagent's spend counts towards its conversation", () => {
  const repo = governed({ budget: { per_conversation_usd: 5 } });
  const agent = conversation(repo);
  agent.spend("a", 3);
  expect(agent.shell("ls").refused).toBe(false);
  repo.write(path.join(repo.home, "c1/subagents/agent-1.jsonl"), jsonLines(claudeLine(response("b", 3))));
  expect(agent.shell("ls").refused).toBe(true);
});

test("a resumed conversation does not pay again for the messages that it copies", () => {
  const repo = governed({ budget: { per_day_usd: 5 } });
  for (const id of ["c1", "c2"]) {
    const agent = conversation(repo, "claude", id);
    agent.spend("a", 3);
    expect(agent.shell("ls").refused).toBe(false);
  }
});

test("a transcript that was replaced is read again from its start", () => {
  const repo = governed({ budget: { per_day_usd: 100 } });
  const agent = conversation(repo);
  agent.spend("a", 3);
  agent.shell("ls");
  fs.rmSync(agent.transcript);
  for (const id of ["b", "a"]) agent.spend(id, id === "a" ? 3 : 6);
  agent.shell("ls");
  expect(repo.must("usage").total_usd).toBe(9);
});

test("with no cap, usage is counted when the run ends", () => {
  const repo = governed();
  const agent = conversation(repo);
  agent.spend("a", 3);
  agent.stop();
  expect(repo.must("usage").total_usd).toBe(3);
});

test("a day is the user's local day", () => {
  const repo = governed({ budget: { per_day_usd: 100 } });
  const agent = conversation(repo);
  // In this zone it is now about noon, whenever the test runs.
  const hoursBehind = new Date().getUTCHours() - 12;
  const env = { TZ: `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}` };
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
  agent.spend("yesterday", 6, hoursAgo(13.1));
  agent.spend("today", 3, hoursAgo(11.9));
  agent.shell("ls", { env });
  const { data } = repo.run(["budget", "--json", "--conversation", "c1"], { env });
  expect(data).toMatchObject({ day: { spent_usd: 3 }, conversation: { spent_usd: 9 } });
});

test("the lowest cap of any layer wins, and `budget` exits 3 on reaching it", () => {
  const repo = governed(
    { budget: { per_day_usd: 50, per_conversation_usd: 3 } },
    { "akili-code.toml": "[policy.budget]\nper_day_usd = 20\nper_conversation_usd = 9\n" },
  );
  repo.write(path.join(repo.home, ".agentkit/POLICY.md"), policyMd({ budget: { per_day_usd: 10 } }));
  record(repo, response("a", 3));
  expect(repo.run(["budget", "--line"])).toMatchObject({ exit: 0, stdout: "today $3.00 of $10.00\n" });
  expect(repo.run(["budget", "--line", "--conversation", "c1"])).toMatchObject({
    exit: 3,
    stdout: "conversation $3.00 of $3.00, cap reached | today $3.00 of $10.00\n",
  });
});

test("fifty hooks at once count each request once", async () => {
  const repo = governed({ budget: { per_day_usd: 1000 } });
  const agents = Array.from({ length: 5 }, (_, index) => conversation(repo, "claude", `c${index}`));
  const hooks = Array.from({ length: 50 }, (_, index) => {
    agents[index % 5].spend(`m${index}`, 3);
    return agents[index % 5].startShell("ls");
  });
  expect(new Set(await Promise.all(hooks))).toEqual(new Set([0]));
  expect(repo.must("budget").day.spent_usd).toBe(150);
  expect(repo.must("usage").requests).toHaveLength(50);
});

test.each([
  ["a damaged ledger", (repo) => repo.write(LEDGER, "garbage\n")],
  ["a newer ledger", (repo) => repo.write(LEDGER, '{"schema_version":99}\n')],
  ["a folder for a ledger", (repo) => fs.mkdirSync(repo.at(LEDGER), { recursive: true })],
  ["a folder for a transcript", (_repo, agent) => fs.mkdirSync(agent.transcript)],
])("%s refuses the call", (_name, spoil) => {
  const repo = governed({ budget: { per_day_usd: 5 } });
  const agent = conversation(repo);
  spoil(repo, agent);
  expect(agent.shell("ls")).toMatchObject({ refused: true, said: expect.stringContaining("budget cannot be read") });
});

test.each([
  ['"usd":', '"usd"'],
  ['"id":"', '"id":'],
  ["},", ","],
  [/\}\n/, "}}\n"],
])("a whole line with %s changed to %j is not taken for a truncated one", (from, to) => {
  const repo = governed({ budget: { per_day_usd: 2 } });
  record(repo, response("a", 3));
  repo.edit(LEDGER, from, to);
  expect(conversation(repo).shell("ls")).toMatchObject({
    refused: true,
    said: expect.stringContaining("budget cannot be read"),
  });
});

test("a line that is truncated at any byte is harmless, even with the next record straight after it", () => {
  const repo = governed({ budget: { per_day_usd: 5 } });
  record(repo, response('é "\\ \u0001', 3));
  const line = fs.readFileSync(repo.at(LEDGER));
  const starts = Array.from({ length: line.length - 2 }, (_, index) => line.subarray(0, index + 1));
  repo.write(
    LEDGER,
    Buffer.concat([...starts.flatMap((start) => [start, Buffer.from("\n")]), starts[30], line, starts[40]]),
  );
  expect(conversation(repo).shell("ls").refused).toBe(false);
  expect(repo.must("budget").day.spent_usd).toBe(3);
});

test("with both caps reached, the advice clears both", () => {
  const repo = governed({ budget: { per_conversation_usd: 2, per_day_usd: 3 } });
  record(repo, response("a", 3));
  const { said } = conversation(repo).shell("ls");
  expect(said).toContain("$3.00 of $2.00. Today's budget is used up: $3.00 of $3.00.");
  expect(said).toContain("`budget.per_day_usd` in the policy, or wait until tomorrow and start a new conversation.");
});
