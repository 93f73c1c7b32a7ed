import fs from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { asPublished, CREDENTIALS } from "../support/mock-provider.ts";
import { consentTo, FIX, RISK, shadow } from "../support/shadow.ts";

const ALL = { "domain-routing": true, "fix-complexity": true, "orchestration-risk": true, "skill-routing-eval": true };

// Each private thing holds this mark, which is in none of our wording. So not even a part of one may arrive.
const MARK = "zq";
const word = fc.stringMatching(/^[a-z]{2,6}$/).map((tail) => MARK + tail);
const random = fc.stringMatching(/^[A-Za-z0-9]{20,30}$/).map((tail) => `${MARK}7${tail}${MARK}`);
const spelt = (parts, ...forms) =>
  fc.tuple(fc.constantFrom(...forms), parts, parts).map(([form, a, b]) => form.replace("A", a).replace("%", b));

const privateThing = fc.oneof(
  spelt(word, "A@%.com", "A.x+y@%.co.uk", "mailto:A@%.org"),
  spelt(
    word,
    "/A/%",
    "~/A/%.ts",
    "./A",
    "../A/%",
    "A/%.py:12",
    "C:\\A\\%",
    "\\\\A\\%",
    "A.json",
    '"/x/A y %"',
    "file:///A/%",
  ),
  spelt(
    word,
    "password=A",
    "client_secret: A",
    'token="A %"',
    "https://A:%@host.invalid",
    "authorization: Bearer A",
    "--token A",
  ),
  spelt(random, "A", "sk-A", "ghp_A", "xoxb-1-A", "eyJA.%.x"),
);

const textWith = (credentials) =>
  fc
    .array(
      fc.tuple(
        fc.constantFrom("The job fails", "see", "为什么", "—"),
        fc.constantFrom("%", "(%)", "`%`", "%,", "%.\n"),
        fc.oneof(privateThing, fc.constantFrom(...credentials)),
      ),
      { minLength: 1, maxLength: 2 },
    )
    .map((parts) => parts.map(([prose, around, thing]) => `${prose} ${around.replace("%", () => thing)}`).join(" "));

const listOf = (fields, minLength, maxLength) =>
  fc.uniqueArray(fc.record({ id: word.map((id) => `${id}-id`), ...fields }), {
    minLength,
    maxLength,
    selector: ({ id }) => id,
  });
const answersFrom = (catalog) => fc.constantFrom("none", ...catalog.map(({ id }) => id));

/** One request twice, each time with its own legacy answers. */
function requestPairs(text) {
  const pair = (consumer, states, legacyFor) =>
    states.chain((state) =>
      fc.tuple(legacyFor(state), legacyFor(state)).map((both) => both.map((legacy) => ({ consumer, state, legacy }))),
    );
  const skill = {
    name: text.filter((name) => Buffer.byteLength(name) <= 256),
    description: text,
    when_to_use: text,
    keywords: fc.array(privateThing, { maxLength: 2 }),
  };
  return fc.oneof(
    pair(FIX.consumer, fc.record({ summary: text }), () =>
      fc.record({ complexity: fc.constantFrom("simple", "moderate", "complex") }),
    ),
    pair(RISK.consumer, fc.constant(RISK.state), () =>
      fc.record({ risk: fc.constantFrom("R0", "R1", "R2", "R3"), capability: fc.constantFrom("C1", "C2", "C3") }),
    ),
    pair("domain-routing", fc.record({ summary: text, catalog: listOf({ description: text }, 1, 15) }), ({ catalog }) =>
      fc.record({ domain: answersFrom(catalog) }),
    ),
    pair(
      "skill-routing-eval",
      fc.record({ catalog: listOf(skill, 2, 5), cases: listOf({ prompt: text }, 1, 8) }),
      ({ catalog, cases }) => fc.record(Object.fromEntries(cases.map(({ id }) => [id, answersFrom(catalog)]))),
    ),
  );
}

const requests = requestPairs(fc.constant("Some work")).map(([request]) => request);

