// The rules held against one path, taken as it is written.
import type { Glob } from "../ir/patterns.ts";
import type { Access } from "../ir/rule.ts";
import { matchesGlob, type Place } from "../patterns/glob.ts";
import { matchCapabilities } from "./capabilities.ts";
import { pathKeys } from "./index-keys.ts";
import { rulesOf } from "./rulebook.ts";
import { holds, type Scene, shownPath } from "./scene.ts";
import { type Match, type Verdict, weigh } from "./verdict.ts";

export const DOING: Readonly<Record<Access, string>> = { write: "writing", read: "reading", commit: "committing" };

export function globMatching(globs: readonly Glob[], place: Place): Glob | undefined {
  return globs.find((glob) => matchesGlob(glob, place));
}

export function judgePlace(scene: Scene, access: Access, place: Place, subject: string): Verdict {
  const input = { path: shownPath(place), outside_project: place.project === undefined };
  const byPath = rulesOf(scene.rulebook, "protected_path", pathKeys(place)).flatMap((rule): Match[] => {
    const glob = rule.access.includes(access) ? globMatching(rule.paths, place) : undefined;
    if (!glob || globMatching(rule.except, place)) return [];
    const truth = holds(rule.condition, scene, input);
    return truth === false ? [] : [{ rule, sure: truth === true, pattern: glob.text, subject }];
  });
  const uses = access === "commit" ? [] : [{ name: `file.${access}`, input }];
  const matches = [...byPath, ...matchCapabilities(scene, { place, uses, subject })];
  return weigh(matches.map((match) => ({ ...match, path: `/${place.root?.join("/") ?? ""}` })));
}
