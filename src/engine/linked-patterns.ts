// A pattern that passes through a link also protects the link's target: `~/.ssh/` protects `~/dotfiles/ssh`.
import { memoised } from "../base/collections.ts";
import { joinPath } from "../base/paths.ts";
import type { GlobBase, GlobPath } from "../ir/patterns.ts";
import { baseFolder, type System } from "../ir/system.ts";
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

/** The index keys of the rules that may name a link. In the project, a link lies at or below a name that exists. */
function keysOf(tops: ReadonlySet<string>): string[] {
  const inProject = [...tops].flatMap((name) => [anchorKey("project", name), `name ${name}`]);
  return [anchorKey("home"), anchorKey("root"), ...inProject];
}

export function linkedPatterns(ruleIndex: RuleIndex, system: System): LinkedPattern[] {
  const resolved = memoised((path: string) => system.resolveLinks(path));
  // One listing of a folder spares a look at each of the many places in it that a rule may name.
  const namesIn = memoised((folder: string) => new Set(system.namesIn(folder)?.map((name) => name.toLowerCase())));
  const linkOf = (rule: PathRule, base: GlobBase, path: GlobPath): LinkedPattern[] => {
    // A pattern for any depth is followed only at the top of the project.
    const floats = path.segments[0] === "**";
    const start = floats ? system.root : baseFolder(system, base);
    const names = fixedPart({ ...path, segments: path.segments.slice(Number(floats)) });
    if (names.length === 0) return [];
    if (start !== "/" && !namesIn(start).has(names[0]?.toLowerCase() ?? "")) return [];
    const relative = names.join("/");
    const named = joinPath(start, relative);
    return resolved(named) === joinPath(resolved(start), relative) ? [] : [{ rule, named, target: resolved(named) }];
  };
  return rulesOf(ruleIndex, "protected_path", keysOf(namesIn(system.root)))
    .filter(({ action }) => action !== "allow")
    .flatMap((rule) => rule.paths.flatMap(({ base, paths }) => paths.flatMap((path) => linkOf(rule, base, path))));
}
