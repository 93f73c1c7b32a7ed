import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSentence } from "../../grammar/sentence/parser.ts";
import { tagsOf } from "../../grammar/sentence/tagger.ts";
import { sourceFile } from "../../src/base/source.ts";
import { fileContextOf } from "../../src/instructions/file-context.ts";
import { outlineOf, sentencesOf } from "../../src/instructions/outline/outline.ts";
import { extractRules } from "../../src/instructions/rules/extract.ts";
import { mayGiveRule } from "../../src/instructions/rules/triage.ts";
import { adopted, read, rulesIn } from "../support/instructions.ts";
import { lowerLayers } from "../support/policy.ts";

const WORDS =
  `never,don't,always,must,avoid,ask,only,no,not,use,run,running,edit,edited,commit,push,pass,is,requires,before,
  after,if,unless asked,without,except,instead of,like,with,for,to,in,and,or,but,the,it,these,you,files,generated,changes,
  main,docs-only,zebra,npm,a.json,(,),:,;,—,.,",❌,\`pnpm\`,\`git push -f\`,\`--force\`,\`uv run pytest\`,\`gen/\`,
  \`*.go\``.split(/,\s*/);
const LAYOUT = ["\n", "\n\n", "\n- ", "\n  - ", "\n## ", "\n```\n", " # ", " | ", "\n| - | - |\n", "**", "`", "\n> "];

const word = fc.constantFrom(...WORDS, ",");
const code = fc.string({ unit: fc.constantFrom(..."ag /.*{},|<>$!'\"-=;&\\".split(""), "git", "make") });
const anyCode = code.map((text) => `\`${text}\``);
const sentence = fc.array(word, { maxLength: 25, size: "max" }).map((words) => words.join(" "));
const order = fc
  .tuple(
    fc.constantFrom("Never run", "Never edit", "Always use", "Before committing, run", "Use"),
    anyCode,
    word,
    anyCode,
  )
  .map((words) => words.join(" "));
const piece = fc.oneof(sentence, order, fc.constantFrom(...LAYOUT), fc.string({ unit: "binary" }));
const markdown = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(" "));

const namesIn = (tree) => JSON.stringify(tree).match(/"sense":"code"/g)?.length ?? 0;

test("every run of words parses, and loses no name", () => {
  fc.assert(
    fc.property(sentence, (text) => {
      const tags = tagsOf(text);
      expect(namesIn(parseSentence(tags))).toBe(namesIn(tags));
    }),
    { numRuns: 500 },
  );
});

test("every proposal lowers, and cites a sentence that drift can find", () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const { specs, sentences } = read(text);
      expect(lowerLayers({ project: { rules: adopted(text) } }).diagnostics).toEqual([]);
      expect(sentencesOf(sourceFile("AGENTS.md", text))).toEqual(sentences());
      for (const { sentence } of specs) expect(sentences()).toContainEqual(sentence);
    }),
    { numRuns: 150 },
  );
});

test("wrapping a paragraph changes neither its sentences nor its rules", () => {
  const textsOf = (text) =>
    read(text)
      .sentences()
      .map((each) => each.text);
  fc.assert(
    fc.property(sentence, fc.infiniteStream(fc.boolean()), (words, breaks) => {
      const text = `So ${words}`;
      const wrapped = text.replace(/ /g, () => (breaks.next().value ? "\n" : " "));
      expect([textsOf(wrapped), rulesIn(wrapped)]).toEqual([textsOf(text), rulesIn(text)]);
    }),
    { numRuns: 100 },
  );
});

const LEAD_INS = [
  "Notes",
  "Never",
  "Before committing",
  "Frontend",
  "Rust changes",
  "If you change `a.ts`, also update",
];
const OPENINGS = [
  "",
  "Use",
  "Run",
  "Update",
  "Add",
  "Skip",
  "Remove",
  "Omit",
  "Keep",
  "We use",
  "Prefix commands with",
  "Ask before running",
  "Get approval for",
  "Each PR adds",
  "Changes to `a.ts` need",
  "Package manager:",
  "Add tests, then run",
  "Sign commits with",
];
const OBJECTS = [
  "`pnpm`",
  "`make lint`",
  "`vet`",
  "`b.ts`",
  "a changeset",
  "it",
  "named exports",
  "`console.log`",
  "`make a && make b`",
  "`make a` and `make b`",
  "`git commit -s`",
];
const ENDINGS = [
  "",
  "only",
  "before committing",
  "for all scripts",
  "for docs-only changes",
  "and `a.ts` in sync",
  "passes",
  "needs approval",
  "for generated files",
  "only when asked",
  "to verify your changes",
];

test("a statement that is not parsed would have given no rule", () => {
  const [leadIn, ...parts] = [LEAD_INS, OPENINGS, OBJECTS, ENDINGS].map((list) => fc.constantFrom(...list));
  const item = fc.tuple(...parts).map((words) => `- ${words.join(" ").trim()}`);
  const list = fc.tuple(leadIn, item, item, item).map(([lead, ...items]) => `${lead}:\n\n${items.join("\n")}`);
  fc.assert(
    fc.property(fc.oneof(list, list, markdown), (text) => {
      const statements = outlineOf(sourceFile("AGENTS.md", text));
      const file = fileContextOf(statements, [], "", { hasPath: () => false, hasScript: () => true });
      const skipped = statements
        .map((statement) => ({ ...file, statement, neighbours: [] }))
        .filter((context) => !mayGiveRule(context));
      const drafts = skipped.flatMap(extractRules).flatMap(({ extractions }) => extractions.map(({ draft }) => draft));
      expect(drafts.filter(Boolean)).toEqual([]);
    }),
    { numRuns: 1500 },
  );
});
