import type { Glob } from "../../ir/patterns.ts";
import { isChangeKind, type PathRule } from "../../kinds/protected-path/rule.ts";
import { isLiteral, matchesGlob } from "../../patterns/glob.ts";
import { alternativesOverlap, type GlobAlternative } from "./overlap.ts";
import { alternativesOf, type Overrides } from "./overrides.ts";
import { mergeTranslations, OVERLAPS_EXCEPTION, type Translation, untranslated } from "./translate.ts";

export type FileAccess = "read" | "write";

/** The one top-level file of a pattern that no exception covers: `.env`, for `.env` or `.env*` except `.env.example`. */
function remainingFile(alternative: GlobAlternative, exceptions: readonly Glob[]): GlobAlternative[] {
  const segments = alternative.segments
    .filter((segment) => segment !== "**")
    .map((segment) => segment.replace(/\*$/, ""));
  const isFile =
    alternative.segments.at(-1) !== "**" && segments.every((each) => isLiteral(each) && !/^$|\.$/.test(each));
  if (!isFile || alternative.base !== "project") return [];
  // A plain name may be a folder that holds an exception. It is taken for a file only beside variants of that name.
  const isVariant = (other: GlobAlternative): boolean =>
    other.segments.at(-1)?.startsWith(`${segments.at(-1)}.`) === true;
  const overlapping = alternativesOf(exceptions).filter((each) => alternativesOverlap(each, alternative));
  if (alternative.mayBeFolder && !overlapping.every(isVariant)) return [];
  const file = { ...alternative, segments, mayBeFolder: false };
  const place = { project: segments, ignoresCase: true };
  const isExcepted = exceptions.some((glob) =>
    glob.base === "project"
      ? matchesGlob(glob, place)
      : alternativesOf([glob]).some((each) => alternativesOverlap(each, file)),
  );
  return isExcepted ? [] : [file];
}

/**
 * Translates each alternative of a path rule with `spell`, unless the native rule would stop what the policy allows.
 */
export function pathsOf<Native>(
  rule: PathRule,
  overrides: Overrides,
  spell: (alternative: GlobAlternative, access: FileAccess) => Translation<Native>,
): Translation<Native> {
  const [alternatives, exceptions] = [alternativesOf(rule.paths), alternativesOf(rule.except)];
  const parts = rule.access.flatMap((access) => {
    if (isChangeKind(access))
      return rule.access.includes("write") ? [] : untranslated("a native rule cannot see what `HEAD` has");
    if (access === "commit") return untranslated("a native rule cannot see what git would take");
    return alternatives.flatMap((alternative) => {
      if (overrides.path(alternative, access)) return untranslated(OVERLAPS_EXCEPTION);
      if (!exceptions.some((exception) => alternativesOverlap(exception, alternative)))
        return spell(alternative, access);
      return [
        untranslated(OVERLAPS_EXCEPTION),
        ...remainingFile(alternative, rule.except).map((file) => spell(file, access)),
      ];
    });
  });
  return mergeTranslations(parts);
}
