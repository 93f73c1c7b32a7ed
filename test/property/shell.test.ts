// Scripts here are only ever text. `bash -n` parses one, and runs nothing.

import { spawnSync } from "node:child_process";
import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import { EMPTY_SYSTEM } from "../../src/ir/system.ts";
import { nameMatcher } from "../../src/programs/name-pattern.ts";
import { effectsOfScript } from "../../src/shell/effects.ts";
import { quoteWord, scriptOf } from "../../src/shell/quote.ts";
import { spliceScript } from "../../src/shell/splice.ts";
import { diskWith } from "../support/disk.ts";
import { causesOf, effectsOf } from "../support/effects.ts";

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength });
const AWKWARD = [..."ab1 \t'\"\\$`*?[]{},~#!=&|;<>()-é".split(""), "🙂", "\u00a0", "\uffff"];
const lineWord = textOf(AWKWARD, 6);
const anyWord = fc.oneof(textOf([...AWKWARD, "\n", "\r"], 6), fc.constantFrom("if", "time", "a=b", "{", "[[", "!"));

const doubleQuoted = (text) => `"${text.replace(/[$`"\\]/g, "\\$&")}"`;

/** Ways to put a script inside another so that it still runs. `n` is the depth. */
const NESTINGS = [
  (script) => `x 'tool' && ${script}`,
  (script) => `if x; then\n${script}\nfi # tool`,
  (script) => `(\n${script}\n) | x`,
  (script) => `x "$(\n${script}\n)"`,
  (script) => `x <(\n${script}\n)`,
  (script, n) => `f${n}() {\n${script}\n}; f${n}`,
  (script) => `bash -c ${quoteWord(script)}`,
  (script) => `sudo sh -c ${doubleQuoted(script)}`,
  (script) => `eval ${doubleQuoted(script)}`,
  (script) => `sh <<< ${quoteWord(script)}`,
  (script, n) => `{ sh <<'END${n}'\n${script}\nEND${n}\n}`,
  (script, n) => `{ sh <<END${n}\n${script.replace(/[$`\\]/g, "\\$&")}\nEND${n}\n}`,
];
const nestings = fc.array(fc.constantFrom(...NESTINGS), { maxLength: 4 });
const nested = (layers, argv) => layers.reduce((script, layer, n) => layer(script, n), scriptOf(argv));
const toolsIn = (script) => effectsOf("command", script).filter(({ invocation }) => invocation.program === "tool");
const argvsIn = (script) => toolsIn(script).map(({ invocation }) => invocation.argv);

describe("quoting", () => {
  it("gives a script that runs exactly the argv", () => {
    fc.assert(
      fc.property(fc.array(anyWord, { minLength: 1, maxLength: 4 }), (argv) => {
        const effects = effectsOfScript(scriptOf(argv), "/project", EMPTY_SYSTEM);
        expect(effects[0]).toMatchObject({ kind: "command", invocation: { argv } });
      }),
      { numRuns: 1000 },
    );
  });

  it("keeps a command whole at any depth", () => {
    fc.assert(
      fc.property(nestings, fc.array(lineWord, { maxLength: 3 }), (layers, words) => {
        expect(argvsIn(nested(layers, ["tool", ...words]))).toEqual([["tool", ...words]]);
      }),
      { numRuns: 500 },
    );
  });
});

describe("splicing", () => {
  it("gives the edited command at any depth, and leaves the others", () => {
    const othersIn = (script) => effectsOf("command", script).map(({ invocation }) => invocation.program);
    fc.assert(
      fc.property(nestings, lineWord, fc.array(lineWord, { maxLength: 2 }), (layers, last, words) => {
        const script = nested(layers, ["tool", "old", last]);
        const spliced = spliceScript(script, [{ command: toolsIn(script)[0], edits: [{ index: 1, words }] }]);
        expect(argvsIn(spliced)).toEqual([["tool", ...words, last]]);
        expect(othersIn(spliced)).toEqual(othersIn(script));
      }),
      { numRuns: 500 },
    );
  });
});

const TOKENS =
  `a b=c $b "$@" \${b:-c} \${b%c} $( $(( ) )) ( (( { } {a,b} {1..3} [[ ]] [ ] * ** ~ \\ ' " \` ; ;; & && | || ! < > >& <<E E <<< <(
  # - -- -c -r -I {} if then else fi for in do done while case esac f() f function cd eval sh sudo xargs find -exec -delete rm
  cp git add set shift read local echo`.split(/\s+/);
const soup = fc
  .array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(" ", " ", " ", "", "\n")), { maxLength: 12 })
  .map((pairs) => pairs.flat().join(""));

describe("any text", () => {
  it("is read without an error, into normal paths", () => {
    const disk = diskWith(["a/b", "c"]);
    fc.assert(
      fc.property(fc.oneof(soup, soup, fc.string({ unit: "binary" })), (script) => {
        for (const { path } of effectsOf("path", script, disk))
          expect(path).toMatch(/^\/$|^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/);
      }),
      { numRuns: 5000 },
    );
  });

  const bashRefuses = (script) =>
    spawnSync("bash", ["-O", "extglob", "-n"], { input: script, env: { PATH: process.env.PATH } }).status !== 0;
  it.skipIf(bashRefuses("true"))("is unresolved if bash cannot parse it", () => {
    fc.assert(
      fc.property(soup, (script) => causesOf(script).length > 0 || !bashRefuses(script)),
      { numRuns: 500 },
    );
  });
});

describe("a wildcard", () => {
  it("matches the names that picomatch matches", () => {
    const pattern = fc.array(fc.constantFrom("a", "b", "*", "?", "[ab]", "[^a]", "[a-c]"), {
      minLength: 1,
      maxLength: 5,
    });
    fc.assert(
      fc.property(pattern, textOf(["a", "b", "c"], 5), (parts, name) => {
        fc.pre(name !== "" && !parts.join("").includes("**"));
        expect(nameMatcher(parts.join(""))(name)).toBe(picomatch.isMatch(name, parts.join("")));
      }),
      { numRuns: 1000 },
    );
  });
});
