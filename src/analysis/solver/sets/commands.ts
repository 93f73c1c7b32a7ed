import { unique, weaklyMemoised } from "../../../base/collections.ts";
import type { Invocation } from "../../../ir/invocation.ts";
import type { CommandPattern, FlagPattern, WordPattern } from "../../../ir/patterns.ts";
import type { CommandRule, Rewrite } from "../../../kinds/command/rule.ts";
import { viewOf } from "../../../patterns/command-view.ts";
import { type MatchOptions, withValues } from "../../../patterns/command.ts";
import { exampleOf, literalsOf } from "../../../patterns/wildcard.ts";
import { entryOfProgram } from "../../../programs/lookup.ts";
import { all, ALWAYS, any, type Formula, is, NEVER, not } from "../logic/formula.ts";
import { ANY_TEXT, oneOf, type TextSet, unionOf, wildcardSet } from "../texts/text-set.ts";
import type { FlagSet } from "../variables/command-test.ts";
import { COMMAND } from "../variables/command.ts";
import { choiceVariable } from "../variables/text.ts";

/** Aliases are looked up after this many ways to start a command, at most. */
const MAX_STARTS = 64;
/** At most this many operands can be subcommands. */
const SUBCOMMAND_DEPTH = 3;

function wordSet(word: WordPattern): TextSet {
  return unionOf(word.map(wildcardSet));
}

function flagSet({ name, value }: FlagPattern): FlagSet {
  return { name: wordSet(name), value: value && wordSet(value) };
}

function hasFlag(within: FlagSet | undefined, unless: readonly FlagSet[] = [], uncertainToo = false): Formula {
  return is(COMMAND, { kind: "flag", within, unless, uncertainToo });
}

function flagIsThere(flag: FlagPattern, certain: boolean): Formula {
  const whole = hasFlag(flagSet(flag), [], !certain);
  if (certain || !flag.cluster) return whole;
  return any([whole, all(flag.cluster.map((letter) => hasFlag({ name: oneOf([letter]) }, [], true)))]);
}

/** Each alternative for a subcommand is a branch of its own, since the meaning of later words depends on it. */
function operandsAre(program: WordPattern, operands: readonly WordPattern[]): Formula[] {
  let starts = (literalsOf(program) ?? [])
    .filter((name) => entryOfProgram(name)?.program.commands)
    .map((name) => [name]);
  return operands.map((word, position) => {
    const before = starts;
    const aliasesOf = (name: string): string[] =>
      unique(before.flatMap((start) => viewOf([...start, name]).operands[position]?.spellings.slice(1) ?? []));
    starts = before.flatMap((start) => (literalsOf(word) ?? []).map((name) => [...start, name])).slice(0, MAX_STARTS);
    const sets = position < SUBCOMMAND_DEPTH ? word.map(wildcardSet) : [wordSet(word)];
    return any(
      sets.map((set) =>
        is(COMMAND, { kind: "operand", position, set, aliases: set.members?.flatMap(aliasesOf) ?? [] }),
      ),
    );
  });
}

function readsAs(program: WordPattern, { operands, flags, closed }: MatchOptions, certain: boolean): Formula {
  const present = flags.filter(({ absent }) => !absent);
  const more = (): Formula[] => [
    is(COMMAND, { kind: "operand", position: operands.length, set: ANY_TEXT, aliases: [] }),
    hasFlag(undefined, present.map(flagSet)),
  ];
  return all([
    any(program.map((alternative) => is(COMMAND, { kind: "program", set: wildcardSet(alternative) }))),
    ...operandsAre(program, operands),
    ...flags.map((flag) => (flag.absent ? not(flagIsThere(flag, !certain)) : flagIsThere(flag, certain))),
    closed ? not(any(more())) : ALWAYS,
  ]);
}

