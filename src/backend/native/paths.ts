import type { Glob } from "../../ir/patterns.ts";
import type { PathRule } from "../../kinds/protected-path/rule.ts";
import { isLiteral, matchesGlob } from "../../patterns/glob.ts";
import { type Region, regionsOverlap } from "./overlap.ts";
import { type Overrides, regionsOf } from "./overrides.ts";
import { SPARED, together, type Translation, untranslated } from "./translate.ts";

export type FileAccess = "read" | "write";

/** What can be kept of `.env*` beside an exception for `.env.example`: the one file `.env`, at the top. */
function plainestFile(region: Region, exceptions: readonly Glob[]): Region[] {
  const segments = region.segments.filter((segment) => segment !== "**").map((segment) => segment.replace(/\*$/, ""));
  const isFile = region.segments.at(-1) !== "**" && segments.every((each) => isLiteral(each) && !/^$|\.$/.test(each));
  if (!isFile || region.base !== "project" || region.mayBeFolder) return [];
  const place = { project: segments, ignoresCase: true };
  const isExcepted = exceptions.some((glob) => glob.base !== "project" || matchesGlob(glob, place));
  return isExcepted ? [] : [{ ...region, segments }];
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
      return [untranslated(SPARED), ...plainestFile(region, rule.except).map((file) => spell(file, access))];
    });
  });
  return together(parts);
}
