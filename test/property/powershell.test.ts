import fc from "fast-check";
import { expect, it } from "vitest";
import { withoutPowerShellText } from "../../src/controls/audit/written-text.ts";
import { effectsOfScript } from "../../src/shell/effects.ts";
import { casesIn } from "../support/cases.ts";
import { diskWith } from "../support/disk.ts";

const disk = diskWith(["src/a.ts", ".env"]);
const effectsOf = (script) => effectsOfScript(script, disk.root, disk, { isPowerShell: true });
const example = fc.constantFrom(
  ...["powershell.txt", "powershell-everyday.txt"].flatMap(casesIn).map(({ shell }) => shell),
);

it("gives effects, and never throws, for any splice of two scripts", () => {
  const spliced = fc
    .tuple(example, fc.nat(), example, fc.nat())
    .map(([a, end, b, start]) => a.slice(0, end % a.length) + b.slice(start % b.length));
  const property = fc.property(spliced, (script) => {
    for (const effect of effectsOf(script)) effect.content?.();
    expect(withoutPowerShellText(script)).toBeTypeOf("string");
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 500) });
});

it("passes any text in single quotes to a program as it is", () => {
  const words = fc.array(fc.string({ unit: fc.constantFrom(...Array.from("a '\"`$@#(){};|&<>\\\n-é")) }), {
    maxLength: 4,
  });
  const property = fc.property(words, (argv) => {
    const script = `tool ${argv.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
    expect(effectsOf(script).map(({ invocation }) => invocation.argv)).toEqual([["tool", ...argv]]);
  });
  fc.assert(property);
});

const nestings = [
  (inner) => `if ($a) { 1 } else { ${inner} }`,
  (inner) => `$x = "a $(${inner}) b"`,
  (inner) => `& { ${inner} } | Out-Null`,
  (inner) => `@{ key = @(${inner}) }`,
  (inner) => `1, 2 | ForEach-Object { ${inner} }`,
  (inner) => `try { 1 } catch { ${inner} }`,
  (inner) => `iex '${inner.replaceAll("'", "''")}'`,
  (inner) => `pwsh -c '${inner.replaceAll("'", "''")}'`,
  (inner) => `pwsh -enc ${Buffer.from(inner, "utf16le").toString("base64")}`,
];

it("finds a command in any nesting", () => {
  const property = fc.property(fc.array(fc.constantFrom(...nestings), { maxLength: 5 }), (layers) => {
    const effects = effectsOf(layers.reduce((inner, nest) => nest(inner), "marker"));
    expect(effects.filter(({ kind }) => kind === "unresolved")).toEqual([]);
    expect(effects.map(({ invocation }) => invocation?.program)).toContain("marker");
  });
  fc.assert(property);
});
