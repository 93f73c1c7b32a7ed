import { expect, test } from "vitest";
import { decider, layeredPolicy, policyOf } from "../../support/policy.ts";

const protecting = (paths, more = {}) => policyOf([{ paths, action: "block", ...more }]);

test.each([
  ["*.lock", "deep/down/yarn.lock", "yarn.lock.md"],
  ["dist/", "web/dist/a/b.js", "distant/a.js"],
  ["src/gen", "src/gen/a.ts", "lib/src/gen/a.ts"],
  ["src/*.ts", "src/a.ts", "src/a/b.ts"],
  ["src/**/*.ts", "src/a.ts", "test/a.ts"],
  ["*.{png,jpg}", "a.jpg", "a.gif"],
  ["v?.sql", "v1.sql", "v10.sql"],
  ["app/[id]/(auth)/", "app/[id]/(auth)/page.tsx", "app/i/auth/page.tsx"],
  ["config/*", "config/.hidden", "Config/a"],
  ["~/.ssh/", "/home/user/.ssh/config", ".ssh/config"],
  ["//etc/", "/etc/hosts", "etc/hosts"],
  ["src/gen/", "docs/../src\\gen/./a.ts", "src/gen/../a.ts"],
  ["src/gen/", "/project/src/gen/a.ts", "/elsewhere/src/gen/a.ts"],
  ["caf\u00e9/", "cafe\u0301/menu.md", "cafe/menu.md"],
])("`%s` covers `%s`, and not `%s`", (glob, hit, miss) => {
  const ask = decider(protecting([glob]));
  expect([hit, miss].map((path) => ask({ path }).outcome)).toEqual(["block", "allow"]);
});

test("each kind of access is objected to on its own", () => {
  const requests = [{ path: "a" }, { read: "a" }, { changed: ["a"] }];
  const outcomes = (more) => requests.map((request) => decider(protecting(["a"], more))(request).outcome);
  expect(outcomes({})).toEqual(["block", "allow", "allow"]);
  expect(outcomes({ access: "read" })).toEqual(["allow", "block", "allow"]);
  expect(outcomes({ access: "commit" })).toEqual(["allow", "allow", "block"]);
});

test("an exception spares its paths", () => {
  const ask = decider(protecting([".env*"], { except: [".env.example"] }));
  expect([".env.local", "web/.env.example"].map((path) => ask({ path }).outcome)).toEqual(["block", "allow"]);
});

test("a path is evaluated as given and through its links", () => {
  const resolveLinks = (path) => path.replace("/project/shortcut", "/project/vendor");
  const outcome = (glob) => decider(protecting([glob]), { resolveLinks })({ path: "shortcut/a.c" }).outcome;
  expect(["vendor/", "shortcut/"].map(outcome)).toEqual(["block", "block"]);
});

test("case does not count where the file system ignores it", () => {
  expect(decider(protecting(["src/Gen/"]), { ignoresCase: () => true })({ path: "SRC/gen/a" }).outcome).toBe("block");
});

test("deleting a folder writes to what is protected in it", () => {
  const ask = decider(protecting(["src/gen/"]));
  expect(["rm -r src", "rm -r docs"].map((shell) => ask({ shell }).outcome)).toEqual(["block", "allow"]);
});

test("a folder layer's patterns start at its folder", () => {
  const ask = decider(
    layeredPolicy({ "folder/web": { rules: [{ id: "a", paths: ["src/gen/", "*.map"], action: "block" }] } }),
  );
  const paths = ["web/src/gen/a", "web/dist/a.map", "src/gen/a", "a.map"];
  expect(paths.map((path) => ask({ path }).outcome)).toEqual(["block", "block", "allow", "allow"]);
});
