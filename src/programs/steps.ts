import { groupBy } from "../base/collections.ts";
import { fetching, fetchingRepository } from "./behaviours/network.ts";
import { installing } from "./behaviours/packages.ts";
import { runningOurEntryPoint } from "./behaviours/policy.ts";
import { movedTo, touching } from "./places.ts";
import type { Argument, ProgramCall, ProgramStep, GivenOption, ProcessContext } from "./program.ts";
import type { Given, ParsedCommand } from "./read-invocation.ts";
import type { Role } from "./usage.ts";

/** A whole word is passed on as it is, so that it keeps its matches and its place in the script. */
function argumentAt(argv: readonly Argument[], index: number, text: string): Argument {
  const word = argv[index];
  return word?.text === text ? word : { text };
}

export function callOf(
  { invocation, entries, given }: ParsedCommand,
  argv: readonly Argument[],
  setting: ProcessContext,
): ProgramCall {
  const argumentOf = ({ index, text }: Given): Argument => argumentAt(argv, index, text);
  const flagsAmong = (names: readonly string[]): typeof invocation.flags =>
    invocation.flags.filter(({ spellings }) => spellings.some((spelling) => names.includes(spelling)));
  const optionsOf = (...names: readonly string[]): GivenOption[] =>
    flagsAmong(names).flatMap(({ spellings, value, valueIndex, index }) => {
      const name = names.find((each) => spellings.includes(each)) ?? "";
      return value === undefined ? [] : { name, value: argumentAt(argv, valueIndex ?? index, value), index };
    });
  return {
    system: setting.system,
    input: setting.input,
    outputFile: setting.outputFile,
    needsReads: setting.needsReads,
    protectedFiles: setting.protectedFiles,
    spend: setting.spend,
    cwd: given
      .filter(({ role }) => role === "cd")
      .map(argumentOf)
      .reduce(movedTo, setting.cwd),
    argv,
    subcommand: entries.slice(1).map(({ names }) => names[0] ?? ""),
    operands: given.filter(({ isOperand }) => isOperand).map(argumentOf),
    has: (...names) => flagsAmong(names).length > 0,
    valuesOf: (...names) => optionsOf(...names).map(({ value }) => value),
    optionsOf,
  };
}

/** The role of a word, where the command's flags change what its usage says. */
function rolesUnderFlags({ usage, given }: ParsedCommand, call: ProgramCall): (word: Given) => Role {
  const writes = call.has(...(usage.traits.get("writes-if") ?? []));
  const reads = call.has(...(usage.traits.get("reads-if") ?? []));
  const hasExpression = given.some(({ role, isOperand }) => !isOperand && role.startsWith("expression"));
  return ({ role, isOperand }) => {
    if (!isOperand) return role === "expression-file" ? "read" : role;
    const own = role === "expression" && hasExpression ? (usage.slots[1]?.role ?? "_") : role;
    if (own === "read" && writes) return "write";
    return own === "write" && reads ? "read" : own;
  };
}

function stepsOfRole(role: Role, words: readonly Argument[], { cwd, needsReads }: ProgramCall): ProgramStep[] {
  switch (role) {
    case "read":
      return needsReads ? touching(role, cwd, words) : [];
    case "write":
      return touching(role, cwd, words);
    case "edit":
      return [...touching("read", cwd, words), ...touching("write", cwd, words)];
    case "repository":
      return words.flatMap(({ text }) => fetchingRepository(text));
    case "url":
      return words.map(({ text }) => fetching(text));
    case "package":
      return words.flatMap(({ text }) => installing(text));
    case "script":
      return [{ kind: "script", words }];
    case "command":
      return [{ kind: "command", argv: words }];
    default:
      return [];
  }
}

/** What a command does: first what the roles of its words say, and then what its behaviours add. */
export function stepsOf(reading: ParsedCommand, call: ProgramCall): ProgramStep[] {
  const { argv } = call;
  if (reading.entries.length === 0) return runningOurEntryPoint(call, argv);
  const byRole = groupBy(reading.given, rolesUnderFlags(reading, call));
  return [
    ...[...byRole].flatMap(([role, given]) => {
      const words = given.map(({ index, text }) => argumentAt(argv, index, text));
      return stepsOfRole(role, words, call);
    }),
    ...reading.entries.flatMap(({ program }) => program.does?.(call) ?? []),
  ];
}
