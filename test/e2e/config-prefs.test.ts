import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { bin, project } from "../support/project.ts";

const PROJECT = ["--scope", "project"];

function withPrefs(files) {
  const made = project(files);
  const prefs = ([verb, key, ...rest], options) =>
    made.run(["config", "prefs", verb, `semantic_decision.${key}`, ...rest], options);
  return { ...made, prefs, userFile: path.join(made.home, ".agentkit/config.yaml") };
}

test("set, get, list and unset work on the user's file, which only the user can read", () => {
  const { prefs, must, write, read, userFile } = withPrefs();
  write(userFile, "# mine\n");
  expect(prefs(["set", "timeout_ms", "250"]).exit).toBe(0);
  expect(read(userFile)).toBe("# mine\nsemantic_decision:\n  timeout_ms: 250\n");
  expect(fs.statSync(userFile).mode & 0o777).toBe(0o600);
  expect(prefs(["get", "timeout_ms"]).stdout).toBe("250\n");
  expect(must("config", "prefs", "list").preferences).toContainEqual({
    key: "semantic_decision.timeout_ms",
    value: 250,
    is_set: true,
  });
  expect(prefs(["set", "timeout_ms", "250", "--json"]).data.changed).toBe(false);
  prefs(["unset", "timeout_ms"]);
  expect(prefs(["get", "timeout_ms", "--json"]).data).toMatchObject({ value: 5000, is_set: false });
});

test.each([
  [["set", "enabled", "true"], 1, "`semantic_decision.provider` is required"],
  [["set", "enabled", "on"], 2, "must be true or false"],
  [["set", "timeout_ms", "1e3"], 2, "a whole number"],
  [["get", "enable"], 2, "did you mean `semantic_decision.enabled`?"],
  [["set", "consumers", "true"], 2, "name one entry"],
  [["set", "api_key", "plum"], 2, "a credential is never stored"],
  [["set", "model", "plum"], 2, "a credential is never stored"],
  [["set", "model", `sk-${"plum4".repeat(5)}`], 2, "a credential is never stored"],
  [["set", "enabled", "true", ...PROJECT], 1, "can only restrict"],
  [["set", "consumers.fix-complexity", "true", ...PROJECT], 1, "can only restrict"],
  [["set", "provider", "typesafe", ...PROJECT], 1, "can only restrict"],
  [["set", "enabled", "false", "--scope", "team"], 2, "--scope"],
])("%j is refused, and writes nothing", (args, exit, message) => {
  const { prefs, has, home } = withPrefs();
  const result = prefs(args, { env: { TYPESAFE_API_KEY: "plum" } });
  expect(result).toMatchObject({ exit, stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toContain("plum");
  expect([has(".agentkit"), fs.readdirSync(home)]).toEqual([false, []]);
});

test("a file with several errors can be fixed a key at a time", () => {
  const { prefs, write, userFile } = withPrefs();
  write(userFile, "semantic_decision:\n  enabled: maybe\n  timeout_ms: 1\n");
  expect(prefs(["set", "enabled", "false"])).toMatchObject({ exit: 0, stderr: expect.stringContaining("timeout_ms") });
  expect(prefs(["unset", "timeout_ms"])).toMatchObject({ exit: 0, stderr: "" });
});

test("taking back the last permission does not bring in the default ones", () => {
  const { prefs } = withPrefs();
  const permitted = (...args) => prefs([...args, "--json"]).data.permitted_consumers;
  expect(permitted("set", "consumers.skill-routing-eval", "true")).toEqual(["skill-routing-eval"]);
  expect(permitted("unset", "consumers.skill-routing-eval")).toEqual([]);
  expect(permitted("unset", "consumers")).toHaveLength(3);
  expect(permitted("set", "consumers.fix-complexity", "false")).toEqual([]);
  expect(permitted("unset", "consumers.fix-complexity")).toHaveLength(3);
});

test("a restriction goes into the file that applies, else to the project's root", () => {
  const { prefs, read } = withPrefs({ "web/a": "", "api/.agentkit/config.yaml": "", "api/src/a": "" });
  prefs(["set", "enabled", "false", ...PROJECT], { cwd: "web" });
  prefs(["set", "consumers.domain-routing", "false", ...PROJECT], { cwd: "api/src" });
  expect(read(".agentkit/config.yaml")).toBe("semantic_decision:\n  enabled: false\n");
  expect(read("api/.agentkit/config.yaml")).toBe("semantic_decision:\n  consumers:\n    domain-routing: false\n");
});

test.each([false, true])("project scope never touches the user's file (home is a repository: %s)", (isRepository) => {
  const { prefs, read, write, has, git, home, userFile } = withPrefs();
  if (isRepository) git("init", "-q", home);
  write(`${home}/notes/a`, "");
  prefs(["set", "provider", "typesafe"]);
  const saved = read(userFile);
  for (const args of [
    ["set", "enabled", "false"],
    ["unset", "provider"],
    ["get", "provider"],
  ]) {
    expect(prefs([...args, ...PROJECT], { cwd: home })).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining("the user's config"),
    });
  }
  expect(prefs(["set", "enabled", "false", ...PROJECT], { cwd: `${home}/notes` }).exit).toBe(0);
  expect([read(userFile), has(`${home}/notes/.agentkit/config.yaml`)]).toEqual([saved, true]);
});

test("edits made at the same moment are all kept", async () => {
  const { env, must } = withPrefs();
  const values = { provider: "typesafe", model: "jev-latest", timeout_ms: "200", enabled: "false" };
  const set = ([key, value]) =>
    promisify(execFile)(process.execPath, [bin, "config", "prefs", "set", `semantic_decision.${key}`, value], { env });
  await Promise.all(Object.entries(values).map(set));
  expect(must("config", "prefs", "list").preferences.filter(({ is_set }) => is_set)).toHaveLength(4);
});

test("setting a value that is already there still makes the user's file private", () => {
  const { prefs, write, userFile } = withPrefs();
  write(userFile, "semantic_decision:\n  timeout_ms: 250\n");
  fs.chmodSync(userFile, 0o644);
  expect(prefs(["set", "timeout_ms", "250", "--json"]).data.changed).toBe(false);
  expect(fs.statSync(userFile).mode & 0o777).toBe(0o600);
});
