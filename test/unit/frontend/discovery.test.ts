import { expect, test } from "vitest";
import { discover } from "../../../src/frontend/discovery.ts";

const DECOMPOSED = "règles/a.md".normalize("NFD");
const PATHS = ["AGENTS.md", "docs/a.md", "docs/a.txt", "docs/old/b.md", "web/docs/c.md", DECOMPOSED];

function instructionsWith(settings) {
  const files = { list: () => PATHS, below: () => [], has: () => false, read: () => undefined };
  return discover(files, { layer: { settings } }, []).value.instructions.map(({ path }) => path);
}

test.each([
  [{ sources: ["docs/**/*.md"] }, ["docs/a.md", "docs/old/b.md"]],
  [{ sources: ["docs/"], exclude: ["old/", "*.t?t"] }, ["docs/a.md", "web/docs/c.md"]],
  [{ sources: ["{AGENTS,c}.md"] }, ["AGENTS.md", "web/docs/c.md"]],
  [{ sources: ["règles/*"] }, [DECOMPOSED]],
  [{ sources: ["**"] }, PATHS.toSorted()],
  [{ sources: [] }, []],
])("%j chooses the instruction files", (settings, chosen) => {
  expect(instructionsWith(settings)).toEqual(chosen);
});
