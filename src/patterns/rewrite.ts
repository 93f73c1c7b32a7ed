import { baseName } from "../base/paths.ts";
import type { WordEdit } from "../ir/effect.ts";
import type { Invocation } from "../ir/invocation.ts";
import type { CommandPattern } from "../ir/patterns.ts";
import type { Rewrite } from "../kinds/command/rule.ts";
import { looksLikeFlag } from "./command-view.ts";
import { type CommandMatch, matchCommand, type NamedFlag } from "./command.ts";

/** Whether the command already has the rewritten form, as `rm -f` has under a rewrite of `rm` to `rm -f`. */
export function isInNewForm(rewrite: Rewrite, match: CommandMatch, command: Invocation): boolean {
  const newMatch = matchCommand(rewrite.pattern, command);
  if (!newMatch) return false;
  const kept = new Set(
    [...newMatch.operands, ...newMatch.flags.map(({ flag }) => flag)].map(
      ({ index, spellings }) => `${index} ${spellings[0]}`,
    ),
  );
  const named = [...match.operands, ...match.flags.map(({ flag }) => flag)];
  return named.every(({ index, spellings }) => kept.has(`${index} ${spellings[0]}`));
}

function keepsProgram({ program }: CommandPattern): boolean {
  return program.some((alternative) => alternative.length > 1 && alternative.join("") === "");
}

/** Whether the wrapper is the one that the rewrite asks for: `uv run` around `pytest`. */
export function isWrappedAsAsked(
  rewrite: Rewrite,
  pattern: CommandPattern,
  command: Invocation,
  wrapper: Invocation,
): boolean {
  const wraps = keepsProgram(pattern) || rewrite.words.slice(1).some((word) => baseName(word) === command.program);
  return wraps && matchCommand(rewrite.pattern, wrapper) !== undefined;
}

/** What is left of a flag's word once the named flags are out of it: the rest of a cluster, or an attached value. */
function remainderOf(command: Invocation, named: readonly NamedFlag[]): { cluster: string[]; value: string[] } {
  const taken = new Set(named.map(({ flag }) => flag.spellings[0]));
  const inWord = command.flags.filter(({ index }) => index === named[0]?.flag.index);
  const asCluster = named.some(({ flag }) => flag.uncertain);
  const others = inWord.filter(({ spellings, uncertain }) => uncertain === asCluster && !taken.has(spellings[0]));
  const attached = ({ value, valueIndex }: NamedFlag["flag"]): string =>
    valueIndex === undefined ? (value ?? "") : "";
  const letters = others.map((flag) => `${flag.spellings[0]?.slice(1)}${attached(flag)}`).join("");
  return {
    cluster: letters === "" ? [] : [`-${letters}`],
    value: named.flatMap(({ flag, withValue }) => (withValue || attached(flag) === "" ? [] : attached(flag))),
  };
}

/** The new words, as the leading ones and the flags at their end, less any flag that the command has already. */
function splitWords(words: readonly string[], command: Invocation, match: CommandMatch): [string[], string[]] {
  const named = new Set(match.flags.map(({ flag }) => flag.spellings[0]));
  const present = new Set(
    command.flags.flatMap(({ spellings, uncertain }) => (uncertain || named.has(spellings[0]) ? [] : spellings)),
  );
  const end = words.findLastIndex((word) => !looksLikeFlag(word)) + 1;
  return [words.slice(0, end), words.slice(end).filter((flag) => !present.has(flag))];
}

/** Spreads the new leading words over the old ones, so that a global option between them stays where it is valid. */
function spread(words: readonly string[], positions: readonly number[]): [number, string[]][] {
  const aligned = Math.max(0, Math.min(positions.length, words.length) - 1);
  return positions.map((index, position) => {
    const fromEnd = positions.length - position;
    if (position === 0) return [index, words.slice(0, words.length - aligned)];
    return [index, fromEnd <= aligned ? words.slice(-fromEnd, words.length - fromEnd + 1) : []];
  });
}

/** Replaces the words that the pattern named, and keeps the rest where they are. */
export function rewriteEdits(
  rewrite: Rewrite,
  pattern: CommandPattern,
  match: CommandMatch,
  command: Invocation,
): WordEdit[] {
  const [leading, flags] = splitWords(rewrite.words, command, match);
  if (keepsProgram(pattern)) return [{ index: 0, words: [...rewrite.words, command.argv[0] ?? ""] }];

  const positions = [0, ...match.operands.map(({ index }) => index)];
  const extendsOld = positions.every(
    (index, position) => (index === 0 ? command.program : command.argv[index]) === leading[position],
  );
  const words = new Map(spread(leading, extendsOld ? [] : positions));
  const last = positions.at(-1) ?? 0;
  const atLast = (): string[] => words.get(last) ?? [command.argv[last] ?? ""];
  if (extendsOld) words.set(last, [...atLast(), ...leading.slice(positions.length)]);

  const replacedFlag = match.flags.find(({ flag }) => flag.index > last)?.flag.index;
  if (replacedFlag === undefined) words.set(last, [...atLast(), ...flags]);
  for (const { flag, withValue } of match.flags) {
    const { cluster, value } = remainderOf(
      command,
      match.flags.filter((each) => each.flag.index === flag.index),
    );
    const replacement = [...(flag.index === replacedFlag ? flags : []), ...value];
    // A flag that takes the next word as its value has to stay next to it.
    const keepsValue = flag.valueIndex !== undefined || value.length > 0;
    words.set(flag.index, keepsValue ? [...cluster, ...replacement] : [...replacement, ...cluster]);
    if (withValue && flag.valueIndex !== undefined) words.set(flag.valueIndex, []);
  }
  return [...words]
    .map(([index, replacement]) => ({ index, words: replacement }))
    .filter(({ index, words: [only, ...more] }) => more.length > 0 || only !== command.argv[index])
    .toSorted((a, b) => a.index - b.index);
}

export function applyEdits(argv: readonly string[], edits: readonly WordEdit[]): string[] {
  const replacements = new Map(edits.map(({ index, words }) => [index, words]));
  return argv.flatMap((word, index) => replacements.get(index) ?? word);
}
