// No host can carve an exception out of a ban. So a native rule is written only where no milder rule can outrank ours.
import { groupBy, once } from "../../base/collections.ts";
import { severity } from "../../ir/action.ts";
import type { Invocation } from "../../ir/invocation.ts";
import type { CommandPattern, Glob, Wildcard } from "../../ir/patterns.ts";
import type { Access, Rule } from "../../ir/rule.ts";
import { fixedPart } from "../../patterns/glob.ts";
import { literalsOf, matchesWildcard } from "../../patterns/wildcard.ts";
import { possibleCarriers } from "./capability-commands.ts";
import { leadingOperands, mayMatchAfter, type Region, regionsOverlap, wildcardsOverlap } from "./overlap.ts";
import { emptyTrie, file, itemsAlong, type Trie } from "./trie.ts";

/** With more rivals than this to compare, one of them is taken to overlap. That keeps the work linear. */
const MOST_COMPARISONS = 500;

/** Whether a milder rule of a higher priority may override one rule, somewhere in what a native rule would cover. */
export interface Overrides {
  command(prefix: Invocation): boolean;
  anyCommand(): boolean;
  path(region: Region, access: Access): boolean;
  capability(name: Wildcard): boolean;
}

interface Rival<Pattern> {
  readonly rule: Rule;
  readonly pattern: Pattern;
}

interface Rivals {
  readonly commands: Trie<Rival<CommandPattern>>;
  readonly paths: Readonly<Record<Access, Trie<Rival<Region>>>>;
  readonly capabilities: Trie<Rival<Wildcard>>;
}

const EVERYWHERE: Region = { base: "root", segments: ["**"], mayBeFolder: false };

export function regionsOf(globs: readonly Glob[]): Region[] {
  return globs.flatMap(({ base, paths }) => paths.map((path) => ({ ...path, base })));
}

function commandKeys({ program, operands }: CommandPattern): string[] {
  const words = [program, ...operands].map(literalsOf);
  const open = words.findIndex((literals) => literals?.length !== 1);
  return words.slice(0, open < 0 ? undefined : open).flatMap((literals) => literals ?? []);
}

/** Only patterns of the project can be told apart by where they start: the other bases may lie anywhere in it. */
function pathKeys(region: Region): string[] {
  return region.base === "project" ? fixedPart(region).map((segment) => segment.toLowerCase()) : [];
}

function capabilityKeys([start = "", ...rest]: Wildcard): string[] {
  return start.split(".").slice(0, rest.length > 0 ? -1 : undefined);
}

function indexRivals(rules: readonly Rule[]): Rivals {
  const paths: Rivals["paths"] = { read: emptyTrie(), write: emptyTrie(), commit: emptyTrie() };
  const rivals: Rivals = { commands: emptyTrie(), paths, capabilities: emptyTrie() };
  const lowest = rules.reduce((least, { priority }) => Math.min(least, priority), Infinity);
  for (const rule of rules.filter(({ priority, action }) => priority > lowest && action !== "block")) {
    const fileCommand = (pattern: CommandPattern): void =>
      file(rivals.commands, commandKeys(pattern), { rule, pattern });
    const filePath = (pattern: Region, access: Access): void =>
      file(paths[access], pathKeys(pattern), { rule, pattern });
    if (rule.kind === "command") rule.commands.forEach(fileCommand);
    if (rule.kind === "protected_path") {
      for (const access of rule.access) for (const region of regionsOf(rule.paths)) filePath(region, access);
    }
    for (const pattern of rule.kind === "capability" ? rule.capabilities : []) {
      file(rivals.capabilities, capabilityKeys(pattern.name), { rule, pattern: pattern.name });
      possibleCarriers(pattern).forEach(fileCommand);
      for (const access of ["read", "write"] as const) {
        if (matchesWildcard(pattern.name, `file.${access}`)) filePath(EVERYWHERE, access);
      }
    }
  }
  return rivals;
}

function overridesOf(rule: Rule, rivals: () => Rivals): Overrides {
  const outranks = ({ priority, action }: Rule): boolean =>
    priority > rule.priority && severity(action) < severity(rule.action);
  const some = <P>(trie: Trie<Rival<P>>, keys: (readonly string[])[], overlaps: (pattern: P) => boolean): boolean => {
    let compared = 0;
    for (const rival of itemsAlong(trie, keys)) {
      compared += 1;
      if (compared > MOST_COMPARISONS || (outranks(rival.rule) && overlaps(rival.pattern))) return true;
    }
    return false;
  };
  const spelt = (keys: readonly string[]): string[][] => keys.map((key) => [key]);
  return {
    command(prefix) {
      const keys = [[prefix.program], ...leadingOperands(prefix).map(({ spellings }) => spellings)];
      return some(rivals().commands, keys, (pattern) => mayMatchAfter(pattern, prefix));
    },
    anyCommand: () => some(rivals().commands, [], () => true),
    path: (region, access) =>
      some(rivals().paths[access], spelt(pathKeys(region)), (pattern) => regionsOverlap(pattern, region)),
    capability: (name) =>
      some(rivals().capabilities, spelt(capabilityKeys(name)), (pattern) => wildcardsOverlap(pattern, name)),
  };
}

/** Pairs each rule with what may override it. Priorities count inside a layer only. */
export function withOverrides(rules: readonly Rule[]): [Rule, Overrides][] {
  return [...groupBy(rules, ({ layer }) => layer).values()].flatMap((layer) => {
    const rivals = once(() => indexRivals(layer));
    return layer.map((rule): [Rule, Overrides] => [rule, overridesOf(rule, rivals)]);
  });
}
