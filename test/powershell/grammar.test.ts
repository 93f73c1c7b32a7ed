// Holds the grammar against PowerShell's own parser, which is given each script as data and runs none.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { globbySync } from "globby";
import { afterAll, expect, it } from "vitest";
import { parsePowerShell } from "../../grammar/powershell/parser.ts";
import { casesIn } from "../support/cases.ts";

const home = fs.mkdtempSync(path.join(os.tmpdir(), "policy-powershell-"));
afterAll(() => fs.rmSync(home, { recursive: true }));

function pwsh(args, input = "") {
  const env = { PATH: process.env.PATH, HOME: home, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const options = { input, env, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
  return execFileSync("pwsh", ["-NoProfile", "-NonInteractive", ...args], options).trim();
}

function realParses(scripts) {
  const lines = pwsh(["-File", path.join(import.meta.dirname, "parse.ps1")], JSON.stringify(scripts)).split("\n");
  expect(lines).toHaveLength(scripts.length);
  return lines.map((line) => JSON.parse(line));
}

function commandsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  // `using` is a statement to PowerShell, and to us a command that does nothing.
  const own = node.kind === "command" && node.name.text !== "using" ? [[node.name, ...node.args]] : [];
  return [...own, ...Object.values(node).flatMap(commandsIn)];
}

/** Where each word ends, and its text if that is constant. */
function wordsOf(script, words) {
  // PowerShell splits `-Da.b` in two, which no author means, and keeps all that follows `--%` in one.
  const isWhole = !words.some(({ start, end }) =>
    /^(?:-[^-\s]*[.[]|--%)/.test(script.slice(start, Math.max(end, start + 40))),
  );
  const shown = ({ start, end, text }) => (/^[-+.\d]/.test(script[start]) ? `${end}` : `${end} ${text ?? ""}`);
  return (isWhole && !script.includes("--%") ? words : words.slice(0, 1)).map(shown).join(" | ");
}

const extentOf = (_script, words) => `${words[0].start} to ${words.at(-1).end}`;

/** How our reading differs from PowerShell's, for each script that it accepts. By extent, a refusal is no difference. */
function differences(scripts, shown = wordsOf) {
  const parses = realParses(scripts);
  const valid = scripts.flatMap((script, at) => (parses[at].isValid ? { script, ...parses[at] } : []));
  const found = valid.flatMap(({ script, commands }) => {
    const { statements, error, mayBeBash } = parsePowerShell(script);
    if (error) return shown === extentOf && !mayBeBash ? [] : { script: script.slice(0, 300), error };
    const theirs = new Set(commands.map(({ words }) => shown(script, words)));
    const ours = new Set(commandsIn(statements).map((words) => shown(script, words)));
    const [missed, added] = [
      [...theirs].filter((each) => !ours.has(each)),
      [...ours].filter((each) => !theirs.has(each)),
    ];
    return missed.length + added.length > 0 ? { script: script.slice(0, 300), missed, added } : [];
  });
  return { valid: valid.length, found };
}

const cases = ["powershell.txt", "powershell-everyday.txt"].flatMap(casesIn).map(({ shell }) => shell);

it("reads the cases as PowerShell does", () => {
  const { valid, found } = differences(
    cases.flatMap((script) => [...new Set([script, script.replaceAll("\n", "\r\n")])]),
  );
  expect(found).toEqual([]);
  expect(valid).toBeGreaterThan(cases.length * 0.95);
});

it("reads the scripts that come with PowerShell as it does", () => {
  const files = globbySync("**/*.{ps1,psm1}", { cwd: pwsh(["-Command", "$PSHOME"]), absolute: true });
  const scripts = files
    .map((file) => fs.readFileSync(file, "utf8").replace(/^\uFEFF/, ""))
    .filter((text) => !text.includes("\0"));
  const { valid, found } = differences(scripts);
  expect(found).toEqual([]);
  expect(valid).toBeGreaterThan(5);
});

it("finds PowerShell's commands in a damaged case, or refuses it", () => {
  const marks = [
    ..."\"'`$@#(){}[]|&;,.:=-+<>%?!*\\ \n".split(""),
    "",
    "$(",
    "@(",
    "<#",
    "#>",
    "--",
    "2>",
    "\u2019",
    "\u201c",
  ];
  const damaged = fc
    .tuple(fc.constantFrom(...cases), fc.nat(), fc.constantFrom(...marks), fc.nat(1))
    .map(
      ([script, at, mark, cut]) =>
        script.slice(0, at % script.length) + mark + script.slice((at % script.length) + cut),
    );
  const { valid, found } = differences(fc.sample(damaged, 4000), extentOf);
  expect(found).toEqual([]);
  expect(valid).toBeGreaterThan(2000);
});
