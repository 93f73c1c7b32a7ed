// A message is modelled as one line.
import { all, any, type Formula, is, not, valueOf } from "../../analysis/solver/logic/formula.ts";
import { ifMissing, onText } from "../../analysis/solver/sets/conditions.ts";
import { governedBy } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { forbiddenSet, plainlyAbout, searchSet } from "../../analysis/solver/sets/texts.ts";
import { oneOf, regexSet } from "../../analysis/solver/texts/text-set.ts";
import { choiceVariable, CWD, textVariable } from "../../analysis/solver/variables/text.ts";
import { MESSAGE_KINDS, type MessageKind } from "../../ir/written.ts";
import { conventionalRegex, GENERATED_SUBJECT, mayBeGenerated } from "./match.ts";
import type { MessageRule } from "./rule.ts";

const MESSAGE = textVariable("message", "x", { ...regexSet(String.raw`\S(?:[^\n\r\0]*\S)?`), suggestions: ["x"] });
const TEXT_OF = choiceVariable("text of", "commit", oneOf(MESSAGE_KINDS));

function breaksFormat({ requires, conventional }: MessageRule): Formula {
  const examples = (conventional?.length ? conventional : ["feat"]).map((type) => `${type}: x`);
  const formats = [
    ...(conventional ? [is(MESSAGE, searchSet(conventionalRegex(conventional), examples))] : []),
    ...(requires.length > 0 ? [any(requires.map(({ text }) => is(MESSAGE, searchSet(text))))] : []),
  ];
  const isGenerated = all([
    is(TEXT_OF, oneOf(MESSAGE_KINDS.filter(mayBeGenerated))),
    is(MESSAGE, searchSet(GENERATED_SUBJECT)),
  ]);
  return all([not(all(formats)), not(isGenerated)]);
}

export const messageSets: KindSets<MessageRule> = {
  inputNames: () => ["message"],
  inputs: ([, name, ...deeper], test) =>
    name === "message" && deeper.length === 0 ? onText(MESSAGE, test) : ifMissing(test),
  requests: (rule, { precision }) =>
    all([
      is(TEXT_OF, oneOf(rule.textOf)),
      any([
        ...rule.forbids.map((pattern) => is(MESSAGE, forbiddenSet(pattern, pattern.kind === "text"))),
        breaksFormat(rule),
      ]),
      governedBy(rule, CWD),
      plainlyAbout(precision, [...rule.forbids, ...rule.requires, ...(rule.conventional ? [{ text: "" }] : [])]),
    ]),
  witness: (model) => ({ message: valueOf(model, MESSAGE), text_of: valueOf(model, TEXT_OF) as MessageKind }),
  narrowsWhenPlain: () => true,
  atoms: (rule) =>
    rule.textOf.flatMap((of) => {
      const empty = { ...rule, textOf: [of], forbids: [], requires: [], conventional: undefined };
      return [
        ...rule.forbids.map((pattern) => ({ ...empty, forbids: [pattern] })),
        ...(rule.requires.length > 0 ? [{ ...empty, requires: rule.requires }] : []),
        ...(rule.conventional ? [{ ...empty, conventional: rule.conventional }] : []),
      ];
    }),
};
