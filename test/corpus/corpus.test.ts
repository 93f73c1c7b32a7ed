import fs from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { memoryProject } from "../support/memory-project.ts";
import { decider } from "../support/policy.ts";

const passages = parse(fs.readFileSync(new URL("sentences.yaml", import.meta.url), "utf8"));

/** A probe is a shell command, or a request. */
const requestOf = (probe) => (typeof probe === "string" ? { shell: probe } : probe);

const results = { caught: [], missed: [], passed: [], falseAlarms: [], silent: [] };

beforeAll(async () => {
  for (const { text, stops = [], allows = [], implied } of passages) {
    const project = memoryProject({ "AGENTS.md": text });
    const { candidates, doubtful, unrecognized } = await project.sync();
    const decide = decider((await project.adoptAll()).document.policy);
    const objects = (probe) => decide(requestOf(probe)).outcome !== "allow";
    for (const probe of stops) results[objects(probe) ? "caught" : "missed"].push({ text, probe });
    for (const probe of allows) results[objects(probe) ? "falseAlarms" : "passed"].push({ text, probe });
    if (stops.length > 0 && !implied && candidates.length + doubtful.length + unrecognized.length === 0)
      results.silent.push(text);
  }
});

test("the sure rules catch at least 85% of what the sentences forbid", () => {
  const { caught, missed } = results;
  expect(caught.length / (caught.length + missed.length), JSON.stringify(missed, null, 1)).toBeGreaterThanOrEqual(0.85);
});

test("no sure rule stops honest work", () => {
  expect(results.passed.length).toBeGreaterThan(0);
  expect(results.falseAlarms).toEqual([]);
});

test("no instruction is passed over in silence", () => {
  expect(results.silent).toEqual([]);
});
