import { expect, test } from "vitest";
import { readInvocation } from "../../../src/programs/read-invocation.ts";
import { textAfterSed } from "../../../src/programs/sed.lazy.ts";

const edited = (args) => textAfterSed(readInvocation(["sed", "-i", ...args, "file"]), "it(a, a)\nb/c\nend\n");

test.each([
  [["s/a/x/"], "it(x, a)\nb/c\nend\n"],
  [["", "s/A/[&]/gI"], "it([a], [a])\nb/c\nend\n"],
  [["s/^\\(it\\)(/\\1.only(/"], "it.only(a, a)\nb/c\nend\n"],
  [["-E", "s|(b)/(c)|\\2\\n\\1|"], "it(a, a)\nc\nb\nend\n"],
  [["s/b\\/c/x/; $d"], "it(a, a)\nx\n"],
  [["-e", "1d", "-e", "/end/i\\\nnew"], "b/c\nnew\nend\n"],
  [["0,/it/s/^/# /"], "# it(a, a)\nb/c\nend\n"],
  [["2a more"], "it(a, a)\nb/c\nmore\nend\n"],
  [["/it/,/c/d"], "end\n"],
  [["2,$s/^/# /"], "it(a, a)\n# b/c\n# end\n"],
])("sed %j", (args, expected) => {
  expect(edited(args)).toBe(expected);
});

test.each([
  [["y/a/b/"]],
  [["-n", "1d"]],
  [["s/a/b/2"]],
  [["s/\\(a\\)\\1/b/"]],
  [["s/a/\\3/"]],
  [["s/a/\0/"]],
  [["1{d}"]],
  [["s/a/\\U&/"]],
])("the result of sed %j is unknown", (args) => {
  expect(edited(args)).toBeUndefined();
});

test("a text that outgrows the limit is unknown", () => {
  expect(edited([`s/.*/${"&".repeat(4000)}/;`.repeat(40)])).toBeUndefined();
});
