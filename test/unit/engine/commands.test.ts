import { describe, expect, test } from "vitest";
import { decider, policyOf } from "../../support/policy.ts";

const outcome = (rules, shell) => decider(policyOf(rules))({ shell }).outcome;

describe("a command pattern", () => {
  test.each([
    ["git push --force", "git push origin main --force", "git push origin main"],
    ["git push --force", "/usr/bin/git -C web push -f", "git pull --force"],
    ["git push --force", "git push -uf origin", "git push -- --force"],
    ["git push --force", "git push --force", "git commit -m 'push --force'"],
    ["git push * main", "git push origin main", "git push main"],
    ["terraform apply|destroy", "terraform destroy -auto-approve", "terraform plan"],
    ["git commit !-s", "git commit -m fix", "git commit --signoff -m fix"],
    ["pytest $", "pytest", "pytest tests/unit"],
    ["rm -rf", "rm -f -r build", "rm -r build"],
    ["deploy --env=prod|staging", "deploy --env=staging", "deploy --env=dev"],
    ["make release-*", "make release-all", "make all release"],
    ["echo '*'", "echo '*'", "echo star"],
    ["* --no-verify", "git commit --no-verify", "git commit"],
  ])("`%s` matches `%s`, and not `%s`", (command, hit, miss) => {
    const rules = [{ command, action: "block" }];
    expect([outcome(rules, hit), outcome(rules, miss)]).toEqual(["block", "allow"]);
  });

  test("an argv is literal", () => {
    const ask = decider(policyOf([{ command: "curl", action: "block" }]));
    expect(ask({ argv: ["echo", "a", "&&", "curl"] }).outcome).toBe("allow");
    expect(ask({ argv: ["bash", "-c", "echo a && curl x"] }).outcome).toBe("block");
  });

  test("a match that depends on an unknown program's options objects, and overrides nothing", () => {
    const line = "acme --target deploy";
    expect(outcome([{ command: "acme deploy", action: "block" }], line)).toBe("block");
    const exception = [
      { command: "acme", action: "block" },
      { command: "acme deploy", action: "allow", priority: 1 },
    ];
    expect([outcome(exception, line), outcome(exception, "acme deploy")]).toEqual(["block", "allow"]);
  });
});

describe("a rewrite", () => {
  const rewritten = (rules, shell) => decider(policyOf(rules))({ shell }).rewrite;

  test.each([
    ["npm", "pnpm", "npm install -D zod", "pnpm install -D zod"],
    ["npm", "pnpm", "cd web  &&  npm test # quick", "cd web  &&  pnpm test # quick"],
    ["pip install", "uv add", "pip install httpx", "uv add httpx"],
    ["pytest", "uv run pytest", "pytest -x", "uv run pytest -x"],
    ["pytest", "uv run pytest", "uv run pytest -x", undefined],
    ["rm", "rm -i", "rm a", "rm -i a"],
    ["rm", "rm -i", "rm -i a", undefined],
  ])("of `%s` to `%s` makes `%s` into %s", (command, rewrite_to, shell, expected) => {
    expect(rewritten([{ command, rewrite_to }], shell)).toBe(expected);
  });

  test("with more words decides, and its result is rewritten again", () => {
    const rules = [
      { command: "npm", rewrite_to: "pnpm" },
      { command: "npm ci", rewrite_to: "pnpm install --frozen-lockfile" },
      { command: "yarn", rewrite_to: "npm" },
    ];
    expect(rewritten(rules, "yarn ci")).toBe("pnpm install --frozen-lockfile");
  });

  test("never leads round a ban", () => {
    const rules = [
      { command: "npm", rewrite_to: "pnpm" },
      { command: "pnpm publish", action: "block" },
    ];
    expect(decider(policyOf(rules))({ shell: "npm publish" })).toMatchObject({ outcome: "block", rewrite: undefined });
  });
});

test("a program that is known only when it runs gets the `unresolved` action", () => {
  const ask = (settings) => decider(policyOf([], settings))({ shell: '"$TOOL" run' });
  expect(ask({})).toMatchObject({ outcome: "require_approval", reason: "unresolved" });
  expect(ask({ unresolved: "block" }).outcome).toBe("block");
});
