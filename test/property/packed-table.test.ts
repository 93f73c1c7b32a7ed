import fc from "fast-check";
import { expect, test } from "vitest";
import { packTable, unpackTable } from "../../src/base/packed-table.ts";

const key = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("\t", "\n", "__proto__", "constructor"));

test("a packed table is one line, and answers as the map that it was made from", () => {
  const entries = fc.array(fc.tuple(key, fc.array(fc.nat())), { maxLength: 1200, size: "max" });
  fc.assert(
    fc.property(entries, key, (given, other) => {
      const map = new Map(given);
      const packed = packTable([...map]);
      expect(packed).not.toContain("\n");
      const keys = [...map.keys(), other];
      expect(keys.map(unpackTable(packed))).toEqual(keys.map((each) => map.get(each)));
    }),
  );
});
