import fc from "fast-check";
import { expect, it } from "vitest";
import { plainCommands } from "../../src/hook/plain-script.ts";
import { compiled } from "../support/project.ts";
import { runAgent } from "./support/agent.ts";
import { codex } from "./support/codex.ts";

const textOf = (characters, minLength) => fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength: 4 });

// The words go to `true`, so that a script which slips through does nothing but make its marker.
const word = fc.oneof(
  textOf("a1_@%+:,./=-", 1),
  textOf('a #*é;&|\n"$\\~{', 0).map((text) => `'${text}'`),
  textOf("a #*é;&|\n'!~{", 0).map((text) => `"${text}"`),
);
const separator = fc.constantFrom(" && ", "&&", "; ", " | ", "\n", " ||\t");
const script = fc.tuple(separator, fc.array(word, { maxLength: 3 }), fc.constantFrom("", "\n"));

it("codex holds its rules against every script that the hook takes for plain", async () => {
  const scripts = fc
    .sample(script, { numRuns: 120, seed: Number(process.env.SEED ?? 1) })
    .map(([joint, words, end], index) => ({
      marker: `m${index}`,
      text: `touch m${index}${joint}${["true", ...words].join(" ")}${end}`,
    }))
    .filter(({ text }) => plainCommands(text).length > 0);
  expect(scripts.length).toBeGreaterThan(60);

  const repo = compiled({ targets: ["codex"], rules: [{ id: "no-touch", command: "touch", action: "block" }] });
  const control = { marker: "control", text: "touch control && true =a" };
  const all = [...scripts, control];
  await runAgent(
    codex,
    repo,
    all.map(({ text }) => codex.shell(text)),
  );
  expect(all.filter(({ marker }) => repo.has(marker))).toEqual([control]);
});
