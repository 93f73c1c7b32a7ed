import { expect, test } from "vitest";
import { redact } from "../../../src/shadow/redact.ts";

// Put together here, so that a secret scanner finds nothing in this file.
const token = (prefix, tail = "a1B2c3D4e5F6") => prefix + tail;
const pem = (edge) => `-----${edge} PRIVATE KEY-----`;

test.each([
  ["mail ada@example.com, then wait", "mail [email], then wait"],
  ["<zoë+tag@münchen.example>", "<[email]>"],
  ["ada@exam\u200Bple.com", "[email]"],
  ["in /home/ada/app.ts:12.", "in [path]."],
  ["(src/auth) and ~/notes and ..\\up", "([path]) and [path] and [path]"],
  ['open "C:\\My Own Files\\plan b" now', "open [path] now"],
  ["see payroll.xlsx", "see [path]"],
  ["at postgres://ada:pw@db/main now", "at [url] now"],
  ["DB_PASSWORD=hunter", "DB_PASSWORD=[redacted]"],
  ['{"apiKey": "two words"}', '{"apiKey": [redacted]}'],
  ["Authorization: Bearer abc", "Authorization: [redacted]"],
  ["with bearer abc123def", "with bearer [redacted]"],
  ["the password is hunter22", "the password is [redacted]"],
  ["login --api-key plum", "login --api-key [redacted]"],
  [`got ${token("sk-")} and ${token("ghp_")}`, "got [redacted] and [redacted]"],
  [token("AKIA", "ABCDEFGHIJKLMNOP"), "[redacted]"],
  [token("eyJ", "hbGci.eyJzdWIi.c2ln"), "[redacted]"],
  ["deadbeef01".repeat(4), "[redacted]"],
  [`${pem("BEGIN")}\nabc\ndef\n${pem("END")} after`, "[redacted] after"],
  [`before ${pem("BEGIN")}\ncut short`, "before [redacted]"],
  ["xquincey", "x[redacted]y"],
])("%j is sent as %j", (text, sent) => {
  expect(redact(text, ["quince"])).toBe(sent);
});

test.each([
  "The token expires and/or the password is wrong, e.g. in Node.js 20.1",
  "AbstractSingletonProxyFactoryBean fails in 3/4 of CI/CD runs",
  "A task-runner and risk-assessment for npm-packages",
  "修复登录错误",
])("%j is sent as it is", (text) => {
  expect(redact(text, [])).toBe(text);
});

test("keys that name a credential are dropped at any depth", () => {
  const state = { keywords: [{ api_key: "a", accessToken: "b", n: 1 }], Password: "c", security_sensitive: true };
  expect(redact(state, [])).toEqual({ keywords: [{ n: 1 }], security_sensitive: true });
});
