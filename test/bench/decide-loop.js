// Asks several policies in turn, and prints the milliseconds that a decision took with each, round by round.
// usage: node decide-loop.js command|path FOLDER…, or node decide-loop.js cedar MODULE RULE_COUNT…
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { ruleAt } from "./rules.js";

const ROUNDS = 11;
const WINDOW_MS = 150;

/** Those that even the smaller policy has. */
const RULES = Array.from({ length: 99 }, (_, index) => ruleAt(index));

/** For each rule, a request that it matches and one that no rule does. */
const CASES = {
  command: RULES.filter(({ command }) => command).flatMap(({ command, action }) => [
    [{ shell: `${command} now` }, action],
    [{ shell: command.replace("sub", "other") }, "allow"],
  ]),
  path: RULES.filter(({ paths }) => paths).flatMap(({ paths: [glob], action }) => [
    [{ path: glob.replace(/\*+/g, "x") }, action],
    [{ path: glob.replace(/\*+/g, "x").replace("gen", "own") }, "allow"],
  ]),
};

async function ours(cases, folders) {
  const { decide, loadPolicy } = await import("policy-compiler");
  return folders.map(loadPolicy).map((policy) =>
    cases.map(
      ([request, outcome]) =>
        () =>
          assert.equal(decide(policy, request).outcome, outcome),
    ),
  );
}

/** It is given the policies already parsed, and matches the command as text. */
function cedar([module, ...ruleCounts]) {
  const { preparsePolicySet, statefulIsAuthorized } = createRequire(import.meta.url)(module);
  const ban = (index) =>
    `forbid(principal, action == Action::"shell", resource) when { context.command like "tool${index} sub *" };`;
  const parties = {
    principal: { type: "Agent", id: "a" },
    action: { type: "Action", id: "shell" },
    resource: { type: "Project", id: "p" },
  };
  return ruleCounts.map((ruleCount) => {
    const bans = Array.from({ length: ruleCount - 1 }, (_, index) => ban(index));
    const staticPolicies = ["permit(principal, action, resource);", ...bans].join("\n");
    assert.equal(preparsePolicySet(ruleCount, { staticPolicies }).type, "success");
    const asking = (command, decision) => () => {
      const call = { ...parties, context: { command }, entities: [], preparsedPolicySetId: ruleCount };
      assert.equal(statefulIsAuthorized(call).response.decision, decision);
    };
    return RULES.flatMap((_, index) => [asking(`tool${index} sub now`, "deny"), asking(`tool${index} other`, "allow")]);
  });
}

function timeOfOne(questions) {
  const start = performance.now();
  let asked = 0;
  for (; performance.now() - start < WINDOW_MS; asked += 1) questions[asked % questions.length]();
  return (performance.now() - start) / asked;
}

const [kind, ...args] = process.argv.slice(2);
const policies = kind === "cedar" ? cedar(args) : await ours(CASES[kind], args);
const [, ...warmRounds] = Array.from({ length: ROUNDS + 1 }, () => policies.map(timeOfOne));
process.stdout.write(JSON.stringify(policies.map((_, index) => warmRounds.map((round) => round[index]))));
