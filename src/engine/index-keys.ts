// Each rule is indexed under keys, and each subject looks up keys. If a rule can match a subject, they share a key.
import { unique } from "../base/collections.ts";
import type { Glob, GlobBase, GlobPath } from "../ir/patterns.ts";
import type { RuleKind, RuleOf } from "../ir/rule.ts";
import type { MessageKind } from "../ir/written.ts";
import { isLiteral, type ResolvedPath } from "../patterns/glob.ts";
import type { RuleIndex } from "./rule-index.ts";

/** Alternative keys for one pattern. The index uses the one that the fewest other rules have. */
export type KeyChoice = readonly string[];

export const COMMIT_RULES = "commit";
export const READ_RULES = "read";
export const CHECK_RULES = "checks";
/** The rules that need more than the path of a write: its text, what `HEAD` has, or the rest of the diff. */
export const WRITTEN_RULES = "written";
const ANY_PATH = "path";
export const BASES: readonly GlobBase[] = ["project", "home", "root"];
const AFFIX_LENGTH = 12;

/** The key of every rule that names an MCP tool, in its `capability` or its `except`. */
export const MCP_RULES = "mcp";

export function capabilityKeys(name: string): string[] {
  const keys = ["use ", `use ${name}`];
  for (let dot = name.indexOf("."); dot >= 0; dot = name.indexOf(".", dot + 1))
    keys.push(`use ${name.slice(0, dot + 1)}`);
  return keys;
}

function segmentKeys(segment: string): string[] {
  if (isLiteral(segment)) return [`name ${segment}`];
  const pieces = segment.split(/[*?]/);
  const [head, tail] = [pieces[0]?.slice(0, AFFIX_LENGTH), pieces.at(-1)?.slice(-AFFIX_LENGTH)];
  return [...(head ? [`head ${head}`] : []), ...(tail ? [`tail ${tail}`] : [])];
}

/** Prefix and suffix keys are used only inside the project, since few rules reach outside it. */
function pathChoice(base: GlobBase, { segments }: GlobPath): KeyChoice {
  const indexed = base === "project" ? segments : segments.filter(isLiteral);
  const keys = indexed.flatMap((segment) => segmentKeys(segment.toLowerCase()));
  return keys.length > 0 ? keys : [ANY_PATH];
}

export function pathKeys(location: ResolvedPath): string[] {
  const keys = [ANY_PATH];
  for (const name of unique(BASES.flatMap((base) => location[base] ?? []))) keys.push(`name ${name.toLowerCase()}`);
  for (const name of location.project?.map((each) => each.toLowerCase()) ?? []) {
    for (let length = Math.min(name.length, AFFIX_LENGTH); length > 0; length -= 1) {
      keys.push(`head ${name.slice(0, length)}`, `tail ${name.slice(-length)}`);
    }
  }
  return keys;
}

/** The key of the rules anchored in one top folder of a base or, without `top`, in any. */
export function anchorKey(base: GlobBase, top = ""): string {
  return `under ${base} ${top.toLowerCase()}`;
}

/** The key of the rules with a pattern that starts with a wildcard, and so can match in any folder of a base. */
export function floatingKey(base: GlobBase): string {
  return `anywhere ${base}`;
}

export function globChoices(globs: readonly Glob[]): KeyChoice[] {
  return globs.flatMap(({ base, paths }) => paths.map((path) => pathChoice(base, path)));
}

/** The rules of one kind that are filed under any of the keys. */
export function rulesOf<Kind extends RuleKind>(
  ruleIndex: RuleIndex,
  kind: Kind,
  keys: readonly string[],
): RuleOf<Kind>[] {
  const found = new Set<RuleOf<Kind>>();
  for (const key of keys) {
    for (const rule of ruleIndex.rulesAt(key)) if (rule.kind === kind) found.add(rule as RuleOf<Kind>);
  }
  return [...found];
}

export function hasWrittenRules({ ruleIndex }: { readonly ruleIndex: RuleIndex }): boolean {
  return ruleIndex.rulesAt(WRITTEN_RULES).length > 0;
}

export function messageKey(of: MessageKind): string {
  return `message ${of}`;
}
