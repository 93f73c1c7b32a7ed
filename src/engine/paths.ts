import { unique } from "../base/collections.ts";
import { isOnDrive, joinPath, pathWithin, withDrive } from "../base/paths.ts";
import { quoted } from "../base/words.ts";
import { type PathEffect, UNKNOWN_PART } from "../ir/effect.ts";
import { judgeContents } from "./folders.ts";
import { type Scene, shownPath } from "./scene.ts";
import { DOING, judgePlace } from "./single-path.ts";
import { judgePartlyKnown } from "./unknown-paths.ts";
import { combine, narrowed, NOTHING, unsure, type Verdict } from "./verdict.ts";

/** The path as it is written, and the other ways to write the same place. */
function formsOf({ world }: Scene, path: string): string[] {
  const native = isOnDrive(world.home) ? withDrive(path) : path;
  return unique([path, native, world.resolveLinks(native)]);
}

function judgeItself(scene: Scene, { access, path, selection }: PathEffect): Verdict {
  const place = scene.placeOf(path);
  const verdict = judgePlace(scene, access, place, `${DOING[access]} ${quoted(shownPath(place))}`);
  if (verdict.matches.length === 0 || !selection?.isUnnamed) return verdict;
  const isTaken = scene.world.namesIn(path) === undefined && (!selection.takes || selection.takes(""));
  if (isTaken === false) return NOTHING;
  return isTaken ? verdict : unsure(verdict);
}

function judgeForm(scene: Scene, effect: PathEffect): Verdict {
  const own = judgeItself(scene, effect);
  return effect.recursive ? combine([own, judgeContents(scene, effect)]) : own;
}

/** Judges the path by the names that a pattern gives it through a link, for that pattern's rule alone. */
function judgeThroughPatternLinks(scene: Scene, effect: PathEffect, real: string): Verdict[] {
  return scene.linkedPatterns().flatMap(({ rule, named, target }) => {
    const judgeAs = (changes: Partial<PathEffect>): Verdict =>
      narrowed(judgeForm(scene, { ...effect, ...changes }), (match) => match.rule === rule);
    const below = pathWithin(target, real);
    if (below !== undefined) return judgeAs({ path: joinPath(named, below) });
    const way = effect.recursive && !effect.selection?.source ? pathWithin(real, target) : undefined;
    if (way === undefined) return [];
    const takes = (file: string): boolean | undefined =>
      !effect.selection?.takes || effect.selection.takes(joinPath(way, file));
    return judgeAs({ path: named, selection: { takes, isUnnamed: true } });
  });
}

function judgeKnown(scene: Scene, effect: PathEffect): Verdict {
  const forms = formsOf(scene, effect.path);
  return combine([
    ...forms.map((path) => judgeForm(scene, { ...effect, path })),
    ...judgeThroughPatternLinks(scene, effect, forms.at(-1) ?? effect.path),
  ]);
}

export function judgePath(scene: Scene, effect: PathEffect): Verdict {
  return effect.path.includes(UNKNOWN_PART)
    ? judgePartlyKnown(scene, effect, (path) => judgeKnown(scene, { ...effect, path }))
    : judgeKnown(scene, effect);
}