function formulaFor(pattern: CommandPattern, certain: boolean): Formula {
  const asWritten = readsAs(pattern.program, pattern, certain);
  const leads = pattern.flags.flatMap(({ name, beforeOperand: position }) =>
    position === undefined ? [] : is(COMMAND, { kind: "lead", position, name: wordSet(name) }),
  );
  if (leads.length === 0) return asWritten;
  return certain
    ? all([asWritten, ...leads])
    : any([asWritten, readsAs(pattern.program, withValues(pattern), certain)]);
}

const certainlyMatchedBy = weaklyMemoised((pattern: CommandPattern) => formulaFor(pattern, true));
const possiblyMatchedBy = weaklyMemoised((pattern: CommandPattern) => formulaFor(pattern, false));

/** The commands that a pattern certainly matches or, without `certain`, may match. */
export function matchedBy(pattern: CommandPattern, certain: boolean): Formula {
  return certain ? certainlyMatchedBy(pattern) : possiblyMatchedBy(pattern);
}

/** Of the commands that the pattern matches, those that the rewrite leaves alone. See `isInNewForm`. */
function inNewForm({ operands, flags }: CommandPattern, rewrite: Rewrite): Formula {
  const kept = rewrite.pattern.flags.map(flagSet);
  const lost = operands.slice(rewrite.pattern.operands.length).map((word, offset) => {
    const named = word.filter((alternative) => alternative.length === 1).flat();
    const position = rewrite.pattern.operands.length + offset;
    return named.length === 0 ? NEVER : is(COMMAND, { kind: "operand", position, set: oneOf(named), aliases: [] });
  });
  const dropped = flags.filter(({ absent }) => !absent).map((flag) => hasFlag(flagSet(flag), kept));
  return all([matchedBy(rewrite.pattern, false), not(any([...lost, ...dropped]))]);
}

/** The commands in which each flag that the pattern gives a value has no second value. */
function valuedOnce({ program, operands, flags }: CommandPattern): Formula {
  const start = [program, ...operands].map(([first]) => exampleOf(first));
  return all(
    flags.flatMap(({ name: [first], value, absent }) => {
      if (!value || absent) return [];
      const [name] =
        viewOf([...start, exampleOf(first)])
          .flags.at(-1)
          ?.spellings.toSorted() ?? [];
      return is(choiceVariable(`value of ${name}`, ""), wordSet(value));
    }),
  );
}

function isOnlyPrograms({ program, operands, flags, closed }: CommandPattern): boolean {
  return operands.length + flags.length === 0 && !closed && literalsOf(program) !== undefined;
}

/** Patterns that only name programs become one test, since there may be thousands. */
function anyOf(patterns: readonly CommandPattern[], formulaOf: (pattern: CommandPattern) => Formula): Formula {
  const programs = patterns.filter(isOnlyPrograms).flatMap(({ program }) => program.flat());
  const listed = programs.length > 0 ? is(COMMAND, { kind: "program", set: oneOf(programs) }) : NEVER;
  return any([listed, ...patterns.filter((pattern) => !isOnlyPrograms(pattern)).map(formulaOf)]);
}

export function commandsOf({ commands, except, rewrite }: CommandRule, certain: boolean, isPlain: boolean): Formula {
  const matched = (pattern: CommandPattern): Formula =>
    all([matchedBy(pattern, certain), isPlain ? valuedOnce(pattern) : ALWAYS]);
  const own = rewrite
    ? any(commands.map((pattern) => all([matched(pattern), not(inNewForm(pattern, rewrite))])))
    : anyOf(commands, matched);
  return all([own, not(anyOf(except, (pattern) => matchedBy(pattern, !certain)))]);
}

/** The pattern for this command, with anything added to it. */
export function patternOf({ argv, program, operands, flags }: Invocation): CommandPattern {
  const literal = (text = ""): WordPattern => [[text]];
  return {
    text: argv.join(" "),
    program: literal(program),
    operands: operands.map(({ spellings }) => literal(spellings[0])),
    flags: flags
      .filter(({ uncertain }) => !uncertain)
      .map(({ spellings, value }) => ({
        name: literal(spellings[0]),
        value: value === undefined ? undefined : literal(value),
        absent: false,
      })),
    closed: false,
  };
}
