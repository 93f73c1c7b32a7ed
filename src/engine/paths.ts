import { unique } from "../base/collections.ts";
import { pathWithin, resolvePath } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import type { PathEffect } from "../ir/effect.ts";
import type { Glob, GlobBase } from "../ir/patterns.ts";
import type { Access } from "../ir/rule.ts";
import { examplePath, fixedPart, matchesGlob, type Place } from "../patterns/glob.ts";
import { matchCapabilities } from "./capabilities.ts";
import { anchorKey, pathKeys } from "./index-keys.ts";
import { rulesOf } from "./rulebook.ts";
import { holds, type Scene, shownPath } from "./scene.ts";
import { combine, type Match, type Verdict, weigh } from "./verdict.ts";

const DOING: Readonly<Record<Access, string>> = { write: "writing", read: "reading", commit: "committing" };

export function globMatching(globs: readonly Glob[], place: Place): Glob | undefined {
  return globs.find((glob) => matchesGlob(glob, place));
}

function judgePlace(scene: Scene, access: Access, place: Place, subject: string): Verdict {
  const input = { path: shownPath(place), outside_project: place.project === undefined };
  const byPath = rulesOf(scene.rulebook, "protected_path", pathKeys(place)).flatMap((rule): Match[] => {
    const glob = rule.access.includes(access) ? globMatching(rule.paths, place) : undefined;
    if (!glob || globMatching(rule.except, place)) return [];
    const truth = holds(rule.condition, scene, input);
    return truth === false ? [] : [{ rule, sure: truth === true, pattern: glob.text, subject }];
  });
  const uses = access === "commit" ? [] : [{ name: `file.${access}`, input }];
  return weigh([...byPath, ...matchCapabilities(scene, { place, uses, subject })]);
}

/** A path for each pattern that is anchored in the folder. It counts whether or not a file is there now. */
function anchoredBelow(scene: Scene, folder: string): string[] {
  const bases: Readonly<Record<GlobBase, string>> = { project: scene.world.root, home: scene.world.home, root: "/" };
  const place = scene.placeOf(folder);
  const keys = (Object.keys(bases) as GlobBase[]).flatMap((base) => {
    if (pathWithin(folder, bases[base]) !== undefined) return anchorKey(base);
    return place[base] ? anchorKey(base, place[base][0]) : [];
  });
  const fold = (path: string): string => (place.ignoresCase ? path.toLowerCase() : path).normalize("NFC");
  const globs = rulesOf(scene.rulebook, "protected_path", keys).flatMap(({ paths }) => paths);
  return globs.flatMap(({ base, paths }) => {
    const absolute = (segments: readonly string[]): string => resolvePath(bases[base], segments.join("/"));
    const inside = paths.filter(
      (path) => fixedPart(path).length > 0 && pathWithin(fold(folder), fold(absolute(fixedPart(path)))) !== undefined,
    );
    return inside.map((path) => absolute(examplePath(path)));
  });
}

export function judgePath(scene: Scene, { access, path, recursive }: PathEffect): Verdict {
  const doing = (place: Place): string => `${DOING[access]} ${quoted(shownPath(place))}`;
  const forms = unique([path, scene.world.resolveLinks(path)]);
  const own = forms.map((form) => scene.placeOf(form)).map((place) => judgePlace(scene, access, place, doing(place)));
  if (!recursive) return combine(own);

  const subject = `${doing(scene.placeOf(path))} and all that is in it`;
  const inside = [...forms.flatMap((form) => anchoredBelow(scene, form)), ...scene.world.pathsBelow(path)];
  return combine([...own, ...inside.map((each) => judgePlace(scene, access, scene.placeOf(each), subject))]);
}
