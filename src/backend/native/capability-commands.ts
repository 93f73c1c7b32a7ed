// Translates a capability pattern to patterns for the commands that have the capability.
import type { CapabilityPattern, CommandPattern, Wildcard } from "../../ir/patterns.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { KNOWN_CAPABILITIES } from "../../programs/capabilities.ts";
import { NETWORK_CAPABILITIES, networkCommands } from "../../programs/network-commands.ts";
import { wildcardsOverlap } from "./overlap.ts";

const GIT_PREFIX = "git.";
const ANYTHING: Wildcard = ["", ""];
const CAPABILITY_NAMES = KNOWN_CAPABILITIES.map(({ name }) => name);
const GIT_CAPABILITIES = CAPABILITY_NAMES.filter((name) => name.startsWith(GIT_PREFIX));
/** The capabilities that any program may have, so that no list of commands covers them. */
const GENERAL_CAPABILITIES = CAPABILITY_NAMES.filter(
  (name) => !/^(git|file)\./.test(name) && !NETWORK_CAPABILITIES.includes(name),
);

function commandPattern(text: string, program: Wildcard, ...operands: Wildcard[]): CommandPattern {
  return { text, program: [program], operands: operands.map((word) => [word]), flags: [], closed: false };
}

/** Patterns whose every match has the capability. Only git's capabilities follow from a command's first words. */
export function commandsCertainlyWith({ text, name }: CapabilityPattern): CommandPattern[] {
  const subcommands = GIT_CAPABILITIES.filter((each) => matchesWildcard(name, each)).map((each) =>
    each.slice(GIT_PREFIX.length),
  );
  return subcommands.map((subcommand) => commandPattern(text, ["git"], [subcommand]));
}

/** A program's name may end in a version, as `pip3.12` does. */
function networkCommandPatterns(text: string): CommandPattern[] {
  return networkCommands().flatMap(([programs = [], ...subcommands]) =>
    programs.map((program) => ({
      ...commandPattern(text, [program, ""]),
      operands: subcommands.map((names) => names.map((each) => [each])),
    })),
  );
}

function gitCommandsWith({ text, name }: CapabilityPattern): CommandPattern[] {
  if (!wildcardsOverlap(name, [GIT_PREFIX, ""])) return [];
  const [start = "", ...rest] = name;
  return [
    commandPattern(text, ["git"], start.startsWith(GIT_PREFIX) ? [start.slice(GIT_PREFIX.length), ...rest] : ANYTHING),
  ];
}

/** Patterns that match every command that may have the capability. */
export function commandsPossiblyWith(pattern: CapabilityPattern): CommandPattern[] {
  const covers = (names: readonly string[]): boolean => names.some((each) => matchesWildcard(pattern.name, each));
  if (covers(GENERAL_CAPABILITIES)) return [commandPattern(pattern.text, ANYTHING)];
  return [...(covers(NETWORK_CAPABILITIES) ? networkCommandPatterns(pattern.text) : []), ...gitCommandsWith(pattern)];
}
