import { all, valueOf } from "../../analysis/solver/logic/formula.ts";
import { commandsOf } from "../../analysis/solver/sets/commands.ts";
import { onlyInputs } from "../../analysis/solver/sets/conditions.ts";
import { governedBy } from "../../analysis/solver/sets/paths.ts";
import type { KindSets } from "../../analysis/solver/sets/rules.ts";
import { COMMAND } from "../../analysis/solver/variables/command.ts";
import { fieldsUnder } from "../../analysis/solver/variables/field.ts";
import { CWD } from "../../analysis/solver/variables/text.ts";
import { listOf, unique } from "../../base/collections.ts";
import type { CommandRule } from "./rule.ts";

/** A command has `argv`, and the inputs of the capabilities that it can carry. */
const INPUTS = ["argv", "command", "url", "host", "name", "branch", "temporary"];

/** Adds to a command the words that give it these inputs. */
function wordsFor(
  { argv, command, url, host, name, branch }: Record<string, unknown>,
  words: readonly string[],
): string[] {
  const address = url ?? (typeof host === "string" ? `https://${host}/` : undefined);
  const lacksRemote = words.findLast((word) => !word.startsWith("-")) === "push";
  const remote = branch !== undefined && lacksRemote ? "origin" : undefined;
  const typed = typeof command === "string" ? command.split(" ").filter(Boolean) : [];
  const needed = [...listOf(argv), ...typed, address, name, remote, branch].filter((word) => typeof word === "string");
  return [...words, ...unique(needed).filter((word) => !words.includes(word))];
}

export const commandSets: KindSets<CommandRule> = {
  inputNames: () => INPUTS,
  inputs: onlyInputs(INPUTS),
  requests: (rule, { certain, precision }) =>
    all([commandsOf(rule, certain, precision === "plain"), governedBy(rule, CWD)]),
  witness(model) {
    const input = fieldsUnder("input", model);
    const argv = wordsFor(input, valueOf(model, COMMAND).argv);
    return { argv: input.temporary === undefined ? argv : argv.toSpliced(1, 0, "-C", "/tmp/clone") };
  },
  narrowsWhenPlain: ({ commands }) => commands.some(({ flags }) => flags.some(({ value }) => value)),
  atoms: (rule) => rule.commands.map((pattern) => ({ ...rule, commands: [pattern] })),
  excepted: (rule) => ({ ...rule, commands: rule.except, except: [], rewrite: undefined }),
};
