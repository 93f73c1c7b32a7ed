// Scripts here are only ever text.
import fc from "fast-check";
import { it } from "vitest";
import { diskWith } from "../support/disk.ts";
import { decider, policyOf } from "../support/policy.ts";

const policy = policyOf([
  { paths: [".env", "*.pem"], access: ["read", "write"], action: "block" },
  { paths: ["src/gen/", "data/250.csv"], action: "block" },
  { command: "git push --force", action: "block" },
]);

/** Padding goes between the two halves. */
const SCRIPTS = [
  ["f=.env", "cat $f"],
  ["f=a; if t; then f=.env; fi", "cat $f"],
  ["d=docs; if t; then d=src; fi; n=a; if t; then n=gen; fi", "rm -r $d/$n"],
  ["flag=; if t; then flag=--force; fi", "git push $flag"],
  ["f=a; if t; then f=.env; fi", "sh -c 'cat $f'"],
  ['ship() { git push "$1"; }', "ship -f"],
  ["if t; then cd src; fi", "rm -r gen"],
  ["if t; then set -- .env; fi", 'cat "$1"'],
  [":", "rm data/{1..500}.csv"],
  [":", "tar cf /tmp/a.tar big"],
  [":", "find big -type f -delete"],
  ["f=a; if t; then f=b; fi", "cat $f; rm -r docs"],
];
const PADS = [
  (n) => `v${n}=1`,
  (n) => `if t; then w${n}=1; fi`,
  (n) => `p${n}() { :; }`,
  (n) => `test a && x${n % 3}=${n}`,
];
const COSTLY_PADS = [
  (n) => `if t; then cd d${n}; fi`,
  (n) => `if t; then q${n}() { :; }; fi`,
  (n) => `: {1..99}{1..99}${n}`,
];

function outcomes(pads) {
  const padding = fc.array(fc.tuple(fc.constantFrom(...pads), fc.nat(120)), { maxLength: 2 });
  return fc.tuple(fc.constantFrom(...SCRIPTS), padding, fc.nat(60)).map(([[start, end], runs, fileCount]) => {
    const lines = runs.flatMap(([pad, length], run) => Array.from({ length }, (_, n) => pad(run * 1000 + n)));
    const files = ["big/z/key.pem", "src/gen/a.ts", "docs/a.md"];
    const more = Array.from({ length: fileCount }, (_, n) => `big/file${n}`);
    return {
      plain: decider(policy, diskWith(files))({ shell: `${start}\n${end}` }).outcome,
      padded: decider(policy, diskWith([...more, ...files]))({ shell: [start, ...lines, end].join("\n") }).outcome,
    };
  });
}

it("more variables, branches, functions and files change no verdict", () => {
  fc.assert(
    fc.property(outcomes(PADS), ({ plain, padded }) => padded === plain),
    { numRuns: 150 },
  );
});

it("padding past a limit never lets a script pass that was stopped", () => {
  fc.assert(
    fc.property(outcomes([...PADS, ...COSTLY_PADS]), ({ plain, padded }) => plain === "allow" || padded !== "allow"),
    { numRuns: 100 },
  );
});
