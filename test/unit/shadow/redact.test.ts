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
  ["API_KEY_2=hunter8 SECRET_KEY_BASE=plum", "API_KEY_2=[redacted] SECRET_KEY_BASE=[redacted]"],
  ["PASS=hunter2 and pass: hunter3", "PASS=[redacted] and pass: [redacted]"],
  ["passwords=hunter10 secrets: hunter9", "passwords=[redacted] secrets: [redacted]"],
  ["curl -u bob:hunter6 fails", "curl -u [redacted] fails"],
  ["curl --user 'bob:two words' fails", "curl --user [redacted] fails"],
  ["mysql -u root -phunter5 fails", "mysql -u root -p[redacted] fails"],
  ["Cookie: a=1; sid=abc123def is lost", "Cookie: [redacted] is lost"],
  ["see .env, (.npmrc) and id_rsa", "see [path], ([path]) and [path]"],
  ["cert.p12 prod.tfvars payroll.sqlite", "[path] [path] [path]"],
  ["open /home/jane/Acme Merger Plans/q3.txt now", "open [path] now"],
  ["open C:\\Acme merger plans\\Q3 Final Draft.docx now", "open [path] now"],
  ["copy /srv/a to /srv/b", "copy [path] to [path]"],
  ["/srv/app fails to load a.txt", "[path] fails to load [path]"],
  ["/srv/a.ts differs from src/b.ts", "[path] differs from [path]"],
  ["xquincey", "x[redacted]y"],
])("%j is sent as %j", (text, sent) => {
  expect(redact(text, ["quince"])).toBe(sent);
});

test.each([
  "The token expires and/or the password is wrong, e.g. in Node.js 20.1",
  "AbstractSingletonProxyFactoryBean fails in 3/4 of CI/CD runs",
  "A task-runner and risk-assessment for npm-packages",
  "tests pass: 3, and the first pass: slow",
  "max_tokens: 4096 and input tokens: 12",
  "bypass=true in .NET takes .5 s ... or more",
  "mkdir -p out, git push -u origin and ssh -p22",
  "修复登录错误",
])("%j is sent as it is", (text) => {
  expect(redact(text, [])).toBe(text);
});

test("keys that name a credential are dropped at any depth", () => {
  const state = { keywords: [{ api_key: "a", accessToken: "b", n: 1 }], Password: "c", security_sensitive: true };
  expect(redact(state, [])).toEqual({ keywords: [{ n: 1 }], security_sensitive: true });
});
