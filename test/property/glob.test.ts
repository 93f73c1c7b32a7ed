import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { decider, policyOf } from "../support/policy.ts";

const joined = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
const piece = fc.constantFrom("a", "b", "?", "a*", "*b", "{a,bb}");
const folder = fc.oneof(
  fc.constant("**"),
  joined(piece, "", 2).filter((each) => !each.includes("**")),
);
const name = joined(fc.constantFrom("a", "b"), "", 3);

// Anchored, and with a wildcard in the last segment: where our dialect and picomatch's mean the same.
const glob = fc.tuple(joined(folder, "/", 3), fc.constantFrom("*", "a*", "*b", "?")).map((parts) => parts.join("/"));

test("a path rule matches what picomatch matches", () => {
  fc.assert(
    fc.property(glob, fc.array(joined(name, "/", 4), { minLength: 20, maxLength: 20 }), (pattern, paths) => {
      const ask = decider(policyOf([{ paths: [pattern], action: "block" }]));
      const oracle = picomatch(pattern, { dot: true });
      expect(paths.filter((path) => ask({ path }).outcome === "block")).toEqual(paths.filter((path) => oracle(path)));
    }),
  );
});
