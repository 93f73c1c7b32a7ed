// The rules held against one path, taken as it is written.
import type { Glob } from "../ir/patterns.ts";
import type { Access } from "../ir/rule.ts";
import { matchesGlob, type ResolvedPath } from "../patterns/glob.ts";
import { matchCapabilities } from "./capabilities.ts";
import { pathKeys } from "./index-keys.ts";
import { rulesOf } from "./rule-index.ts";
import { holds, type EvalContext, shownPath } from "./context.ts";
import { type Match, type Verdict, verdictOf } from "./verdict.ts";

export const DOING: Readonly<Record<Access, string>> = { write: "writing", read: "reading", commit: "committing" };

export function globMatching(globs: readonly Glob[], place: ResolvedPath): Glob | undefined {
  return globs.find((glob) => matchesGlob(glob, place));
}

export function evaluatePlace(context: EvalContext, access: Access, place: ResolvedPath, subject: string): Verdict {
  const input = { path: shownPath(place), outside_project: place.project === undefined };
  const byPath = rulesOf(context.ruleIndex, "protected_path", pathKeys(place)).flatMap((rule): Match[] => {
    const glob = rule.access.includes(access) ? globMatching(rule.paths, place) : undefined;
    if (!glob || globMatching(rule.except, place)) return [];
    const truth = holds(rule.condition, context, input);
    return truth === false ? [] : [{ rule, certain: truth === true, pattern: glob.text, subject }];
  });
  const uses = access === "commit" ? [] : [{ name: `file.${access}`, input }];
  const matches = [...byPath, ...matchCapabilities(context, { place, uses, subject })];
  return verdictOf(matches.map((match) => ({ ...match, path: `/${place.root?.join("/") ?? ""}` })));
}
