import type { Invocation } from "../../../ir/invocation.ts";
import { viewOf } from "../../../patterns/command-view.ts";
import {
  type Constraint,
  type IndexKey,
  type KeyRange,
  NO_RANGES,
  oneStartingWith,
  startingWith,
  type Variable,
} from "../logic/formula.ts";
import type { Fuel } from "../logic/fuel.ts";
import { findText } from "../texts/find-text.ts";
import { ANY_TEXT, oneOf, type TextSet } from "../texts/text-set.ts";
import { addFlag, argvOf, PARSE_COST, type PartialCommand } from "./command-flags.ts";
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
  fuel: Fuel,
): string | undefined {
  const fits = (word: string): boolean => {
    if (inside.length + outside.length < 2) return true;
    fuel.spend(PARSE_COST);
    const operand = viewOf([...before, word]).operands[before.length - 1] ?? { spellings: [word] };
    return inside.every((set) => isSpeltIn(set, operand)) && !outside.some((set) => isSpeltIn(set, operand));
  };
  const members = inside.find((set) => set.members)?.members;
  if (members) return members.find(fits);
  const word = findText([ANY_TEXT, ...inside], outside, fuel);
  return word === undefined || fits(word) ? word : chooseOperand(before, inside, [...outside, oneOf([word])], fuel);
}

/**
 * The program, and the fewest operands that `wanted` needs. A further operand could only pass more tests of
 * `forbidden`.
 */
function chooseWords(wanted: CommandTest[], forbidden: CommandTest[], fuel: Fuel): string[] | undefined {
  const programs = (tests: CommandTest[]): TextSet[] => ofKind(tests, "program").map(({ set }) => set);
  const program = findText([...programs(wanted), ANY_TEXT], programs(forbidden), fuel);
  if (program === undefined) return undefined;

  const words = [program];
  const count = Math.max(0, ...wanted.map((test) => ("position" in test ? test.position + 1 : 0)));
  for (let position = 0; position < count; position += 1) {
    const here = (tests: CommandTest[]): TextSet[] =>
      ofKind(tests, "operand").flatMap((test) => (test.position === position ? test.set : []));
    const word = chooseOperand(words, here(wanted), here(forbidden), fuel);
    if (word === undefined) return undefined;
    words.push(word);
  }
  return words;
}

function chooseLeads(wanted: CommandTest[], forbidden: CommandTest[], fuel: Fuel): Map<number, string> | undefined {
  const leads = new Map<number, string>();
  for (const { position } of ofKind(wanted, "lead")) {
    const here = (tests: CommandTest[]): TextSet[] =>
      ofKind(tests, "lead").flatMap((test) => (test.position === position ? test.name : []));
    const name = findText(here(wanted), here(forbidden), fuel);
    if (name === undefined) return undefined;
    leads.set(position, name);
  }
  return leads;
}

function chooseCommand(constraints: readonly Constraint<CommandTest>[], fuel: Fuel): { value: Invocation } | undefined {
  const [wanted, forbidden] = bySide(constraints);
  const [program, ...operands] = chooseWords(wanted, forbidden, fuel) ?? [];
  const leads = chooseLeads(wanted, forbidden, fuel);
  if (program === undefined || !leads) return undefined;

  const noFlags = ofKind(forbidden, "flag");
  const draft = ofKind(wanted, "flag").reduce<PartialCommand | undefined>(
    (before, test) => before && addFlag(before, test, noFlags, fuel),
    { program, operands, leads, front: [], back: [], endsOptions: false },
  );
  fuel.spend(PARSE_COST);
  const value = draft && viewOf(argvOf(draft));
  // An operand can amount to a flag, as `+main` does to `--force`.
  return value && !noFlags.some((test) => passesCommand(value, test)) ? { value } : undefined;
}

function wordRanges(
  dimension: string,
  { members, projections }: TextSet,
  aliases: readonly string[] = [],
): KeyRange[][] {
  const starts = members ? [...members, ...aliases].map((word) => `${word}/`) : [projections?.head ?? ""];
  return starts.map((start) => [startingWith(dimension, start)]);
}

function rangesOf({ test, wanted }: Constraint<CommandTest>): readonly (readonly KeyRange[])[] {
  if (!wanted || test.kind === "lead") return NO_RANGES;
  if (test.kind === "program") return wordRanges("program", test.set);
  if (test.kind === "operand") return wordRanges(`operand ${test.position}`, test.set, test.aliases);
  const values = test.within?.value?.members?.map((value) => `${value}/`) ?? [""];
  const starts = test.within?.name.members?.flatMap((name) => values.map((value) => `${name}=${value}`));
  return starts?.map((start) => [oneStartingWith("flag", start)]) ?? NO_RANGES;
}

function keysOf({ program, operands, flags }: Invocation): IndexKey[] {
  return [
    ["program", `${program}/`],
    ...operands.flatMap(({ spellings }, position) =>
      spellings.map((word): IndexKey => [`operand ${position}`, `${word}/`]),
    ),
    ...flags.flatMap(({ spellings, value = "" }) => spellings.map((name): IndexKey => ["flag", `${name}=${value}/`])),
  ];
}

export const COMMAND: Variable<Invocation, CommandTest> = {
  name: "command",
  initial: { argv: ["x"], program: "x", operands: [], flags: [] },
  passes: passesCommand,
  choose: chooseCommand,
  ranges: rangesOf,
  keys: keysOf,
};
