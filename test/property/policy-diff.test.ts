import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diffPolicies } from "../../src/analysis/diff/diff-policies.ts";
import { severity } from "../../src/ir/action.ts";
import { decider, policyOf } from "../support/policy.ts";
import { DIFFS, KINDS, rulesOf, RUNS } from "../support/small-policies.ts";

const carried = fc.record({
  capability: fc.constantFrom("git.push", "git.*", "shell.run", "file.write", "file.*"),
  except: fc.constantFrom(undefined, undefined, "git.fetch", "file.read"),
  action: fc.constantFrom("allow", "warn", "block"),
});
const withCapabilities = (kind) => ({ ...kind, rule: fc.oneof({ arbitrary: kind.rule, weight: 3 }, carried) });

describe.each(
  Object.entries({
    ...KINDS,
    paths: withCapabilities(KINDS.paths),
    commands: withCapabilities(KINDS.commands),
    diffs: DIFFS,
  }),
)("on %s", (_, kind) => {
  test("every witness replays, and no loosening or tightening is missed", () => {
    const check = (kept, dropped, added) => {
      const [old, now] = [policyOf([...kept, ...dropped.slice(1)]), policyOf([...kept, ...added.slice(1)])];
      const [before, after] = [decider(old), decider(now)];
      const step = (request) => Math.sign(severity(after(request).outcome) - severity(before(request).outcome));
      const diff = diffPolicies(old, now);
      const steps = kind.requests.map(step);

      for (const [direction, sign] of [
        ["loosened", -1],
        ["tightened", 1],
      ]) {
        for (const change of diff[direction]) {
          expect([before(change.witness).outcome, after(change.witness).outcome]).toEqual([
            change.before,
            change.after,
          ]);
          expect(step(change.witness)).toBe(sign);
        }
        if (diff[direction].length === 0) expect(kind.requests[steps.indexOf(sign)]).toBeUndefined();
      }
      expect(diff.undecided).toEqual([]);
    };
    fc.assert(fc.property(rulesOf(kind), rulesOf(kind, 2), rulesOf(kind, 2), check), { numRuns: RUNS });
  });

  test("renaming and reordering rules shows nothing", () => {
    const check = (rules) => {
      const diff = diffPolicies(
        policyOf(rules),
        policyOf(rules.toReversed().map((rule) => ({ ...rule, priority: rule.priority + 5 }))),
      );
      expect(diff).toEqual({ loosened: [], tightened: [], redirected: [], undecided: [], guidance: [] });
    };
    fc.assert(fc.property(rulesOf(kind, 4), check), { numRuns: RUNS });
  });
});
