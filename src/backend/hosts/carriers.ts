// Between capabilities and the commands that carry them.
import type { CapabilityPattern, CommandPattern, Wildcard } from "../../ir/patterns.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { KNOWN_CAPABILITIES } from "../../programs/capabilities.ts";
import { wildcardsOverlap } from "./overlap.ts";

const GIT = "git.";
const ANYTHING: Wildcard = ["", ""];
const NAMES = KNOWN_CAPABILITIES.map(({ name }) => name);
const OF_GIT = NAMES.filter((name) => name.startsWith(GIT));
const OF_OTHER_COMMANDS = NAMES.filter((name) => !name.startsWith(GIT) && !name.startsWith("file."));

function commandPattern(text: string, program: Wildcard, ...operands: Wildcard[]): CommandPattern {
  return { text, program: [program], operands: operands.map((word) => [word]), flags: [], closed: false };
}

/** Patterns of which every match carries the capability. Only git's can be told from a command's first words. */
export function sureCarriers({ text, name }: CapabilityPattern): CommandPattern[] {
  const subcommands = OF_GIT.filter((each) => matchesWildcard(name, each)).map((each) => each.slice(GIT.length));
  return subcommands.map((subcommand) => commandPattern(text, ["git"], [subcommand]));
}

/** Patterns that match every command that may carry the capability. */
export function possibleCarriers({ text, name }: CapabilityPattern): CommandPattern[] {
  if (OF_OTHER_COMMANDS.some((each) => matchesWildcard(name, each))) return [commandPattern(text, ANYTHING)];
  if (!wildcardsOverlap(name, [GIT, ""])) return [];
  const [start = "", ...rest] = name;
  return [commandPattern(text, ["git"], start.startsWith(GIT) ? [start.slice(GIT.length), ...rest] : ANYTHING)];
}
