// The ways in which a command that matches a pattern can start, for hosts that compare only the first words.
import { unique, uniqueBy } from "../../base/collections.ts";
import type { CommandPattern, FlagPattern, WordPattern } from "../../ir/patterns.ts";
import { matchCommand } from "../../patterns/command.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { matchesWord } from "../../patterns/wildcard.ts";
import { readCommand } from "../../programs/read-invocation.ts";

export type Words = readonly string[];

/** The limit for one pattern. Further spellings are left to the hook. */
export const MAX_SPELLINGS = 256;
const MAX_REORDERED_FLAGS = 3;

function literalAlternatives(word: WordPattern): string[] {
  return word.filter((alternative) => alternative.length === 1).flat();
}

/** Every start followed by each of its continuations, up to the limit. */
function extended(starts: readonly Words[], next: (start: Words) => readonly Words[]): Words[] {
  const longer: Words[] = [];
  for (const start of starts) {
    if (longer.length < MAX_SPELLINGS) for (const more of next(start)) longer.push([...start, ...more]);
  }
  return longer.slice(0, MAX_SPELLINGS);
}

/** The subcommands that the program table knows to follow these words, each by all its names. */
export function subcommandsAfter(words: Words): string[][] {
  const { entries } = readCommand(words);
  const commands = entries.length === words.length ? entries.at(-1)?.program.commands : undefined;
  return Object.keys(commands ?? {}).map((names) => names.split("|"));
}

/**
 * How many of the words name the program and its subcommands. A first operand of unknown role counts as a subcommand.
 */
export function headLength(words: Words): number {
  const { entries, usage } = readCommand(words);
  const { commands, does } = entries.at(-1)?.program ?? {};
  const hasSubcommand = commands !== undefined || (entries.length < 2 && usage.slots.length === 0 && !does);
  return Math.min(words.length, Math.max(entries.length, 1) + Number(hasSubcommand));
}

function operandSpellings(word: WordPattern, before: Words): Words[] {
  const known = subcommandsAfter(before).filter((names) => names.some((name) => matchesWord(word, name)));
  return unique([...literalAlternatives(word), ...known.flat()]).map((spelling) => [spelling]);
}

function flagSpellings({ name, value }: FlagPattern, head: Words): Words[] {
  const synonyms = (flag: string): Words => viewOf([...head, flag]).flags[0]?.spellings ?? [];
  const names = unique(literalAlternatives(name).flatMap((flag) => [flag, ...synonyms(flag)]));
  if (!value) return names.map((flag) => [flag]);
  return literalAlternatives(value).flatMap((text) =>
    names.flatMap((flag) => [[flag, text], ...(flag.length > 2 ? [[`${flag}=${text}`]] : [])]),
  );
}

function permutations<T>(items: readonly T[]): (readonly T[])[] {
  if (items.length < 2 || items.length > MAX_REORDERED_FLAGS) return [items];
  return items.flatMap((item, place) => permutations(items.toSpliced(place, 1)).map((rest) => [item, ...rest]));
}

function asCluster(flags: Words): Words[] {
  const areLetters = flags.length > 1 && flags.every((flag) => /^-\w$/.test(flag));
  return areLetters ? [[`-${flags.map((flag) => flag.slice(1)).join("")}`]] : [];
}

/** Inserts the flags as one run, in every order, either straight after the subcommand or at the end. */
function withFlags(words: Words, flags: readonly FlagPattern[]): Words[] {
  const head = words.slice(0, headLength(words));
  const runs = permutations(flags.map((flag) => flagSpellings(flag, head))).flatMap((order) =>
    order.reduce<Words[]>((starts, spellings) => extended(starts, () => spellings), [[]]),
  );
  const written = flags.find(({ beforeOperand }) => beforeOperand !== undefined)?.beforeOperand;
  const places = unique([written === undefined ? head.length : written + 1, words.length]);
  return places.flatMap((place) =>
    [...runs.flatMap(asCluster), ...runs].map((run) => words.toSpliced(place, 0, ...run)),
  );
}

/** The shortest commands that the pattern certainly matches. */
export function spellingsOf(pattern: CommandPattern): Words[] {
  const programs = literalAlternatives(pattern.program).map((program) => [program]);
  const plain = pattern.operands.reduce<Words[]>(
    (starts, word) => extended(starts, (start) => operandSpellings(word, start)),
    programs,
  );
  const flags = pattern.flags.filter(({ absent }) => !absent);
  const guesses = flags.length === 0 ? plain : extended([[]], () => plain.flatMap((words) => withFlags(words, flags)));
  return uniqueBy(guesses, (words) => words.join("\0")).filter(
    (words) => matchCommand(pattern, viewOf(words))?.certain,
  );
}
