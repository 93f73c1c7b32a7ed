import { expect, test } from "vitest";
import { decider, policyOf } from "../../support/policy.ts";

function decisions(command, rewrite_to, shell) {
  const declared = policyOf([{ command, rewrite_to }]);
  const source = { origin: "compiled", file: "AGENTS.md", text: "Use the other.", digest: "" };
  const adopted = { ...declared, rules: declared.rules.map((rule) => (rule.id === "a" ? { ...rule, source } : rule)) };
  return [declared, adopted].map((policy) => decider(policy)({ shell }));
}

test.each([
  ["npm", "pnpm", "npm install -D zod", "rewrite rewrite"],
  ["npm", "pnpm", "npm install -w web zod", "block block"],
  ["npm", "pnpm", "npm install --omit dev", "block block"],
  ["npm", "pnpm", "npm ci", "rewrite block"],
  ["npm", "pnpm", "npm root", "rewrite block"],
  ["npm", "pnpm", "npm --prefix web install", "rewrite block"],
  ["npm", "pnpm", "c='npm test'; $c", "block block"],
  ["npm", "bun", "npm test", "block block"],
  ["bun", "pnpm", "bun run build", "rewrite rewrite"],
  ["bun", "pnpm", "bun run x.ts", "block block"],
  ["grep", "rg", "grep -rn a src", "block block"],
  ["git push --force", "git push --force-with-lease", "git push -f origin a", "rewrite rewrite"],
  ["git push --force", "git push --force-with-lease", "git push origin +a", "block block"],
  ["git push --force", "git push --force-with-lease", "git push --mirror", "block block"],
])("from `%s` to `%s`, `%s` gets, if declared and if adopted: %s", (command, to, shell, outcomes) => {
  expect(decisions(command, to, shell).map(({ outcome }) => outcome)).toEqual(outcomes.split(" "));
});

test("a rewrite that is refused is suggested in the explanation, and not offered to be run", () => {
  const [{ explanation, rewrite, matches }] = decisions("npm", "pnpm", "npm install -w web zod");
  expect([explanation, rewrite, matches[0].rule]).toEqual([
    expect.stringContaining("`pnpm install -w web zod`"),
    undefined,
    "a",
  ]);
});
