import { describe, expect, it } from "vitest";
import { codexTarget, translateForCodex } from "../../../targets/codex/target.ts";
import { execpolicy } from "../../support/codex.ts";
import { layeredPolicy, named, policyOf } from "../../support/policy.ts";

const block = (command, more = {}) => ({ command, action: "block", ...more });
const starlarkOf = (policy) => codexTarget.emit(policy).outputs[0].text;

/** The prefixes of the first rule, and how it is enforced. */
function first(rules, settings = {}) {
  const policy = policyOf(rules, settings);
  const { rules: native, enforcementOf } = translateForCodex(policy);
  const prefixes = native.find(({ rule }) => rule.id === "a")?.nativeRules.map(({ words }) => words.join(" ")) ?? [];
  return { prefixes, ...enforcementOf(policy.rules.find(({ id }) => id === "a")) };
}

describe("the Codex target", () => {
  it("writes a justification and examples", () => {
    const policy = policyOf([block("git push --force", { reason: "History is shared" })]);
    expect(starlarkOf(policy)).toContain(`
prefix_rule(
    pattern = ["git", "push", ["--force", "-f"]],
    decision = "forbidden",
    justification = "Policy rule a: History is shared.",
    match = [["git", "push", "--force"]],
    not_match = [["git", "push"]],
)
`);
  });

  it("writes a file that loads when no rule has a native form", () => {
    expect(execpolicy(starlarkOf(policyOf([])))(["ls"]).decision).toBeUndefined();
  });

  it.each([
    [block("curl"), "exact", ["curl"]],
    [block("terraform apply|destroy"), "exact", ["terraform apply", "terraform destroy"]],
    [block("git add"), "exact", ["git add", "git stage"]],
    [{ capability: "git.push", action: "block" }, "exact", ["git push"]],
    [block("git push origin main"), "partial", ["git push origin main"]],
    [block("deploy --env=prod"), "partial", ["deploy --env=prod"]],
    [block("deploy -x a"), "partial", ["deploy -x a"]],
    [block("git filter-b*"), "partial", ["git filter-branch"]],
    [block("terraform apply|destroy", { except: "terraform apply --dry-run" }), "partial", ["terraform destroy"]],
    [block("git push --force", { except: "git push !--force" }), "partial", ["git push --force", "git push -f"]],
    [{ command: "yarn", rewrite_to: "pnpm" }, "stricter", ["yarn"]],
    [{ command: "pytest", rewrite_to: "uv run pytest" }, "stricter", ["pytest"]],
    [
      { command: "git push -f", rewrite_to: "git push --force-with-lease" },
      "partial",
      ["git push -f", "git push --force"],
    ],
  ])("says what a prefix can of %j", (rule, level, prefixes) => {
    expect(first([rule])).toMatchObject({ level, prefixes });
  });

  it("spells clusters, and puts flags where they are typed", () => {
    const { prefixes } = first([block("rm -rf build")]);
    expect(prefixes).toEqual(
      expect.arrayContaining(["rm -rf build", "rm -f -r build", "rm build --recursive --force"]),
    );
  });

  it("bans the other subcommands where one is excepted", () => {
    const { prefixes, level } = first([block("git", { except: "git status|diff" })]);
    expect([level, prefixes.includes("git push")]).toEqual(["partial", true]);
    expect(prefixes.filter((prefix) => /^git( status| diff)?$/.test(prefix))).toEqual([]);
  });

  it.each([
    ["a warning", [{ command: "curl" }]],
    ["a condition", [block("curl", { condition: 'context.branch == "main"' })]],
    ["an end", [block("npm install $")]],
    ["a missing flag", [block("git commit !-s")]],
    ["a wildcard", [block("git push * main")]],
    ["an exception", [block("git push", { except: "git push --dry-run" })]],
    ["a higher allow", [block("git push"), { command: "git push --dry-run", action: "allow", priority: 1 }]],
    ["a higher allow by another name", [block("git stage"), { command: "git add x", action: "allow", priority: 1 }]],
    ["a higher capability", [block("curl"), { capability: "net.fetch", action: "allow", priority: 1 }]],
    ["a rewrite that only adds", [{ command: "rm", rewrite_to: "rm -i" }]],
    ["the shell that Codex runs every command in", [block("bash")]],
    ["a path", [{ paths: "gen/", action: "block" }]],
    ["a check", [{ when_changed: "**", checks: "test", action: "block" }]],
  ])("leaves %s to the hook", (_, rules) => {
    expect(first(rules)).toMatchObject({ prefixes: [], level: "advisory" });
    expect(first(rules, { hooks: ["codex"] }).level).toBe("hook");
  });

  it("keeps a ban that an exception for fetching cannot reach", () => {
    const exception = { capability: "net.fetch", action: "allow", priority: 1 };
    const levels = ["rm", "git stash", "git clone", "git"].map((command) => first([block(command), exception]).level);
    expect(levels).toEqual(["exact", "exact", "advisory", "partial"]);
  });

  it("lets no other layer's priority lift a ban, and writes no rule of a folder or a person", () => {
    const policy = layeredPolicy({
      project: { rules: named([block("curl")]) },
      "skill/web": { rules: named([{ command: "curl", action: "allow", priority: 9 }]) },
      "folder/web": { rules: named([block("wget")]) },
      personal: { rules: named([block("telnet")]) },
    });
    expect(starlarkOf(policy).match(/pattern = .*/g)).toEqual(['pattern = ["curl"],']);
  });
});
