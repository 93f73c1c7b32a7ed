import fs from "node:fs";
import { globbySync } from "globby";
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/collections.ts";

const EXPORTED_TYPE = /(?<=^export (?:interface|type|(?:abstract )?class) )\w+/gm;

/** The library's public views of two internal types. */
const PUBLIC_VIEWS = ["src/library/types.ts Policy", "src/library/types.ts Diagnostic"];

test("no type name is exported from two files", () => {
  const types = globbySync("{src,grammar,targets}/**/*.ts")
    .flatMap((file) => (fs.readFileSync(file, "utf8").match(EXPORTED_TYPE) ?? []).map((name) => `${file} ${name}`))
    .filter((type) => !PUBLIC_VIEWS.includes(type));
  const byName = groupBy(types, (type) => type.split(" ")[1]);
  expect(byName.has("Policy")).toBe(true);
  expect([...byName.values()].filter(({ length }) => length > 1).flat()).toEqual([]);
});
