import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/analysis/analyse.ts";
import { AnalysisContext } from "../../src/analysis/context.ts";
import { replay } from "../../src/analysis/witness.ts";
import { ruleIndexOf } from "../../src/engine/rule-index.ts";
import { severity } from "../../src/ir/action.ts";
import { decider, layeredPolicy, named, policyOf } from "../support/policy.ts";
import { DIFFS, KINDS, rulesOf, RUNS } from "../support/small-policies.ts";

const ownRules = (policy) => policy.rules.filter(({ layer }) => layer === "project");

/** A function from a request to the ids of the rules that the engine finds a certain match for. */
function certainMatcher(policy) {
  const ruleIndex = ruleIndexOf(policy);
  return (request) => replay(ruleIndex, request).matches.flatMap(({ rule, certain }) => (certain ? rule.id : []));
}

describe.each(Object.entries(KINDS))("on %s", (_, kind) => {
  const { rule, requests } = kind;

  test("what is called disjoint shares no request, and what is called covered has no counter-example", () => {
    const seen = new Set();
    const check = (first, second) => {
      const policy = policyOf([first, second]);
      const [a, b] = ownRules(policy);
      const analysis = new AnalysisContext([a, b]);
      const matched = certainMatcher(policy);
      const tried = requests.map((request) => ({ request, ids: matched(request) }));
      const shared = analysis.fuel.ask(() => analysis.shared(a, b));
      const covers = analysis.fuel.ask(() => analysis.covers(b, a));
      expect([shared, covers]).not.toContain("undecided");

      if (shared) expect(matched(shared.request)).toEqual(expect.arrayContaining(["a", "b"]));
      else expect(tried.find(({ ids }) => ids.includes("a") && ids.includes("b"))).toBeUndefined();
      if (shared) expect(analysis.fuel.ask(() => analysis.neighboursOf(a))).toContain(b);
      if (covers) expect(tried.find(({ ids }) => ids.includes("a") && !ids.includes("b"))).toBeUndefined();
      seen.add(shared ? (covers ? "covered" : "overlapping") : "disjoint");
    };
    fc.assert(fc.property(rule, rule, check), { numRuns: 2 * RUNS });
    expect(seen.size).toBe(3);
  });

  test("every witness matches its rules, and no conflict between two rules is missed", () => {
    const check = (rules) => {
      const policy = policyOf(rules);
      const { conflicts, ambiguous } = analyse(policy, () => true);
      const decide = decider(policy);
      for (const { rules: ids, witness } of [...conflicts, ...ambiguous]) {
        expect(decide(witness).matches.map((match) => match.rule)).toEqual(expect.arrayContaining([...ids]));
      }

      const analysis = new AnalysisContext(ownRules(policy));
      const isCoveredBy = (milder, stricter) =>
        milder.priority === stricter.priority &&
        severity(stricter.action) > severity(milder.action) &&
        analysis.fuel.ask(() => analysis.covers(stricter, milder) && analysis.shared(milder, stricter));
      const covered = analysis.rules.filter((milder) =>
        analysis.rules.some((stricter) => isCoveredBy(milder, stricter)),
      );
      expect(conflicts.map(({ rules: [id] }) => id)).toEqual(covered.map(({ id }) => id));
    };
    fc.assert(fc.property(rulesOf(kind, 5), check), { numRuns: 2 * RUNS });
  });

  test("taking out a dead or redundant rule changes no outcome where it certainly matches", () => {
    let removed = 0;
    const check = (project, skill) => {
      const layers = (rules) => layeredPolicy({ project: { rules }, "skill/s": { rules: named(skill) } });
      const policy = layers(named(project));
      const idle = analyse(policy, () => true).diagnostics.filter(({ code }) => /^(dead|redundant)_rule$/.test(code));
      const id = idle.map(({ message }) => /^`(\w)`/.exec(message)?.[1]).find(Boolean);
      if (!id) return;
      removed += 1;
      const [before, after] = [decider(policy), decider(layers(named(project).filter((each) => each.id !== id)))];
      const matched = certainMatcher(policy);
      const own = requests.filter((request) => matched(request).includes(id));
      expect(own.find((request) => before(request).outcome !== after(request).outcome)).toBeUndefined();
    };
    fc.assert(fc.property(rulesOf(kind, 4), rulesOf(kind, 2), check), { numRuns: RUNS });
    expect(removed).toBeGreaterThan(0);
  });
});

test("a check that is called always skipped is required on no diff", () => {
  let skipped = 0;
  const check = (rules) => {
    const policy = policyOf(rules);
    const decide = decider(policy);
    for (const {
      rules: [id],
      kinds,
      detail,
    } of analyse(policy, () => true).conflicts) {
      if (kinds[1] !== "diff_class") continue;
      skipped += 1;
      const isRequired = ({ rule, check: name }) => rule === id && detail.includes(`skips \`${name}\``);
      expect(DIFFS.requests.find((request) => decide(request).required_checks.some(isRequired))).toBeUndefined();
    }
  };
  fc.assert(fc.property(rulesOf(DIFFS, 4), check), { numRuns: 3 * RUNS });
  expect(skipped).toBeGreaterThan(0);
});

test("rewrites with no conflict always come to an end, and those with a cycle do not", () => {
  const pattern = fc.constantFrom("p", "q", "p a", "q a", "q b", "p --f", "q --f", "q --g", "p|q b", "p !--f");
  const rewrite = fc.record({ command: pattern, rewrite_to: pattern.filter((text) => !/[|!]/.test(text)) });
  const requests = ["p", "q"].flatMap((program) =>
    ["", " a", " b", " a b"].flatMap((operands) =>
      ["", " --f", " --g", " --f --g"].map((flags) => ({ argv: (program + operands + flags).split(" ") })),
    ),
  );
  let cycles = 0;
  const check = (rules) => {
    const policy = policyOf(rules);
    const ruleIndex = ruleIndexOf(policy);
    const isEndless = (request) => replay(ruleIndex, request).endless;
    const { conflicts } = analyse(policy, () => true);
    if (conflicts.length === 0) expect(requests.find(isEndless)).toBeUndefined();
    for (const { witness } of conflicts.filter(({ detail }) => detail.endsWith("never come to an end"))) {
      cycles += 1;
      expect(isEndless(witness)).toBe(true);
    }
  };
  fc.assert(fc.property(fc.array(rewrite, { minLength: 1, maxLength: 3 }), check), { numRuns: 6 * RUNS });
  expect(cycles).toBeGreaterThan(0);
});
