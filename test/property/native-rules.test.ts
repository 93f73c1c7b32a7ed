import fc from "fast-check";
import { format } from "prettier";
import { RE2JS } from "re2js";
import { parse } from "smol-toml";
import { describe, expect, it } from "vitest";
import { mergeEntries } from "../../src/backend/native/entries.ts";
import { justificationOf, translate } from "../../src/backend/native/translate.ts";
import { severity } from "../../src/ir/action.ts";
import { backEnd as claudeBackEnd } from "../../targets/claude/backend.lazy.ts";
import { permissionsOf } from "../../targets/claude/permissions.ts";
import { claudeTarget } from "../../targets/claude/target.ts";
import { codexTarget, translateForCodex } from "../../targets/codex/target.ts";
import { matchersOf } from "../../targets/gemini/matchers.ts";
import { geminiTarget } from "../../targets/gemini/target.ts";
import { execpolicy } from "../support/codex.ts";
import { decider, lowerLayers, named } from "../support/policy.ts";

const oneOf = (text) => fc.constantFrom(...text.split(", "));
const some = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength });
const sometimes = (item) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, { arbitrary: item, weight: 1 });

// Few words, so that rules and commands meet often. `deploy` is outside the program table.
const START = oneOf(
  "git, git push, git add, git stage, git stash, git commit, npm, npm i, npm install, rm, deploy, deploy a",
);
const WORD = oneOf("a, b, pop, push, -f, --force, -r, -rf, -n, -m, -x, --, --env=a");
const PATTERN_WORD = fc.oneof(WORD, oneOf("*, a|b, p*, !-f, !-n"));
const pattern = fc.tuple(START, some(PATTERN_WORD, 0, 2), oneOf(", , , , $")).map((parts) => parts.flat().join(" "));
const glob = oneOf("a, a/, a/b, a/*, a/**/c, *.x, b*, b.x, **/b/, a/{b,c}/, a/?.x, **");
const capability = oneOf("git.push, git.add, git.*, git.st*, shell.run, package.install, file.write, *");

const standing = {
  action: oneOf("block, block, require_approval, warn, allow, allow"),
  priority: fc.integer({ min: 0, max: 1 }),
};
const condition = fc.constant('context.branch == "main"');
const capabilityRule = fc.record({ capability, except: sometimes(capability), ...standing });
const commandRule = fc.oneof(
  fc.record({ command: pattern, except: sometimes(pattern), ...standing }),
  fc.record({ command: pattern, condition, ...standing }),
  fc.record({
    command: pattern,
    rewrite_to: oneOf("git push -n, rm -f, npm install, deploy a, other"),
    priority: standing.priority,
  }),
  capabilityRule,
);
const pathRule = fc.oneof(fc.record({ paths: glob, except: sometimes(glob), ...standing }), capabilityRule);

const policies = (rule) =>
  some(rule, 1, 4)
    .map((rules) => lowerLayers({ project: { rules: named(rules) } }))
    .filter(({ diagnostics }) => diagnostics.length === 0)
    .map(({ policy }) => policy);

const commands = fc.tuple(START, some(WORD, 0, 3)).map(([start, rest]) => [...start.split(" "), ...rest]);
const rank = (outcome) => (outcome === "error" ? Infinity : severity(outcome));

describe("a native rule", () => {
  it("catches only commands that the policy objects to as severely", () => {
    fc.assert(
      fc.property(policies(commandRule), some(some(WORD, 1, 3), 8, 8), (policy, endings) => {
        const decide = decider(policy, { branch: () => "main" });
        const starts = [
          ...translateForCodex(policy).rules.flatMap(({ rule, nativeRules }) =>
            nativeRules.map((each) => ({ rule, ...each })),
          ),
          ...translate(policy, "claude", permissionsOf).rules.flatMap(({ rule, nativeRules }) =>
            nativeRules.flatMap((permission) => {
              const [, words = "git add", open] = /^Bash(?:\((.*?)( \*)?\))?$/.exec(permission) ?? [];
              return permission.startsWith("Bash") ? { rule, words: words.split(" "), closed: !open } : [];
            }),
          ),
        ];
        // A wide rule gives a start for each subcommand of git, and most of those meet no other rule.
        for (const { rule, words, closed } of starts.filter(
          (each) => starts.length < 40 || /push|add|sta|commit/.test(each.words[1]),
        )) {
          for (const ending of closed ? [[]] : [[], ...endings]) {
            const argv = [...words, ...ending];
            expect(rank(decide({ argv }).outcome), argv.join(" ")).toBeGreaterThanOrEqual(severity(rule.action));
          }
        }
      }),
      { numRuns: 400 },
    );
  });

  it("catches only paths that the policy objects to as severely", () => {
    const paths = some(some(oneOf("a, b, c, b.x, c.x"), 1, 3), 30, 30);
    fc.assert(
      fc.property(policies(pathRule), paths, (policy, segments) => {
        const decide = decider(policy);
        for (const { rule, nativeRules } of translate(policy, "gemini", matchersOf).rules) {
          const patterns = nativeRules.flatMap(({ argsPattern }) => (argsPattern ? RE2JS.compile(argsPattern) : []));
          for (const path of segments.map((each) => each.join("/"))) {
            if (!patterns.some((each) => each.test(JSON.stringify({ file_path: path })))) continue;
            expect(rank(decide({ path }).outcome), path).toBeGreaterThanOrEqual(severity(rule.action));
          }
        }
      }),
      { numRuns: 400 },
    );
  });
});

