import fs from "node:fs";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { audit } from "../../../src/controls/audit/append.ts";
import { scratchFolder } from "../../support/project.ts";

test("an entry's time is written as `toISOString` writes it", () => {
  const root = scratchFolder();
  const dates = fc.sample(fc.date({ min: new Date(0), max: new Date("9999-01-01"), noInvalidDate: true }), 100);
  onTestFinished(() => void vi.useRealTimers());
  for (const date of dates) {
    vi.setSystemTime(date);
    audit(root, { host: "claude", outcome: "allow", rules: [] });
  }
  const lines = fs.readFileSync(`${root}/.agentkit/audit.log`, "utf8").trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).time)).toEqual(dates.map((date) => date.toISOString()));
});
