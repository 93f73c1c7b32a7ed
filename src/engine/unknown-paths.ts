// A path of which a part is known only when the script runs, as `"$APP_DIR/.env"`.
import { unique } from "../base/collections.ts";
import { folderName, joinPath, segmentsOf } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import { type PathEffect, UNKNOWN_PART } from "../ir/effect.ts";
import { baseFolder } from "../ir/system.ts";
import { GERUNDS } from "../kinds/protected-path/rule.ts";
import { examplePath } from "../patterns/glob.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { dependsOnPath, pathRulesBelow } from "./protected-files.ts";
import { combine, type Match, narrowed, uncertain, type Verdict } from "./verdict.ts";

/**
 * The paths in `folder` that end in `tail` and match a pattern. The pattern must name the first segment of `tail`, or
 * else every file could be in a protected folder.
 */
function completions(context: EvalContext, effect: PathEffect, folder: string, tail: readonly string[]): string[] {
  const globs = tail.length === 0 ? [] : pathRulesBelow(context, folder, [effect.access]).flatMap(({ paths }) => paths);
  const completed = globs.flatMap(({ base, paths }) =>
    paths.flatMap((path) => {
      const at = path.segments.findIndex((segment) => segment.toLowerCase() === tail[0]?.toLowerCase());
      if (at < 0) return [];
      const head = examplePath({ ...path, segments: path.segments.slice(0, at + 1) }).slice(0, -1);
      return joinPath(baseFolder(context.system, base), [...head, ...tail].join("/"));
    }),
  );
  // The unknown part stands for one name at least, unless it is the start of the path.
  const [start = ""] = effect.path.split(UNKNOWN_PART);
  const fits = (path: string): boolean => segmentsOf(path).length > segmentsOf(folder).length + tail.length;
  return unique(completed).filter((path) => start === "/" || (path.startsWith(start) && fits(path)));
}

/** `evaluateAt` returns the verdict on the same effect at another path. */
export function evaluatePartlyKnown(
  context: EvalContext,
  effect: PathEffect,
  evaluateAt: (path: string) => Verdict,
): Verdict {
  const { path, access } = effect;
  const folder = folderName(path.slice(0, path.indexOf(UNKNOWN_PART))) || "/";
  const tail = segmentsOf(`${UNKNOWN_PART}${path.slice(path.lastIndexOf(UNKNOWN_PART))}`).slice(1);
  const possible = completions(context, effect, folder, tail).map(evaluateAt);
  const subject = `${GERUNDS[access]} ${quoted(folder === "/" ? path.slice(1) : shownPath(context.resolvedPath(path)))}`;
  if (folder !== "/") return combine([evaluateAt(path), uncertain(combine(possible), subject)]);

  // With an unknown start, only the rules that match because of the known part count.
  const { root } = context.system;
  const indifferent = new Set(evaluateAt(joinPath(root, UNKNOWN_PART)).matches.map(({ rule }) => rule));
  const verdict = combine([evaluateAt(joinPath(root, path.slice(1))), ...possible]);
  const isAboutKnownPart = ({ rule }: Match): boolean => !indifferent.has(rule) && dependsOnPath(rule);
  return uncertain(narrowed(verdict, isAboutKnownPart), subject);
}
