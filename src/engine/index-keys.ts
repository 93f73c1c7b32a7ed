// A rule is filed under keys, and an effect asks for keys. Whenever a rule can match an effect, they share one.
import { unique } from "../base/collections.ts";
import type { Invocation } from "../ir/invocation.ts";
import type { CapabilityPattern, CommandPattern, Glob, GlobBase, GlobPath } from "../ir/patterns.ts";
import type { Rule } from "../ir/rule.ts";
import { fixedPart, isLiteral, type ResolvedPath } from "../patterns/glob.ts";
import { literalsOf } from "../patterns/wildcard.ts";

/** Keys of which any one will do. The index takes the one that the fewest other rules offer. */
export type KeyChoice = readonly string[];

export const COMMIT_RULES = "commit";
export const READ_RULES = "read";
export const CHECK_RULES = "checks";
const ANY_PATH = "path";
export const BASES: readonly GlobBase[] = ["project", "home", "root"];
const AFFIX_LENGTH = 12;

// Programs and paths are in lower case in a key, so that one index serves a file system that ignores case too.
function commandChoices({ program, operands, flags }: CommandPattern): KeyChoice[] {
  const programs = literalsOf(program)?.map((name) => name.toLowerCase());
  if (!programs) return [["run"]];
  const firstMayBeValue = flags.some(({ beforeOperand }) => beforeOperand === 0);
  const firsts = operands[0] && !firstMayBeValue ? literalsOf(operands[0]) : undefined;
  return programs.flatMap((name) => firsts?.map((first) => [`run ${name} ${first}`]) ?? [[`run ${name}`]]);
}

export function commandKeys({ program, operands }: Invocation): string[] {
  const firstCertain = operands.findIndex(({ uncertain }) => !uncertain);
  const firsts = operands
    .slice(0, firstCertain < 0 ? undefined : firstCertain + 1)
    .flatMap(({ spellings }) => spellings);
  const run = `run ${program.toLowerCase()}`;
  return ["run", run, ...firsts.map((first) => `${run} ${first}`)];
}

function capabilityChoice({ name: [start = "", ...rest] }: CapabilityPattern): KeyChoice {
  return [`use ${rest.length === 0 ? start : start.slice(0, start.lastIndexOf(".") + 1)}`];
}

export function capabilityKeys(name: string): string[] {
  return ["use ", `use ${name}`, ...Array.from(name.matchAll(/\./g), ({ index }) => `use ${name.slice(0, index + 1)}`)];
}

function segmentKeys(segment: string): string[] {
  if (isLiteral(segment)) return [`name ${segment}`];
  const pieces = segment.split(/[*?]/);
  const [head, tail] = [pieces[0]?.slice(0, AFFIX_LENGTH), pieces.at(-1)?.slice(-AFFIX_LENGTH)];
  return [...(head ? [`head ${head}`] : []), ...(tail ? [`tail ${tail}`] : [])];
}

/** Few rules reach outside the project, so the folders above it are spared the many keys for parts of names. */
function pathChoice(base: GlobBase, { segments }: GlobPath): KeyChoice {
  const indexed = base === "project" ? segments : segments.filter(isLiteral);
  const keys = indexed.flatMap((segment) => segmentKeys(segment.toLowerCase()));
  return keys.length > 0 ? keys : [ANY_PATH];
}

export function pathKeys(place: ResolvedPath): string[] {
  const keys = [ANY_PATH];
  for (const name of unique(BASES.flatMap((base) => place[base] ?? []))) keys.push(`name ${name.toLowerCase()}`);
  for (const name of place.project?.map((each) => each.toLowerCase()) ?? []) {
    for (let length = Math.min(name.length, AFFIX_LENGTH); length > 0; length -= 1) {
      keys.push(`head ${name.slice(0, length)}`, `tail ${name.slice(-length)}`);
    }
  }
  return keys;
}

/** For the rules anchored in a top folder of a base or, given none, anywhere in it. */
export function anchorKey(base: GlobBase, top = ""): string {
  return `under ${base} ${top.toLowerCase()}`;
}

/** For the rules with a pattern that starts with a wildcard, and so can match in any folder of a base. */
export function floatingKey(base: GlobBase): string {
  return `anywhere ${base}`;
}

function anchorChoices({ base, paths }: Glob): KeyChoice[] {
  return paths.flatMap((path) => {
    const [top] = fixedPart(path);
    return top === undefined ? [[floatingKey(base)]] : [[anchorKey(base)], [anchorKey(base, top)]];
  });
}

function globChoices(globs: readonly Glob[]): KeyChoice[] {
  return globs.flatMap(({ base, paths }) => paths.map((path) => pathChoice(base, path)));
}

export function keyChoices(rule: Rule): KeyChoice[] {
  switch (rule.kind) {
    case "command":
      return rule.commands.flatMap(commandChoices);
    case "capability":
      return rule.capabilities.map(capabilityChoice);
    case "protected_path":
      return [
        ...globChoices(rule.paths),
        ...rule.paths.flatMap(anchorChoices),
        ...(rule.access.includes("commit") ? [[COMMIT_RULES]] : []),
        ...(rule.access.includes("read") ? [[READ_RULES]] : []),
      ];
    case "required_check":
      return [...globChoices(rule.whenChanged), [CHECK_RULES]];
    case "diff_class":
      return globChoices(rule.whenAllChanged);
  }
}
