import { expect, test } from "vitest";
import { project } from "../support/project.ts";

test("an unknown command exits 2, as JSON on request", () => {
  const { exit, stderr } = project().run(["nonsense", "--json"]);
  expect(exit).toBe(2);
  expect(JSON.parse(stderr)).toMatchObject({ error_code: "bad_arguments", exit_code: 2 });
});
