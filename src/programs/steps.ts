import { groupBy } from "../base/collections.ts";
import { flagsInEffect } from "../ir/invocation.ts";
import { fetchEffect, repositoryFetchEffects } from "./behaviours/network.ts";
import { installEffects } from "./behaviours/packages.ts";
import { policyEntryPointSteps } from "./behaviours/policy.ts";
import { changeFolder, pathEffects } from "./path-effects.ts";
import type { Argument, ProgramCall, ProgramStep, OptionValue, ProcessContext } from "./program.ts";
import type { RoleWord, ParsedCommand } from "./read-invocation.ts";
import type { Role } from "./usage.ts";

/** Returns the word itself if `text` is all of it, so that it keeps its `matches` and its `span`. */
function argumentAt(argv: readonly Argument[], index: number, text: string): Argument {
  const word = argv[index];
  return word?.text === text ? word : { text };
}

export function callOf(
  { invocation, entries, roleWords }: ParsedCommand,
  argv: readonly Argument[],
  { system, cwd, input, outputFile, needsReads, protectedFiles, spend }: ProcessContext,
): ProgramCall {
  const argumentOf = ({ index, text }: RoleWord): Argument => argumentAt(argv, index, text);
  const flagsAmong = (names: readonly string[]): typeof invocation.flags =>
    invocation.flags.filter(({ spellings }) => spellings.some((spelling) => names.includes(spelling)));
  const optionsOf = (...names: readonly string[]): OptionValue[] =>
    flagsAmong(names).flatMap(({ spellings, value, valueIndex, index }) => {
      const name = names.find((each) => spellings.includes(each)) ?? "";
      return value === undefined ? [] : { name, value: argumentAt(argv, valueIndex ?? index, value), index };
    });
  // V8 is slow to add fields to a spread object, and this runs for every command.
  return {
    system,
    input,
    outputFile,
    needsReads,
    protectedFiles,
    spend,
    program: invocation.program,
    cwd: roleWords
      .filter(({ role }) => role === "cd")
      .map(argumentOf)
      .reduce(changeFolder, cwd),
    argv,
    subcommand: entries.slice(1).map(({ names }) => names[0] ?? ""),
    operands: roleWords.filter(({ isOperand }) => isOperand).map(argumentOf),
    certainOperands() {
      const uncertain = new Set(invocation.operands.filter((each) => each.uncertain).map(({ index }) => index));
      return roleWords.filter(({ isOperand, index }) => isOperand && !uncertain.has(index)).map(argumentOf);
    },
    has: (...names) => flagsInEffect(flagsAmong(names)).length > 0,
    valuesOf: (...names) => optionsOf(...names).map(({ value }) => value),
    optionsOf,
  };
}

/** The role of a word, where the command's flags change what its usage says. */
function rolesUnderFlags({ usage, roleWords }: ParsedCommand, call: ProgramCall): (word: RoleWord) => Role {
  const writes = call.has(...(usage.traits.get("writes-if") ?? []));
  const reads = call.has(...(usage.traits.get("reads-if") ?? []));
  const hasExpression = roleWords.some(({ role, isOperand }) => !isOperand && role.startsWith("expression"));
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
      return needsReads ? pathEffects(role, cwd, words) : [];
    case "write":
      return pathEffects(role, cwd, words);
    case "edit":
      return [...pathEffects("read", cwd, words), ...pathEffects("write", cwd, words)];
    case "repository":
      return words.flatMap(({ text }) => repositoryFetchEffects(text));
    case "url":
      return words.map(({ text }) => fetchEffect(text));
    case "package":
      return words.flatMap(({ text }) => installEffects(text));
    case "script":
      return [{ kind: "script", words }];
    case "command":
      return [{ kind: "command", argv: words }];
    default:
      return [];
  }
}

/** Whether a command's first word is the path of a file, and not a name to look for on the PATH. */
function namesFile(word: string): boolean {
  return word.includes("/") || word.includes("\\") || [".bat", ".cmd"].includes(word.slice(-4).toLowerCase());
}

/** A program that is named by its path may be a script. */
function executableSteps({ argv: [file, ...parameters] }: ProgramCall): ProgramStep[] {
  return file && namesFile(file.text) && !file.isOpened ? [{ kind: "file", file, parameters, needsShebang: true }] : [];
}

/** The steps of a command: first those of its words' roles, then those of its behaviours. */
export function stepsOf(parsed: ParsedCommand, call: ProgramCall): ProgramStep[] {
  const { argv } = call;
  if (parsed.entries.length === 0) return [...policyEntryPointSteps(call, argv), ...executableSteps(call)];
  const byRole = groupBy(parsed.roleWords, rolesUnderFlags(parsed, call));
  return [
    ...[...byRole].flatMap(([role, given]) => {
      const words = given.map(({ index, text }) => argumentAt(argv, index, text));
      return stepsOfRole(role, words, call);
    }),
    ...parsed.entries.flatMap(({ program }) => program.does?.(call) ?? []),
    ...executableSteps(call),
  ];
}
