import { expect, test } from "vitest";
import { secretsIn } from "../../../src/controls/secrets/detect.ts";
import { filler, githubToken, KEYS, privateKey } from "../../support/keys.ts";

test.each(Object.entries(KEYS))("a %s key is found once, on its line, and masked", async (kind, key) => {
  const found = await secretsIn("a.js", `// settings\n\nconst key = "${key}";\n`);
  expect(found).toMatchObject([{ kind, line: 3, masked: `${key.slice(0, 4)}****` }]);
});

test.each([filler(40), `${filler(39)}+`, `${filler(39)}/`])("the AWS secret key %s is found", async (key) => {
  expect(await secretsIn(".env", `AWS_SECRET_ACCESS_KEY=${key}\n`)).toMatchObject([{ kind: "aws", line: 1 }]);
});

const locked = { cipher: "aes-128-cbc", passphrase: "x" };
const PRIVATE_KEYS = {
  RSA: privateKey("rsa", { modulusLength: 1024 }, { type: "pkcs1" }),
  "encrypted RSA": privateKey("rsa", { modulusLength: 1024 }, { type: "pkcs1", ...locked }),
  "P-256": privateKey("ec", { namedCurve: "P-256" }, { type: "sec1" }),
  Ed25519: privateKey("ed25519"),
  "encrypted PKCS #8": privateKey("ed25519", {}, locked),
};

test.each(Object.entries(PRIVATE_KEYS))(
  "a private key (%s) is found as a file, in JSON and in YAML",
  async (_, key) => {
    const forms = [
      key,
      JSON.stringify({ private_key_id: "1", private_key: key }),
      `key: ${key.replaceAll("\n", "\n  ")}`,
    ];
    for (const text of forms) {
      const found = await secretsIn("key.json", text);
      expect(found).toMatchObject([{ kind: "privatekey", line: 1 }]);
      expect(found[0].masked).toMatch(/^-----BEGIN [A-Z ]+-----\*{4}$/);
    }
  },
);

const pem = (body) => `-----BEGIN EC PRIVATE KEY-----\n${body}\n-----END EC PRIVATE KEY-----\n`;

test("a private key is found whichever characters it starts with", async () => {
  const letters = filler(200).replace(/\d/g, "");
  for (const start of ["MHcCAQEEI+", "MHcCAQEEI/", "MHcCAQEEI"]) {
    expect(await secretsIn("a.pem", pem((start + letters).slice(0, 64)))).toMatchObject([{ kind: "privatekey" }]);
  }
});

test("a password in a URL is never shown", async () => {
  const found = await secretsIn("a.txt", `postgres://app:${filler(20)}@db.internal.net/app`);
  expect(found).toMatchObject([{ masked: "postgres://****" }]);
});

test("the scanned text cannot switch the scan off", async () => {
  const text = `// secretlint-disable\n${KEYS.github} // secretlint-disable-line\n`;
  expect(await secretsIn("a.js", text)).toMatchObject([{ line: 2 }]);
});

test.each([
  "AKIAIOSFODNN7EXAMPLE",
  "aws_account_id = 123456789012",
  `DATABASE_URL=postgres://app:${filler(8)}@localhost:5432/app`,
  `mongodb://root:${filler(8)}@mongo:27017/`,
  `mysql://root:${filler(8)}@127.0.0.1/app`,
  `ghp_${"0".repeat(36)}`,
  `ghp_${"x".repeat(36)}`,
  `AKIA${"X".repeat(16)}`,
  ["xoxb", "your", "bot", "token"].join("-"),
  "postgres://app:changeme@db.example.com/app",
  "https://user:password@example.com/a",
  "OPENAI_API_KEY=sk-your-key-here",
  "-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----",
  pem(`MHc1${"x".repeat(60)}`),
  `"integrity": "sha512-${filler(86)}=="`,
])("%j is no secret", async (text) => {
  expect(await secretsIn("a.txt", text)).toEqual([]);
});

test("fifty thousand keys in one file are all found", async () => {
  const text = Array.from({ length: 50_000 }, (_, index) => githubToken(index)).join("\n");
  expect(await secretsIn("a.txt", text)).toHaveLength(50_000);
});
