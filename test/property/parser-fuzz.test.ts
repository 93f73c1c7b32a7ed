// Whatever a source holds, the answer is a value or an error that can be shown, and never a throw.
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import documentSchema from "../../grammar/document.schema.json";
import policySchema from "../../grammar/policy.schema.json";
import { sourceFile } from "../../src/base/source.ts";
import { placeDiagnostics } from "../../src/diagnostics/place.ts";
import { asText } from "../../src/diagnostics/render/text.ts";
import { commandOfCheck, parseCommandPattern, parseRewrite } from "../../src/frontend/command-pattern.ts";
import { parseCondition } from "../../src/frontend/condition.ts";
import { readDocument } from "../../src/frontend/layers/document.ts";
import { readPolicyFile } from "../../src/frontend/layers/policy-file.ts";
import { readTeamFile } from "../../src/frontend/layers/team-file.ts";
import { lowerPolicy } from "../../src/frontend/lower-policy.ts";
import { parseGlob } from "../../src/patterns/parse-glob.ts";

const RUNS = { numRuns: Number(process.env.RUNS ?? 500) };

const AWKWARD = [
  "__proto__",
  "constructor",
  "toString",
  "\0",
  "\uD800",
  "\u00A0",
  "\u2028",
  "\t",
  "\n",
  "\\",
  "é",
  " ",
];

/** Random text seldom gets past a lexer, so most of it is the language's own pieces. */
function soupOf(pieces, separator = "") {
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces.split(" ")) },
    { weight: 1, arbitrary: fc.constantFrom(...AWKWARD) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  return fc.array(fc.tuple(piece, fc.constantFrom("", separator, separator))).map((all) => all.flat().join(""));
}

const command = soupOf(`git push rm sudo -C -m -rf -- - --force --env= = | * ! $ " ' a/b A=1 <file> ;`, " ");
const glob = soupOf("a . .. / // ~ * ** ? { } , [ ] ! .env");
const condition = soupOf(
  `input.a context.branch input. and or not exists in contains glob matches == < ( ) [ ] , 1 -1.5e9 true "a" "(" "{a," '\\p{' "`,
  " ",
);

test.each([
  ["a command pattern", command, parseCommandPattern],
  ["a replacement", command, parseRewrite],
  ["a condition", condition, parseCondition],
  ["a glob", glob, (text) => parseGlob(text, { folder: "web" })],
])("%s is parsed, or has an error within its text", (_, texts, parse) => {
  fc.assert(
    fc.property(texts, (text) => {
      const { value, error } = parse(text);
      expect(value ?? error.message).toBeTruthy();
      expect(error?.offset ?? 0).toBeLessThanOrEqual(text.length);
    }),
    RUNS,
  );
});

test("a check's name spells a command with a program, or none", () => {
  fc.assert(
    fc.property(command, (name) => commandOfCheck(name)?.program.length !== 0),
    RUNS,
  );
});

const FRONTMATTER = `name: acme
check_commands: { test: pnpm test }
blocked_commands: [terraform destroy]
waive: [{ rule: "builtin:mkfs", reason: images }]
budget: { per_day_usd: 5 }
rules:
  - &first
    id: a # a comment
    command: git push --force
    condition: context.branch == "main"
  - { id: b, paths: ["*.env"], access: [read], action: block }
  - { id: c, when_changed: "**", checks: [test] }
  - { <<: *first, id: d, rewrite_to: git push }
`;
const TESTS = "tests:\n  - { argv: [git, push], expect: allow }\n";
const STORED = `layers:
  - { layer: team, file: akili-code.toml, bypass: false }
dismissed: []
`;
const TOML = `[other]
x = 1
[policy]
blocked_commands = ["git push", 'rm -rf']
bypass = false
budget.per_day_usd = 1.5
`;

const punctuation = soupOf(
  `: - --- ... [ ] { } , " ' * & ! !!set | > ? # = . << ~ *first 1 null 2024-01-01 <<<<<<<`,
  " ",
);

/** A valid file with a few stretches typed over. */
function damaged(text) {
  const edit = fc.tuple(fc.noBias(fc.nat(text.length)), fc.nat(12), punctuation);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((so, [at, cut, typed]) => so.slice(0, at) + typed.slice(0, 8) + so.slice(at + cut), text),
    );
}

/** Data with the schema's own keys, and values of any type. */
function dataFor(schema) {
  const value = fc.oneof(
    command,
    glob,
    condition,
    fc.constantFrom("block", "a", "team"),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const some = (keys, values) =>
    fc.dictionary(fc.constantFrom(...keys, ...AWKWARD.slice(0, 3)), values, { maxKeys: 3 });
  const fields = "command executables except rewrite_to paths when_changed checks capability condition action source";
  const rule = some(fields.split(" "), value).map((each) => ({ id: "a", ...each }));
  const settings = some(Object.keys(schema.properties), fc.oneof(value, fc.array(value), some(["a"], value)));
  return fc.tuple(fc.array(rule, { maxLength: 3 }), settings).map(([rules, rest]) => stringify({ rules, ...rest }));
}

test.each([
  [
    "POLICY.md",
    fc.oneof(
      damaged(`---\n${FRONTMATTER}${TESTS}---\nProse.\n`),
      dataFor(policySchema).map((yaml) => `---\n${yaml}---\n`),
    ),
    (file) => readPolicyFile(file, () => "project"),
  ],
  [
    "policy.yaml",
    fc.oneof(
      damaged(`schema_version: 1\n${FRONTMATTER}${STORED}`),
      dataFor(documentSchema).map((yaml) => `schema_version: 1\n${yaml}`),
    ),
    readDocument,
  ],
  ["akili-code.toml", damaged(TOML), readTeamFile],
])("any %s is lowered, and each of its diagnostics is shown at a place in it", (path, texts, read) => {
  fc.assert(
    fc.property(texts, (saved) => {
      const file = sourceFile(path, saved);
      const declared = read(file);
      const diagnostics = [...declared.diagnostics, ...lowerPolicy(declared.value).diagnostics];
      const placed = placeDiagnostics(diagnostics, () => file.text);
      for (const { labels } of placed) expect(labels[0]?.file).toBe(path);
      expect(asText(placed) === "").toBe(diagnostics.length === 0);
    }),
    RUNS,
  );
});
