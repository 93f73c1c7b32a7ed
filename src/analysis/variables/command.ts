import type { Invocation } from "../../ir/invocation.ts";
import { viewOf } from "../../patterns/command-view.ts";
import type { Effort } from "../logic/effort.ts";
import { type Clue, type Fact, NO_CLUES, oneStartingWith, startingWith } from "../logic/clue.ts";
import type { Demand, Variable } from "../logic/formula.ts";
import { findText } from "../texts/find-text.ts";
import { ANY_TEXT, oneOf, type TextSet } from "../texts/text-set.ts";
import { addFlag, argvOf, type Draft, READING_COST } from "./command-flags.ts";
import { type CommandTest, isSpeltIn, passesCommand } from "./command-test.ts";
import { bySide } from "./text.ts";

function ofKind<Kind extends CommandTest["kind"]>(
  tests: readonly CommandTest[],
  kind: Kind,
): Extract<CommandTest, { kind: Kind }>[] {
  return tests.filter((test): test is Extract<CommandTest, { kind: Kind }> => test.kind === kind);
}

/** The word that follows `before`. A subcommand is in a set if any one of its names is. */
function chooseOperand(
  before: readonly string[],
  inside: TextSet[],
  outside: TextSet[],
  effort: Effort,
): string | undefined {
  const fits = (word: string): boolean => {
    if (inside.length + outside.length < 2) return true;
    effort.spend(READING_COST);
    const operand = viewOf([...before, word]).operands[before.length - 1] ?? { spellings: [word] };
    return inside.every((set) => isSpeltIn(set, operand)) && !outside.some((set) => isSpeltIn(set, operand));
  };
  const members = inside.find((set) => set.members)?.members;
  if (members) return members.find(fits);
  const word = findText([ANY_TEXT, ...inside], outside, effort);
  return word === undefined || fits(word) ? word : chooseOperand(before, inside, [...outside, oneOf([word])], effort);
}

/** The program, and no more operands than `wanted` calls for: a further one could only pass more of `forbidden`. */
function chooseWords(wanted: CommandTest[], forbidden: CommandTest[], effort: Effort): string[] | undefined {
  const programs = (tests: CommandTest[]): TextSet[] => ofKind(tests, "program").map(({ set }) => set);
  const program = findText([...programs(wanted), ANY_TEXT], programs(forbidden), effort);
  if (program === undefined) return undefined;

  const words = [program];
  const count = Math.max(0, ...wanted.map((test) => ("place" in test ? test.place + 1 : 0)));
  for (let place = 0; place < count; place += 1) {
    const here = (tests: CommandTest[]): TextSet[] =>
      ofKind(tests, "operand").flatMap((test) => (test.place === place ? test.set : []));
    const word = chooseOperand(words, here(wanted), here(forbidden), effort);
    if (word === undefined) return undefined;
    words.push(word);
  }
  return words;
}

function chooseLeads(wanted: CommandTest[], forbidden: CommandTest[], effort: Effort): Map<number, string> | undefined {
  const leads = new Map<number, string>();
  for (const { place } of ofKind(wanted, "lead")) {
    const here = (tests: CommandTest[]): TextSet[] =>
      ofKind(tests, "lead").flatMap((test) => (test.place === place ? test.name : []));
    const name = findText(here(wanted), here(forbidden), effort);
    if (name === undefined) return undefined;
    leads.set(place, name);
  }
  return leads;
}

function chooseCommand(demands: readonly Demand<CommandTest>[], effort: Effort): { value: Invocation } | undefined {
  const [wanted, forbidden] = bySide(demands);
  const [program, ...operands] = chooseWords(wanted, forbidden, effort) ?? [];
  const leads = chooseLeads(wanted, forbidden, effort);
  if (program === undefined || !leads) return undefined;

  const noFlags = ofKind(forbidden, "flag");
  const draft = ofKind(wanted, "flag").reduce<Draft | undefined>(
    (before, test) => before && addFlag(before, test, noFlags, effort),
    { program, operands, leads, front: [], back: [], endsOptions: false },
  );
  effort.spend(READING_COST);
  const value = draft && viewOf(argvOf(draft));
  // An operand can amount to a flag, as `+main` does to `--force`.
  return value && !noFlags.some((test) => passesCommand(value, test)) ? { value } : undefined;
}

function wordClues(aspect: string, { members, facets }: TextSet, aliases: readonly string[] = []): Clue[][] {
  const starts = members ? [...members, ...aliases].map((word) => `${word}/`) : [facets?.head ?? ""];
  return starts.map((start) => [startingWith(aspect, start)]);
}

function cluesOf({ test, wanted }: Demand<CommandTest>): readonly (readonly Clue[])[] {
  if (!wanted || test.kind === "lead") return NO_CLUES;
  if (test.kind === "program") return wordClues("program", test.set);
  if (test.kind === "operand") return wordClues(`operand ${test.place}`, test.set, test.aliases);
  const values = test.within?.value?.members?.map((value) => `${value}/`) ?? [""];
  const starts = test.within?.name.members?.flatMap((name) => values.map((value) => `${name}=${value}`));
  return starts?.map((start) => [oneStartingWith("flag", start)]) ?? NO_CLUES;
}

function factsOf({ program, operands, flags }: Invocation): Fact[] {
  return [
    ["program", `${program}/`],
    ...operands.flatMap(({ spellings }, place) => spellings.map((word): Fact => [`operand ${place}`, `${word}/`])),
    ...flags.flatMap(({ spellings, value = "" }) => spellings.map((name): Fact => ["flag", `${name}=${value}/`])),
  ];
}

export const COMMAND: Variable<Invocation, CommandTest> = {
  name: "command",
  initial: { argv: ["x"], program: "x", operands: [], flags: [] },
  passes: passesCommand,
  choose: chooseCommand,
  clues: cluesOf,
  facts: factsOf,
};
