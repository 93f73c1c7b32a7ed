import { expect, test } from "vitest";
import { claude } from "../../../targets/claude/host.ts";
import { readCall } from "../../../src/hook/read-event.ts";
import { tallyCalls } from "../../../src/hook/replay/tally.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { policyOf } from "../../support/policy.ts";

const bash = (command, fields = {}) => ({
  host: "claude",
  cwd: EMPTY_SYSTEM.root,
  call: readCall(claude, { tool_name: "Bash", tool_input: { command } }),
  ...fields,
});

/** The rules are named `a`, `b` and so on, and the candidates go on from there. */
function tally(rules, candidates, calls) {
  const all = policyOf([...rules, ...candidates]);
  const onTrial = all.rules.filter(({ id }) => id.length === 1 && id.charCodeAt(0) - 97 >= rules.length);
  const policy = { ...all, rules: all.rules.filter((rule) => !onTrial.includes(rule)) };
  return [...tallyCalls(calls, policy, onTrial, EMPTY_SYSTEM).byRule];
}

const stopped = (rules, candidates, ...scripts) =>
  Object.fromEntries(
    tally(
      rules,
      candidates,
      scripts.map((script) => bash(script)),
    ).map(([{ id }, each]) => [id, each.stopped]),
  );

const examples = (rule, ...calls) => [...tally([rule], [], calls)[0][1].examples];

const block = (command, fields = {}) => ({ command, action: "block", ...fields });

test("a call counts once for each rule and candidate that objects", () => {
  const counts = stopped(
    [block("git push"), { command: "git" }],
    [block("git push -f")],
    "git push -f; git push",
    "git log",
    "ls",
  );
  expect(counts).toEqual({ a: 1, b: 2, c: 1 });
});

test("a ban of higher priority hides no rule, and an exception spares the call", () => {
  expect(stopped([block("git", { priority: 5 })], [block("git push")], "git push")).toEqual({ a: 1, b: 1 });
  const exception = { command: "git push -n", action: "allow", priority: 5 };
  expect(stopped([exception], [block("git push")], "git push -n", "git push")).toEqual({ b: 1 });
});

test("a candidate is tried on the policy's rewrite, and not on another candidate's", () => {
  const rewrite = { command: "npm", rewrite_to: "pnpm" };
  expect(stopped([rewrite], [block("pnpm"), block("npm")], "npm i")).toEqual({ a: 1, b: 1, c: 1 });
  expect(stopped([block("pnpm")], [rewrite, block("pnpm i")], "npm i")).toEqual({ b: 1 });
});

test("a condition sees the branch that the call was made on", () => {
  const rule = block("git commit", { condition: 'context.branch == "main"' });
  const calls = ["main", "topic"].map((branch) => bash(`git commit -m ${branch}`, { branch }));
  expect(examples(rule, ...calls)).toEqual(["git commit -m main"]);
});

test("examples are distinct and few, and hold no secret and no content of a file", () => {
  const many = Array.from({ length: 40 }, (_, index) => bash(`curl ${index >> 1}`));
  expect(examples(block("curl"), ...many)).toEqual(Array.from({ length: 10 }, (_, index) => `curl ${index}`));
  const [example] = examples(block("curl"), bash("echo private > a; API_TOKEN=hunter2 curl x"));
  expect(example).toContain("API_TOKEN=**** curl x");
  expect(example).not.toContain("private");
});

test("the example of a long script starts at the command that is stopped", () => {
  expect(examples(block("git push"), bash(`${"git status; ".repeat(50)}git push`))).toEqual(["…git push"]);
});
