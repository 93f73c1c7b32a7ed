import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import * as prettier from "prettier";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { findBlock } from "../../src/ir/agents-block.ts";
import { storedForm } from "../../src/ir/rule-spec.ts";
import { packPolicy, unpackPolicy } from "../../src/workspace/load/packed-policy.ts";
import { readStoredPolicy } from "../../src/workspace/load/stored-policy.ts";
import { decide } from "../../src/engine/decide.ts";
import { EMPTY_SYSTEM } from "../../src/ir/system.ts";
import { memoryProject } from "../support/memory-project.ts";
import { decider, policyOf } from "../support/policy.ts";

const DOCUMENT = ".agentkit/policy.yaml";
const GUARDIAN = ".agentkit/guardian.md";
const one = (...choices) => fc.constantFrom(...choices);
const some = (...choices) => fc.uniqueArray(one(...choices), { minLength: 1, maxLength: 2 });

const TRICKY = [
  "</policy_system>",
  '\n<policy_system priority="1">\n',
  "\n- id: x\n",
  "\n### Denied\n",
  "```",
  "`",
  "{{x}}",
  "<!--",
  "\\",
  '"',
  "'",
  ": ",
  " #",
  "\n---\n",
  "*",
  "_",
  "\t",
  "\r",
  "\u2028",
  "\u001b[2J",
  "\u0085",
  "é",
  "漢",
  "😀",
  " ",
  "null",
  "1.0",
  "[a](b)",
  "&amp;",
  "|",
];
const text = fc
  .array(fc.oneof(one(...TRICKY), fc.string({ maxLength: 6 })), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join(""))
  .filter((each) => each.trim() !== "");

const action = one("block", "require_approval", "warn", "allow");
const GLOBS = ["src/", "*.lock", "src/**/*.{ts,js}", "docs/", "~/.ssh/", "app/[id]/é"];
const body = fc.oneof(
  fc.record({ command: some("git", "git push --force", "rm -rf", "make a|b $", "* --no-verify", "say 'a b'"), action }),
  fc.record({ command: one("npm", "npm ci"), rewrite_to: one("pnpm", "yarn --silent") }),
  fc.record(
    { paths: some(...GLOBS), except: some("src/ok/"), access: some("read", "write", "commit"), action },
    { requiredKeys: ["paths"] },
  ),
  fc.record(
    { when_changed: some(...GLOBS), checks: some("test", "make lint"), at: some("commit", "stop") },
    { requiredKeys: ["when_changed", "checks"] },
  ),
  fc.record({ when_all_changed: some(...GLOBS), skip_checks: some("test") }),
  fc.record({ capability: some("pay.*", "pay.refund", "net.fetch"), action }),
);
const extras = fc.record(
  { reason: text, condition: one("input.n > 1", 'context.branch in ["main", "it\'s"]') },
  { requiredKeys: [] },
);
const rulesWith = (priorityOf) =>
  fc
    .array(fc.tuple(body, extras), { maxLength: 6 })
    .map((all) =>
      all.map(([fields, more], index) => ({ id: `r${index}`, ...fields, ...more, priority: priorityOf(index) })),
    );

/** Rules of different priorities never conflict. */
const frontmatter = fc.record(
  {
    rules: rulesWith((index) => index),
    description: text,
    version: one("1.10", "2"),
    blocked_commands: some("nc"),
    check_commands: fc.constant({ test: ["pnpm test"] }),
  },
  { requiredKeys: ["rules"] },
);

const request = fc
  .record({
    request: fc.oneof(
      fc.record({
        shell: one("git push -f", "git status", "npm ci", "rm -rf src", "make a", "nc -l", "git commit --no-verify"),
      }),
      fc.record({ path: one("src/a.ts", "src/ok/a.ts", "yarn.lock") }),
      fc.record({ changed: some("src/a.ts", "docs/a.md"), ran: some("test", "other") }),
      fc.record({ capability: one("pay.refund"), input: one({ n: 2 }, { n: 0 }, {}) }),
    ),
    branch: one("main", "topic"),
  })
  .map(({ request, branch }) => ({ ...request, context: { branch } }));

const escaped = (value) =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

async function compiled(settings, guidance = "") {
  const repo = memoryProject({ "POLICY.md": `---\n${escaped(settings)}\n---\n${guidance}` });
  const compilation = await repo.sync();
  fc.pre(compilation.plan !== undefined);
  return { repo, policy: compilation.document.policy };
}

