import { expect, test } from "vitest";
import { project } from "../support/project.ts";

test("an unknown command exits 2, as JSON on request", () => {
  const { exit, stderr } = project().run(["nonsense", "--json"]);
  expect(exit).toBe(2);
  expect(JSON.parse(stderr)).toMatchObject({ error_code: "bad_arguments", exit_code: 2 });
});

test.each([[[]], [["checkpoint"]]])("with --json, %j and no further command is a JSON error", (args) => {
  const { exit, stderr } = project().run([...args, "--json"]);
  expect([exit, JSON.parse(stderr).error_code]).toEqual([2, "bad_arguments"]);
});
