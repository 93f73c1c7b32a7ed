import fc from "fast-check";
import { expect, it } from "vitest";
import { mergeEntries } from "../../src/backend/native/entries.ts";

const LISTS = [["permissions", "deny"], ["permissions", "ask"], ["policyPaths"]];
const entries = fc.array(
  fc.record({ at: fc.constantFrom(...LISTS), value: fc.constantFrom("a", "b", "mine", { c: ["d"] }) }),
);
const list = fc.uniqueArray(fc.constantFrom("mine", "theirs"));
const permissions = fc.record({ deny: list, ask: list, allow: list }, { requiredKeys: [] });
const settings = fc.record({ model: fc.string(), permissions, policyPaths: list }, { requiredKeys: [] });

it("any run of syncs leaves the wanted entries, and an eject gives the user's file back", () => {
  fc.assert(
    fc.property(
      settings,
      fc.constantFrom(0, 2, 4, "\t"),
      fc.array(entries, { maxLength: 4 }),
      (mine, indent, syncs) => {
        const original = JSON.stringify(mine, null, indent);
        let state = { text: original, owned: [] };
        for (const wanted of [...syncs, []]) {
          state = mergeEntries({ path: "settings.json", text: state.text }, state.owned, wanted, state.wereEmpty).value;
          const saved = JSON.parse(state.text);
          for (const { at, value } of wanted) expect(at.reduce((node, key) => node[key], saved)).toContainEqual(value);
        }
        expect(state).toEqual({ text: original, owned: [] });
      },
    ),
    { numRuns: 300 },
  );
});