test.each(["typesafe", "cloudflare"])(
  "%s receives nothing private, and no trace of the legacy answers",
  async (provider) => {
    const credentials = Object.entries(CREDENTIALS)
      .filter(([name]) => name.startsWith(provider.toUpperCase()))
      .map(([, value]) => value);
    const { evaluate, mock } = await shadow(consentTo(provider, { consumers: ALL }));
    await fc.assert(
      fc.asyncProperty(requestPairs(textWith(credentials)), async (pair) => {
        for (const request of pair) expect((await evaluate(request)).status).toBe("completed");
        const [first, second] = mock.calls.splice(0).map(({ raw }) => raw);
        expect(second).toBe(first);
        for (const kept of [MARK, ...credentials]) expect(first).not.toContain(kept);
        expect(first).not.toMatch(/legacy|simple|moderate|complex|none|R[0-3]|C[1-3]/);
      }),
    );
  },
);

test("the effective decision is the legacy one, whatever the provider does", async () => {
  const { evaluate, validate, configure, mock } = await shadow();
  const responses = fc.oneof(
    fc.constantFrom(0, 1, -1).map((position) => (call) => asPublished(call, position)),
    fc.tuple(fc.constantFrom(200, 400, 401, 429, 500), fc.json()).map((reply) => () => reply),
  );
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(requests, responses, fc.boolean(), async (request, respond, enabled) => {
      configure(consentTo("typesafe", { enabled }));
      mock.respond = respond;
      for (const result of [await evaluate(request), await validate(request)]) {
        expect([result.legacy_decision, result.effective_decision]).toEqual([request.legacy, request.legacy]);
        seen.add(result.status);
      }
    }),
  );
  expect(seen).toEqual(new Set(["completed", "disabled", "unavailable", "validated"]));
});

/** Records the names of the variables and files that are read. */
function watchReads() {
  const read = [];
  const { env } = process;
  process.env = new Proxy(env, { get: (target, name) => (read.push(String(name)), target[name]) });
  const { createReadStream } = fs;
  const spy = vi
    .spyOn(fs, "createReadStream")
    .mockImplementation((file, options) => (read.push(file), createReadStream(file, options)));
  onTestFinished(() => {
    process.env = env;
    spy.mockRestore();
  });
  return (pattern) => read.splice(0).some((name) => pattern.test(name));
}

test("a credential is read, and a connection made, only with consent", async () => {
  const { evaluate, validate, configure, write, mock } = await shadow(undefined, (call) => [
    ...asPublished(call),
    { connection: "close" },
  ]);
  vi.stubEnv("TYPESAFE_API_KEY", undefined);
  write(".agentkit/.env", `TYPESAFE_API_KEY=${CREDENTIALS.TYPESAFE_API_KEY}`);
  const hasRead = watchReads();
  const setting = fc.constantFrom(true, true, false, undefined);
  const restriction = fc.constantFrom(undefined, undefined, false);
  await fc.assert(
    fc.asyncProperty(
      requests,
      setting,
      setting,
      restriction,
      restriction,
      async (request, enabled, permitted, projectEnabled, projectPermitted) => {
        const { consumer } = request;
        configure(consentTo("typesafe", { enabled, consumers: { [consumer]: permitted } }));
        configure(
          { enabled: projectEnabled, consumers: projectPermitted === false ? { [consumer]: false } : undefined },
          "work",
        );
        mock.connections = 0;

        await validate(request);
        expect([hasRead(/TYPESAFE|CLOUDFLARE|\.env$|config\.yaml$/), mock.connections]).toEqual([false, 0]);

        const consent =
          enabled === true && permitted === true && projectEnabled !== false && projectPermitted !== false;
        expect((await evaluate(request)).status).toBe(consent ? "completed" : "disabled");
        expect([hasRead(/TYPESAFE|CLOUDFLARE|\.env$/), mock.connections > 0]).toEqual([consent, consent]);
      },
    ),
  );
});
