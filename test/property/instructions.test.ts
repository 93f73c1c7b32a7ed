import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSentence } from "../../grammar/sentence/parser.ts";
import { tagsOf } from "../../grammar/sentence/tagger.ts";
import { sourceFile } from "../../src/base/source.ts";
import { sentencesOf } from "../../src/instructions/outline/outline.ts";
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
