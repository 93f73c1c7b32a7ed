// A pattern that passes through a link also protects the link's target: `~/.ssh/` protects `~/dotfiles/ssh`.
import { memoised, once } from "../base/collections.ts";
import { joinPath } from "../base/paths.ts";
import type { GlobBase, GlobPath } from "../ir/patterns.ts";
import { baseFolder, type FolderEntry, type System } from "../ir/system.ts";
import type { PathRule } from "../kinds/protected-path/rule.ts";
import { fixedPart } from "../patterns/glob.ts";
import { anchorKey, rulesOf } from "./index-keys.ts";
import type { RuleIndex } from "./rule-index.ts";

export interface LinkedPattern {
  readonly rule: PathRule;
  /** The path that the pattern starts with. */
  readonly named: string;
  /** `named`, with its links resolved. */
  readonly target: string;
}

/** The index keys of the rules that may name a link. In the project, only a top folder that exists can hold one. */
function keysOf(tops: readonly FolderEntry[]): string[] {
  const inProject = tops.flatMap((entry) => {
    if (entry.isSymbolicLink()) return [anchorKey("project", entry.name), `name ${entry.name.toLowerCase()}`];
    return entry.isDirectory() ? anchorKey("project", entry.name) : [];
  });
  return [anchorKey("home"), anchorKey("root"), ...inProject];
}

export function linkedPatterns(ruleIndex: RuleIndex, system: System): LinkedPattern[] {
  const tops = system.entriesIn(system.root) ?? [];
  const topsByName = new Map(tops.map((entry) => [entry.name.toLowerCase(), entry]));
  const resolved = memoised((path: string) => system.resolveLinks(path));
  // One listing of the home folder spares a look at each of the many places in it that a rule may name.
  const homeNames = once(() => new Set(system.namesIn(system.home)?.map((name) => name.toLowerCase())));
  const mayBeInHome = (name = ""): boolean => homeNames().has(name.toLowerCase());
  const linkOf = (rule: PathRule, base: GlobBase, path: GlobPath): LinkedPattern[] => {
    // A pattern for any depth is followed only at the top of the project.
    const floats = path.segments[0] === "**";
    const start = floats ? system.root : baseFolder(system, base);
    const names = fixedPart({ ...path, segments: path.segments.slice(Number(floats)) });
    const top = topsByName.get(names[0]?.toLowerCase() ?? "");
    if (start === system.root && !top?.isSymbolicLink() && !(top && names.length > 1)) return [];
    if (start === system.home && !mayBeInHome(names[0])) return [];
    const relative = names.join("/");
    const named = joinPath(start, relative);
    return resolved(named) === joinPath(resolved(start), relative) ? [] : [{ rule, named, target: resolved(named) }];
  };
  return rulesOf(ruleIndex, "protected_path", keysOf(tops))
    .filter(({ action }) => action !== "allow")
    .flatMap((rule) => rule.paths.flatMap(({ base, paths }) => paths.flatMap((path) => linkOf(rule, base, path))));
}
