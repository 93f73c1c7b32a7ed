import fc from "fast-check";
import { expect, test } from "vitest";
import { findConflicts } from "../../src/analysis/conflicts.ts";
import { severity } from "../../src/ir/action.ts";
import { decider, layeredPolicy, named } from "../support/policy.ts";
import { DIFFS, KINDS, rulesOf, RUNS } from "../support/small-policies.ts";

const word = fc.constantFrom("p", "q", "r", "p a", "q a", "p -f", "r -f", "sudo q");
const REWRITES = {
  rule: fc.oneof(
    fc.record({ command: word, rewrite_to: word }),
    fc.record({ command: word, action: fc.constantFrom("allow", "warn", "require_approval", "block") }),
  ),
  requests: ["p", "q", "r"].flatMap((program) =>
    ["", " a", " -f", " a -f", " && q", " | r a", ' "$X"; $Y', " $(q a)"].flatMap((rest) => [
      { shell: program + rest },
      { shell: `sudo ${program}${rest}` },
    ]),
  ),
};

const settings = fc.record(
  {
    unresolved: fc.constantFrom("allow", "warn", "block"),
    bypass: fc.boolean(),
    blocked_commands: fc.constant(["q a"]),
  },
  { requiredKeys: [] },
);

/** A command that the policy cannot answer for does not run. */
const weightOf = ({ outcome }) => severity(outcome === "error" ? "block" : outcome);

test.each(Object.entries({ ...KINDS, diffs: DIFFS, rewrites: REWRITES }))(
  "adding a layer never loosens a decision on %s",
  (_, kind) => {
    const layer = fc.tuple(settings, rulesOf(kind, 4)).map(([own, rules]) => ({ ...own, rules: named(rules) }));
    const name = fc.constantFrom("folder/a", "skill/s", "pack/p", "personal");
    const check = (project, other, addedName, added, bypass) => {
      const policy = layeredPolicy({ project, "pack/old": other });
      fc.pre(kind !== REWRITES || findConflicts(policy).length === 0);
      const [before, after] = [
        decider(policy),
        decider(layeredPolicy({ project, "pack/old": other, [addedName]: added })),
      ];
      const isLoosened = (request) => weightOf(after(request, { bypass })) < weightOf(before(request, { bypass }));
      expect(kind.requests.find(isLoosened)).toBeUndefined();
    };
    const bypass = fc.constantFrom(false, false, false, true);
    fc.assert(fc.property(layer, layer, name, layer, bypass, check), {
      numRuns: kind === REWRITES ? 3 * RUNS : RUNS / 3,
    });
  },
);