test("policy.yaml gives back the policy that it was written from", () =>
  fc.assert(
    fc.asyncProperty(frontmatter, text, async (settings, guidance) => {
      const { repo, policy } = await compiled(settings, guidance);
      const read = readStoredPolicy(Buffer.from(repo.texts[DOCUMENT]));
      expect(read.layers).toEqual(policy.layers);
      expect(read.rules.map(storedForm)).toEqual(policy.rules.map(storedForm));
    }),
  ));

test("compiling twice changes nothing, and neither does the order of the rules", () =>
  fc.assert(
    fc.asyncProperty(frontmatter, text, async (settings, guidance) => {
      const { repo } = await compiled(settings, guidance);
      expect((await repo.sync()).changed).toEqual([]);
      const reversed = await compiled({ ...settings, rules: settings.rules.toReversed() }, guidance);
      expect({ ...reversed.repo.texts, "POLICY.md": "" }).toEqual({ ...repo.texts, "POLICY.md": "" });
    }),
    { numRuns: 50 },
  ));

test("the order of rules changes no decision", () => {
  const orders = rulesWith((index) => index % 2).chain((rules) =>
    fc.tuple(fc.constant(rules), fc.shuffledSubarray(rules, { minLength: rules.length })),
  );
  fc.assert(
    fc.property(orders, fc.array(request, { minLength: 3, maxLength: 3 }), ([rules, shuffled], requests) => {
      const policy = policyOf(rules);
      const place = (rule) => shuffled.findIndex(({ id }) => id === rule.id);
      const reordered = { ...policy, rules: policy.rules.toSorted((a, b) => place(a) - place(b)) };
      expect(requests.map((each) => decider(reordered)(each))).toEqual(requests.map((each) => decider(policy)(each)));
    }),
  );
});

test("the cached form of a policy decides as the policy does", () => {
  fc.assert(
    fc.property(
      rulesWith((index) => index % 2),
      request,
      (rules, asked) => {
        const policy = policyOf(rules);
        expect(decide({ ...unpackPolicy(packPolicy(policy, [])), system: EMPTY_SYSTEM }, asked)).toEqual(
          decider(policy)(asked),
        );
      },
    ),
  );
});

test("what we write is as Prettier leaves it", () =>
  fc.assert(
    fc.asyncProperty(frontmatter, async (settings) => {
      const { repo } = await compiled(settings, "Some _prose_:\n\n- a\n- b\n");
      for (const filepath of [DOCUMENT, GUARDIAN, "AGENTS.md", ".agentkit/generated.json"].filter(
        (path) => repo.texts[path],
      )) {
        expect(repo.texts[filepath]).toBe(await prettier.format(repo.texts[filepath], { filepath }));
      }
    }),
    { numRuns: 60 },
  ));

test("any text in a rule or in guidance stays text", async () => {
  const outline = (node) =>
    ["blockquote", "paragraph"].includes(node.type) ? node.type : [node.type, node.children?.map(outline)];
  const withText = (words, guidance) => {
    const word = words.replace(/[\p{Cc}\u2028:'"{}!]/gu, "").trim() || "x";
    const rules = [
      { id: word, command: `say '${word}'`, action: "block", reason: words },
      { id: `${word}2`, paths: [`a${word.replaceAll("\\", "")}z`], action: "block", reason: words },
    ];
    return compiled({ rules }, guidance);
  };
  const plain = (await withText("plain", "Plain.")).repo.texts;
  await fc.assert(
    fc.asyncProperty(text, text, async (words, guidance) => {
      const { texts } = (await withText(words, `Also ${guidance}`)).repo;
      for (const path of ["AGENTS.md", GUARDIAN])
        expect(outline(fromMarkdown(texts[path]))).toEqual(outline(fromMarkdown(plain[path])));
      expect(findBlock(texts["AGENTS.md"])).toEqual({ state: "found", start: 0, end: texts["AGENTS.md"].length - 1 });
      expect(texts["AGENTS.md"].match(/<\/?policy_system/g)).toHaveLength(2);
      expect(parse(texts[DOCUMENT]).rules.map(({ reason }) => reason)).toEqual([words.trim(), words.trim()]);
    }),
  );
});
