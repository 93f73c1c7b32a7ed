// No host can make an exception to a native ban. So a native rule is written only where no milder rule outranks its
// rule.
import { groupBy, once } from "../../base/collections.ts";
import { severity } from "../../ir/action.ts";
import type { Invocation } from "../../ir/invocation.ts";
import type { CommandPattern, Glob, Wildcard } from "../../ir/patterns.ts";
import type { Access, Rule } from "../../ir/rule.ts";
import { basicAccess } from "../../kinds/protected-path/rule.ts";
import { fixedPart } from "../../patterns/glob.ts";
import { literalsOf, matchesWildcard } from "../../patterns/wildcard.ts";
import { commandsPossiblyWith } from "./capability-commands.ts";
import {
  alternativesOverlap,
  type GlobAlternative,
  leadingOperands,
  mayMatchAfter,
  wildcardsOverlap,
} from "./overlap.ts";

/** After this many comparisons an overlap is assumed, which keeps the work linear. */
const MAX_COMPARISONS = 500;

/** For one rule: whether a milder rule of a higher priority may match something that a native rule would cover. */
export interface Overrides {
  command(prefix: Invocation): boolean;
  anyCommand(): boolean;
  path(alternative: GlobAlternative, access: Access): boolean;
  capability(name: Wildcard): boolean;
}

interface RulePattern<Pattern> {
  readonly rule: Rule;
  readonly pattern: Pattern;
}

interface OverrideIndex {
  readonly commands: Trie<RulePattern<CommandPattern>>;
  readonly paths: Readonly<Record<Access, Trie<RulePattern<GlobAlternative>>>>;
  readonly capabilities: Trie<RulePattern<Wildcard>>;
}

const EVERYWHERE: GlobAlternative = { base: "root", segments: ["**"], mayBeFolder: false };

export function alternativesOf(globs: readonly Glob[]): GlobAlternative[] {
  return globs.flatMap(({ base, paths }) => paths.map((path) => ({ ...path, base })));
}

function commandKeys({ program, operands }: CommandPattern): string[] {
  const words = [program, ...operands].map(literalsOf);
  const open = words.findIndex((literals) => literals?.length !== 1);
  return words.slice(0, open < 0 ? undefined : open).flatMap((literals) => literals ?? []);
}

/** Only project patterns are indexed by their first segments. Other patterns are compared with everything. */
function pathKeys(alternative: GlobAlternative): string[] {
  return alternative.base === "project" ? fixedPart(alternative).map((segment) => segment.toLowerCase()) : [];
}

function capabilityKeys([start = "", ...rest]: Wildcard): string[] {
  return start.split(".").slice(0, rest.length > 0 ? -1 : undefined);
}

function indexOverrides(rules: readonly Rule[]): OverrideIndex {
  const paths: OverrideIndex["paths"] = { read: emptyTrie(), write: emptyTrie(), commit: emptyTrie() };
  const index: OverrideIndex = { commands: emptyTrie(), paths, capabilities: emptyTrie() };
  const lowest = rules.reduce((least, { priority }) => Math.min(least, priority), Infinity);
  for (const rule of rules.filter(({ priority, action }) => priority > lowest && action !== "block")) {
    const addCommand = (pattern: CommandPattern): void =>
      insert(index.commands, commandKeys(pattern), { rule, pattern });
    const addPath = (pattern: GlobAlternative, access: Access): void =>
      insert(paths[access], pathKeys(pattern), { rule, pattern });
    if (rule.kind === "command") rule.commands.forEach(addCommand);
    if (rule.kind === "protected_path") {
      for (const access of rule.access.map(basicAccess))
        for (const alternative of alternativesOf(rule.paths)) addPath(alternative, access);
    }
    for (const pattern of rule.kind === "capability" ? rule.capabilities : []) {
      insert(index.capabilities, capabilityKeys(pattern.name), { rule, pattern: pattern.name });
      commandsPossiblyWith(pattern).forEach(addCommand);
      for (const access of ["read", "write"] as const) {
        if (matchesWildcard(pattern.name, `file.${access}`)) addPath(EVERYWHERE, access);
      }
    }
  }
  return index;
}

function overridesOf(rule: Rule, index: () => OverrideIndex): Overrides {
  const outranks = ({ priority, action }: Rule): boolean =>
    priority > rule.priority && severity(action) < severity(rule.action);
  const some = <P>(
    trie: Trie<RulePattern<P>>,
    keys: (readonly string[])[],
    overlaps: (pattern: P) => boolean,
  ): boolean => {
    let compared = 0;
    for (const entry of itemsAlong(trie, keys)) {
      compared += 1;
      if (compared > MAX_COMPARISONS || (outranks(entry.rule) && overlaps(entry.pattern))) return true;
    }
    return false;
  };
  const singleSpellings = (keys: readonly string[]): string[][] => keys.map((key) => [key]);
  return {
    command(prefix) {
      const keys = [[prefix.program], ...leadingOperands(prefix).map(({ spellings }) => spellings)];
      return some(index().commands, keys, (pattern) => mayMatchAfter(pattern, prefix));
    },
    anyCommand: () => some(index().commands, [], () => true),
    path: (alternative, access) =>
      some(index().paths[access], singleSpellings(pathKeys(alternative)), (pattern) =>
        alternativesOverlap(pattern, alternative),
      ),
    capability: (name) =>
      some(index().capabilities, singleSpellings(capabilityKeys(name)), (pattern) => wildcardsOverlap(pattern, name)),
  };
}

/** Pairs each rule with its `Overrides`. Priorities count only within a layer. */
export function withOverrides(rules: readonly Rule[]): [Rule, Overrides][] {
  return [...groupBy(rules, ({ layer }) => layer).values()].flatMap((layer) => {
    const index = once(() => indexOverrides(layer));
    return layer.map((rule): [Rule, Overrides] => [rule, overridesOf(rule, index)]);
  });
}

/** Items indexed by their leading keys, such as a pattern's literal words or segments. */
interface Trie<T> {
  readonly items: T[];
  readonly branches: Map<string, Trie<T>>;
}

function emptyTrie<T>(): Trie<T> {
  return { items: [], branches: new Map() };
}

function insert<T>(trie: Trie<T>, keys: readonly string[], item: T): void {
  let node = trie;
  for (const key of keys) {
    const next = node.branches.get(key) ?? emptyTrie<T>();
    node.branches.set(key, next);
    node = next;
  }
  node.items.push(item);
}

/** The items whose keys agree with `keys` up to the shorter length. Each of `keys` lists alternative spellings. */
function* itemsAlong<T>(trie: Trie<T>, keys: readonly (readonly string[])[]): Generator<T> {
  yield* trie.items;
  const [spellings, ...rest] = keys;
  for (const key of spellings ?? trie.branches.keys()) {
    const branch = trie.branches.get(key);
    if (branch) yield* itemsAlong(branch, rest);
  }
}