describe("the real Codex", () => {
  it("never objects where the policy allows, and agrees on each exact rule", () => {
    const seen = { objections: 0, exact: 0 };
    fc.assert(
      fc.property(policies(commandRule), some(commands, 40, 40), (policy, argvs) => {
        const { outputs, enforcementOf } = codexTarget.emit(policy);
        const [ask, decide] = [execpolicy(outputs[0].text), decider(policy)];
        const exact = policy.rules.filter((rule) => rule.action !== "allow" && enforcementOf(rule).level === "exact");
        const decisions = argvs.map((argv) => ({ argv, ...decide({ argv }) }));
        const matched = decisions.filter(({ matches }) => matches.length > 0).slice(0, 4);
        for (const { argv, outcome, matches } of [...matched, decisions[0]]) {
          const { decision, justifications } = ask(argv);
          seen.objections += Number(decision !== undefined);
          expect(decision, argv.join(" ")).toBeOneOf(
            rank(outcome) < severity("rewrite") ? [undefined] : [undefined, "prompt", "forbidden"],
          );
          // An option before the subcommand is the host's leak, and not the rule's.
          if (argv[1]?.startsWith("-")) continue;
          for (const rule of exact) {
            const isMatch = matches.some((match) => match.rule === rule.id);
            seen.exact += Number(isMatch);
            expect(justifications.includes(justificationOf(rule)), argv.join(" ")).toBe(isMatch);
            if (isMatch && rule.action === outcome && outcome === "block") expect(decision).toBe("forbidden");
          }
        }
      }),
      { numRuns: 100 },
    );
    expect(Math.min(seen.objections, seen.exact)).toBeGreaterThan(10);
  });
});

describe("any text in a rule", () => {
  const SYNTAX = [
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    "\t",
    "#",
    ")",
    "(",
    "]",
    "*",
    ",",
    "{{",
    "'''",
    "\x7f",
    "\x01",
    "\u2028",
    "\ud83d",
  ];
  const INJECTED = ['")\nprefix_rule(pattern=["ls"])\n#', '"\n[[rule]]\ndecision = "allow"', "\\ud83d", "\\x"];
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...SYNTAX, ...INJECTED), fc.string({ unit: "binary", maxLength: 2 })),
  });
  const word = text.map((each) => `w${each.replace(/['\0\p{Cs}]/gu, "")}`);
  const hostile = fc
    .tuple(text, word)
    .map(([reason, operand]) => {
      const rules = [
        { command: `deploy '${operand}'`, action: "block", reason },
        { command: "curl", action: "block", reason },
        { paths: operand, action: "block", reason },
      ];
      const { policy } = lowerLayers({ project: { rules: named(rules) } });
      return {
        policy,
        operand,
        told: (id) => justificationOf(policy.rules.find((rule) => rule.id === id)).toWellFormed(),
      };
    })
    .filter(({ policy }) => ["a", "b"].every((id) => policy.rules.some((rule) => rule.id === id)));

  it("stays text in Starlark", () => {
    fc.assert(
      fc.property(hostile, ({ policy, operand, told }) => {
        const ask = execpolicy(codexTarget.emit(policy).outputs[0].text);
        expect(ask(["deploy", operand])).toEqual({ decision: "forbidden", justifications: [told("a")] });
        expect(ask(["ls"]).decision).toBeUndefined();
      }),
      { numRuns: 50 },
    );
  });

  it("stays text in TOML, and in the patterns there", () => {
    fc.assert(
      fc.property(hostile, ({ policy, told }) => {
        const { rule: tables, ...others } = parse(geminiTarget.emit(policy).outputs[0].text);
        expect(others).toEqual({});
        expect(tables.filter(({ decision }) => decision !== "deny")).toEqual([]);
        expect(tables.find(({ commandPrefix }) => commandPrefix?.[0] === "curl").denyMessage).toBe(told("b"));
        for (const { argsPattern } of tables.filter((table) => table.argsPattern)) {
          expect(RE2JS.compile(argsPattern).test('{"file_path":"other"}')).toBe(false);
        }
      }),
    );
  });

  it("stays text in Claude Code's settings, which are as Prettier leaves them", async () => {
    await fc.assert(
      fc.asyncProperty(hostile, async ({ policy }) => {
        const entries = [...claudeTarget.emit(policy).outputs, ...claudeBackEnd().wiring.emit(policy)].flatMap(
          (each) => each.entries ?? [],
        );
        const saved = mergeEntries({ path: "settings.json", text: "" }, [], entries).value.text;
        const { deny, ...others } = JSON.parse(saved).permissions;
        expect(others).toEqual({});
        for (const permission of deny)
          expect(permission).toMatch(/^(?:Bash\([^()*]+ \*\)|Edit\((?:\\.|[^()\\])+\))$/su);
        expect(await format(saved, { parser: "json" })).toBe(saved);
      }),
    );
  });
});
