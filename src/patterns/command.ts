import { type Flag, flagsInEffect, type Invocation, type Operand } from "../ir/invocation.ts";
import type { CommandPattern, FlagPattern, WordPattern } from "../ir/patterns.ts";
import { matchesWord } from "./wildcard.ts";

export interface NamedFlag {
  readonly flag: Flag;
  /** The pattern names its value too. */
  readonly withValue: boolean;
}

export interface CommandMatch {
  /** False where the match depends on how the program reads its options. */
  readonly certain: boolean;
  /** The operands that the pattern names; one that only a wildcard matched is not among them. */
  readonly operands: readonly Operand[];
  readonly flags: readonly NamedFlag[];
}

export type MatchOptions = Pick<CommandPattern, "operands" | "flags" | "closed">;
type Arguments = Pick<Invocation, "operands" | "flags">;

function matchesSpelling(word: WordPattern, { spellings }: Flag | Operand): boolean {
  return spellings.some((spelling) => matchesWord(word, spelling));
}

/** Tries each uncertain operand as an operand and as a flag's value. The match is certain if all choices match. */
function matchOperands(
  { operands: words, closed }: MatchOptions,
  operands: readonly Operand[],
): Omit<CommandMatch, "flags"> | undefined {
  let certain = true;
  let alignments = new Map<number, readonly Operand[]>([[0, []]]);
  for (const operand of operands) {
    const next = new Map<number, readonly Operand[]>(operand.uncertain ? alignments : []);
    for (const [count, taken] of alignments) {
      const word = words[count];
      if (!word && !closed) next.set(count, taken);
      else if (!word || !matchesSpelling(word, operand)) certain = false;
      else if (!next.has(count + 1)) next.set(count + 1, [...taken, operand]);
    }
    alignments = next;
  }
  const taken = alignments.get(words.length);
  if (!taken) return undefined;
  const isNamed = (operand: Operand, position: number): boolean =>
    matchesSpelling(words[position]?.filter((alternative) => alternative.length === 1) ?? [], operand);
  return { certain: certain && alignments.size === 1, operands: taken.filter(isNamed) };
}

function findFlag({ name, value, cluster }: FlagPattern, flags: readonly Flag[]): { found: Flag[]; certain: boolean } {
  const found = (value ? flags : flagsInEffect(flags)).filter(
    (flag) => matchesSpelling(name, flag) && (!value || (flag.value !== undefined && matchesWord(value, flag.value))),
  );
  if (found.length > 0 || !cluster) return { found, certain: found.some(({ uncertain }) => !uncertain) };
  const letters = cluster.map((letter) => flags.find(({ spellings }) => spellings.includes(letter)));
  return { found: letters.every((flag) => flag !== undefined) ? letters : [], certain: false };
}

function hasOtherFlag(flags: readonly Flag[], named: readonly NamedFlag[]): boolean {
  const taken = new Set(named.map(({ flag }) => flag));
  const isTakenAsCluster = ({ index }: Flag): boolean => {
    const letters = flags.filter((flag) => flag.uncertain && flag.index === index);
    return letters.length > 0 && letters.every((flag) => taken.has(flag));
  };
  return flags.some((flag) => !flag.uncertain && !taken.has(flag) && !isTakenAsCluster(flag));
}

function matchArguments(options: MatchOptions, command: Arguments): CommandMatch | undefined {
  const leading = matchOperands(options, command.operands);
  if (!leading) return undefined;
  let { certain } = leading;
  const flags: NamedFlag[] = [];
  for (const pattern of options.flags) {
    const { found, certain: surelyThere } = findFlag(pattern, command.flags);
    if (pattern.absent ? surelyThere : found.length === 0) return undefined;
    certain &&= pattern.absent ? found.length === 0 : surelyThere;
    if (!pattern.absent) for (const flag of found) flags.push({ flag, withValue: pattern.value !== undefined });
  }
  return options.closed && hasOtherFlag(command.flags, flags)
    ? undefined
    : { certain, operands: leading.operands, flags };
}

/** The pattern in which each operand that may be a flag's value is that value. */
export function withValues({ operands, flags, closed }: MatchOptions): MatchOptions {
  return {
    closed,
    flags: flags.map((flag) => ({ ...flag, value: flag.value ?? operands[flag.beforeOperand ?? -1] })),
    operands: operands.filter((_, position) => !flags.some(({ beforeOperand }) => beforeOperand === position)),
  };
}

/**
 * In `tool -x a`, for a program outside the table, `a` is an operand or the value of `-x`. Whichever it is, it is so
 * in the pattern and in the command alike, so the match is certain if it holds both ways.
 */
function matchAmbiguous(pattern: CommandPattern, command: Invocation): CommandMatch | undefined {
  const open = pattern.flags.filter(({ beforeOperand }) => beforeOperand !== undefined);
  const openFlags = new Set(
    command.flags.filter((flag) => open.some(({ name }) => matchesSpelling(name, flag))).map(({ index }) => index),
  );
  const following = new Map(
    command.operands
      .filter(({ uncertain, index }) => uncertain && openFlags.has(index - 1))
      .map((operand) => [operand.index, operand]),
  );

  const asOperands = matchArguments(pattern, {
    flags: command.flags,
    operands: command.operands.map((operand) =>
      following.has(operand.index) ? { ...operand, uncertain: false } : operand,
    ),
  });
  const asValues = matchArguments(withValues(pattern), {
    flags: command.flags.map((flag) => {
      const value = following.get(flag.index + 1);
      return value ? { ...flag, value: value.spellings[0], valueIndex: value.index } : flag;
    }),
    operands: command.operands.filter(({ index }) => !following.has(index)),
  });
  const match = asOperands ?? asValues;
  return match && { ...match, certain: asOperands?.certain === true && asValues?.certain === true };
}

export function matchCommand(pattern: CommandPattern, command: Invocation): CommandMatch | undefined {
  if (!matchesWord(pattern.program, command.program)) return undefined;
  const isOpen = pattern.flags.some(({ beforeOperand }) => beforeOperand !== undefined);
  return isOpen ? matchAmbiguous(pattern, command) : matchArguments(pattern, command);
}

/** A pattern's specificity. Of two rewrites of one command, that of the pattern with more words wins. */
export function wordCount({ operands, flags }: CommandPattern): number {
  return 1 + operands.length + flags.length + flags.filter(({ value }) => value).length;
}
