// Converts a command as written in prose to the words of a pattern.
import { IDENTIFIERS, SAMPLE_NAMES, SUBCOMMAND_OWNERS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { FileContext } from "./extraction.ts";

const WORD = /(?:<[^<>]*>|"[^"]*"|'[^']*'|\S)+/g;
const PLACEHOLDER = /^["']?(<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}|\$\{?\w+\}?|\.\.\.|…)(\.\.\.)?["']?$/;
const OPERATOR = /^(&&|\|\|?|;|&|\d?>>?.*|<)$/;

export const wordsOfCommand = (text: string): string[] => text.match(WORD) ?? [];
export const programOf = (text: string): string => wordsOfCommand(text).find((word) => !word.includes("=")) ?? "";
/** The English words in a name: `test:unit`, `spotlessCheck`. */
export const partsOf = (text: string): string[] => text.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/);
export const isPlaceholder = (word: string): boolean => PLACEHOLDER.test(word);

/** Completes a subcommand that is named alone: `stash` is `git stash`. */
export function withProgram(name: string): string {
  const owner = SUBCOMMAND_OWNERS.get(programOf(name));
  return owner ? `${owner} ${name}` : name;
}

const SCRIPT_RUNNERS = ["npm run", "pnpm run", "pnpm", "yarn", "bun run", "make", "just"];

/** Completes a script that is named alone, if the file shows how it is run: `vet` is `npm run vet`. */
export function withRunner(name: string, { shown }: FileContext): string {
  if (name.includes(" ") || isCommand(name) || shown.get(name)?.some((command) => command !== name)) return name;
  const spellings = SCRIPT_RUNNERS.map((runner) => `${runner} ${name}`);
  return spellings.find((command) => shown.get(programOf(command))?.includes(command)) ?? name;
}

export function startsWith(words: readonly string[], start: readonly string[]): boolean {
  return start.every((word, at) => words[at] === word);
}

/** Whether a command is a sample with made-up names: `make:test SomeTest`, `pytest path/to/file`. */
export function isSample(text: string): boolean {
  const operands = wordsOfCommand(text).filter((word, at) => at > 0 && !isPlaceholder(word) && !word.startsWith("-"));
  const parts = operands.flatMap(partsOf);
  return text.includes("path/to/") || parts.some((part) => SAMPLE_NAMES.has(part.toLowerCase()));
}

/** The simple commands of a chain, less pipes and redirections. Alternatives (`a || b`) give none. */
export function commandsInChain(text: string): string[] {
  const chain: string[][] = [[]];
  let isPiped = false;
  for (const word of wordsOfCommand(
    text.replace(/("[^"]*"|'[^']*')|(?<=\w); /g, (_, quotation?: string) => quotation ?? " ; "),
  )) {
    if (word === "||") return [];
    if (word.startsWith("#")) break;
    if (word === "&&" || word === ";") {
      chain.push([]);
      isPiped = false;
    } else if (OPERATOR.test(word)) isPiped = true;
    else if (!isPiped) chain.at(-1)?.push(word);
  }
  return chain.filter((words) => words.length > 0).map((words) => words.join(" "));
}

/** The words of a pattern for the command; undefined for a chain or an assignment, which no pattern can hold. */
export function patternWords(text: string): string[] | undefined {
  const words = wordsOfCommand(text);
  if (words.some((word) => OPERATOR.test(word) || word.endsWith(";") || word.includes("$(")) || words[0]?.includes("="))
    return undefined;
  const literal = words.slice(0, words.findLastIndex((word) => !isPlaceholder(word)) + 1);
  // The star in `git add *` is a shell glob, so it is quoted to keep it from being a wildcard.
  return literal.map((word) =>
    word === "*" ? '"*"' : isPlaceholder(word) ? "*" : word.replace(/<[^<>]*>|(?<==)(\.\.\.|…)$/g, "*"),
  );
}

/** Whether a name is a command even if the sentence does not say to run it: `make` is, and `unwrap` is not. */
export function isKnownCommand(text: string, { shown }: FileContext, isAmongCommands = false): boolean {
  if (IDENTIFIERS.has(text) && !isAmongCommands) return false;
  return isCommand(text) || (mayBeCommand(text) && shown.has(programOf(text)));
}

/** Whether a name is a script in package.json, and not a program: `db:reset`. */
export function isScript(text: string, { repo, folder }: FileContext): boolean {
  return /^\w[\w:-]*$/.test(text) && !isCommand(text) && repo.hasScript(folder, text);
}
