import type { PathRule } from "../../ir/rule.ts";
import { type Region, regionsOverlap } from "./overlap.ts";
import { type Overrides, regionsOf } from "./overrides.ts";
import { SPARED, together, type Translation, untranslated } from "./translate.ts";

export type FileAccess = "read" | "write";

/**
 * What is left of `.env*` beside an exception for `.env.example`: the file `.env`. The exception is taken for a file
 * of the same kind here, and not for a folder that might hold a `.env`.
 */
function unexceptedStem(region: Region, exceptions: readonly Region[]): Region[] {
  const [, name] = /^([^*?]*[^*?.])\*$/.exec(region.segments.at(-1) ?? "") ?? [];
  if (name === undefined) return [];
  const stem = { ...region, segments: region.segments.with(-1, name) };
  const asMeant = (each: Region): Region =>
    each.segments.at(-1)?.startsWith(name) ? { ...each, mayBeFolder: false } : each;
  return exceptions.some((exception) => regionsOverlap(asMeant(exception), stem)) ? [] : [stem];
}

/** Spells each part of a path rule in a host's terms, where that stops nothing which the policy lets through. */
export function pathsOf<Native>(
  rule: PathRule,
  overrides: Overrides,
  spell: (region: Region, access: FileAccess) => Translation<Native>,
): Translation<Native> {
  const [regions, exceptions] = [regionsOf(rule.paths), regionsOf(rule.except)];
  const parts = rule.access.flatMap((access) => {
    if (access === "commit") return untranslated("a native rule cannot see what git would take");
    return regions.flatMap((region) => {
      if (overrides.path(region, access)) return untranslated(SPARED);
      if (!exceptions.some((exception) => regionsOverlap(exception, region))) return spell(region, access);
      return [untranslated(SPARED), ...unexceptedStem(region, exceptions).map((stem) => spell(stem, access))];
    });
  });
  return together(parts);
}
