import fs from "node:fs";
import { expect, test } from "vitest";
import { record } from "../../support/controls.ts";
import { hooked } from "../../support/hook.ts";
import { installLocally } from "../../support/project.ts";

const rules = [
  { id: "no-curl", command: "curl", action: "block" },
  { id: "secrets", paths: [".env"], access: ["read"], action: "block" },
];

/** The text of the page's header or of one section, without its markup. */
function reportOf(repo) {
  const html = repo.read(repo.must("report").file);
  return (id) =>
    new RegExp(id === "header" ? "<header>[^]*?</header>" : `<section id="${id}">[^]*?</section>`)
      .exec(html)[0]
      .replace(/<[^>]*>/g, " ")
      .replace(/\s+/g, " ");
}

const usage = (id, model, input_tokens) => ({ id, model, usage: { input_tokens, output_tokens: 0 } });

test("refusals are counted by rule, the most frequent first, and a long command is there whole", () => {
  const { repo, claude } = hooked({ rules });
  for (const command of ["cat .env", "curl a", `echo ${"word ".repeat(250)}&& curl last`, "ls"]) claude.shell(command);
  const text = reportOf(repo);
  expect(text("header")).toContain("Refused 3");
  expect(text("refusals")).toContain("no-curl 2 0 0 secrets 1 0 0");
  expect(text("refusals")).toContain("word &#38;&#38; curl last");
});

test("spend is what `budget` says: with unpriced models, and against the cap in force", () => {
  const { repo } = hooked({ rules, budget: { per_day_usd: 10 } });
  record(repo, usage("a", "claude-haiku-4-5", 300_000));
  record(repo, usage("b", "house-model", 1_000_000));
  repo.edit("POLICY.md", "per_day_usd: 10", "per_day_usd: 50");
  const spend = "$0.30 + $15.00 unpriced of $10.00, cap reached";
  expect(repo.run(["budget"]).stdout).toContain(spend);
  const text = reportOf(repo);
  expect(text("header")).toContain(spend);
  expect(text("hosts")).toContain("not in force yet");
});

test("with an invalid POLICY.md, the error is at the top and the rules in force are listed", () => {
  const { repo } = hooked({ rules, budget: { per_day_usd: 10 } });
  repo.edit("POLICY.md", "rules:", "rules: [");
  const text = reportOf(repo);
  expect(text("hosts")).toMatch(/sources have an error.*POLICY\.md:\d/);
  expect(text("rules")).toMatch(/no-curl.*secrets/);
  expect(text("header")).toContain("of $10.00");
});

test.each([[undefined], [["claude"]]])("with the targets %j, a rule's tag says whether the hook runs", (targets) => {
  const { repo } = hooked({ rules, hooks: ["claude"], targets });
  installLocally(repo);
  expect(reportOf(repo)("rules")).toMatch(/secrets .*?claude: enforced/);
  fs.rmSync(repo.at(".claude/settings.json"));
  const text = reportOf(repo);
  expect(text("rules")).toContain("claude: advisory");
  expect(text("rules")).not.toMatch(/claude: (?!advisory)/);
  expect(text("hosts")).toContain("not enforcing Claude Code");
});

test.each([
  ["spend", (repo) => repo.write(".agentkit/state/usage.jsonl", "oops\n")],
  ["refusals", (repo) => repo.write(".agentkit/audit.log", '{"schema_version":99}\n')],
])("an error under %s leaves the other sections whole", (broken, damage) => {
  const { repo } = hooked({ rules });
  damage(repo);
  const text = reportOf(repo);
  const sections = ["hosts", "refusals", "spend", "checkpoints", "rules", "findings"];
  expect(sections.filter((id) => text(id).includes("cannot be shown"))).toEqual([broken]);
  expect(text("rules")).toContain("no-curl");
});

test("a host that may not trust the folder is counted with that condition, as `doctor` says it", () => {
  const { repo } = hooked({ rules, hooks: ["codex"] });
  installLocally(repo);
  repo.commit();
  expect(repo.run(["doctor"]).stdout).toContain("once you trust the folder");
  const text = reportOf(repo);
  expect(text("header")).toContain("1 of 1, 1 once trusted");
  expect(text("rules")).toContain("once you trust the folder");
});
