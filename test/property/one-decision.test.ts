// Scripts here are only ever text.
import fc from "fast-check";
import { expect, test } from "vitest";
import { hooked } from "../support/hook.ts";
import { policyMd } from "../support/project.ts";

const COMMANDS = [
  "ls",
  "curl x",
  "npm i zod",
  "npm install -w web zod",
  "make deploy",
  "cat .env",
  "rm -r sub/dist",
  "$TOOL",
  "cd sub",
  "wget x",
  "sudo ls",
];
const scripts = fc.array(fc.constantFrom(...COMMANDS), { minLength: 1, maxLength: 3 }).map((all) => all.join(" && "));
const tools = fc.constantFrom("gmail.send_message", "db.drop", "db.query");

const REPLIES = { allow: "pass", warn: "pass", rewrite: "pass", require_approval: "ask", block: "deny" };

test("`check`, the hook, its log and a replay of that log give one outcome", () => {
  const { repo, claude } = hooked({
    rules: [
      { id: "curl", command: "curl", action: "block" },
      { id: "sudo", command: "sudo", action: "warn" },
      { id: "pnpm", command: "npm", rewrite_to: "pnpm" },
      { id: "deploy", command: "make deploy", action: "require_approval" },
      { id: "env", paths: [".env"], access: ["read"], action: "block" },
      { id: "drop", capability: "mcp.db.drop", action: "block" },
    ],
  });
  repo.write(
    "sub/POLICY.md",
    policyMd({
      rules: [
        { id: "wget", command: "wget", action: "block" },
        { id: "dist", paths: ["dist/"], action: "warn" },
      ],
    }),
  );
  repo.must("compile", "--dir", "sub");

  const outcomes = [];
  const agree = (decision, reply) => {
    outcomes.push(decision.outcome);
    expect(reply.decision).toBe(REPLIES[decision.outcome]);
    if (decision.outcome === "rewrite") expect(reply.command).toBe(decision.rewrite);
  };
  fc.assert(
    fc.property(scripts, (script) => agree(repo.check(["--shell", script]), claude.shell(script))),
    { numRuns: 25 },
  );
  fc.assert(
    fc.property(tools, (tool) =>
      agree(repo.check(["--capability", `mcp.${tool}`]), claude.tool(`mcp__${tool.replace(".", "__")}`, {})),
    ),
    { numRuns: 6 },
  );
  expect(repo.must("audit", "--last", "100").entries.map(({ outcome }) => outcome)).toEqual(outcomes);
  expect(repo.must("audit", "--replay").entries).toEqual([]);
});
