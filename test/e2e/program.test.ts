import { expect, test } from "vitest";
import { compiled, project } from "../support/project.ts";

test("an unknown command exits 2, as JSON on request", () => {
  const { exit, stderr } = project().run(["nonsense", "--json"]);
  expect(exit).toBe(2);
  expect(JSON.parse(stderr)).toMatchObject({ error_code: "bad_arguments", exit_code: 2 });
});

test.each([[[]], [["checkpoint"]]])("with --json, %j and no further command is a JSON error", (args) => {
  const { exit, stderr } = project().run([...args, "--json"]);
  expect([exit, JSON.parse(stderr).error_code]).toEqual([2, "bad_arguments"]);
});

test.each([
  [["--", "git push --force"], "--shell"],
  [["git", "push", "--force"], "goes after `--`"],
  [["--shel", "ls"], "Did you mean --shell?"],
])("`check` %j is an error that says %j", (args, hint) => {
  expect(project().run(["check", ...args])).toMatchObject({ exit: 2, stderr: expect.stringContaining(hint) });
});

test("`check` takes a program whose path has a space", () => {
  expect(compiled({}).run(["check", "--", "/opt/My Tools/run"]).exit).toBe(0);
});
