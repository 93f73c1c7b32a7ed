import { segmentsOf } from "../../base/paths.ts";
import { folderOf } from "../../ir/layer.ts";
import type { Glob, GlobBase, GlobPath } from "../../ir/patterns.ts";
import type { Rule } from "../../ir/rule.ts";
import { EMPTY_WORLD } from "../../ir/world.ts";
import { examplePath, isLiteral } from "../../patterns/glob.ts";
import { all, ALWAYS, any, constant, type Formula, is, not } from "../logic/formula.ts";
import { globSet, oneOf, regexSet, type TextSet } from "../texts/text-set.ts";
import { passesField } from "../variables/field.ts";
import { type TextVariable, textVariable } from "../variables/text.ts";
import { ifMissing, type Inputs, onText } from "./conditions.ts";

/**
 * A pattern that ends in a name covers what lies below it too, since the name may be a folder's. Findings leave out
 * the far-fetched paths that this lets in, such as `README.md/x`.
 */
export interface PathReading {
  readonly isFile: (name: string) => boolean;
  /** A folder is no file, and of two folders that are named with no path, neither lies in the other. */
  readonly isPlain?: boolean;
}

export function looksLikeFile(name: string): boolean {
  return /.\.(?!d$)\w+$|^\.env$|^\.\w+(?:rc|ignore)$|^[A-Z]\w+file$/.test(name);
}

const OUTSIDE: TextSet = { ...regexSet("/[^]*"), facets: { head: "/" }, settledBy: "head", sketch: ["/tmp/", ""] };
const BARE_FOLDER = textVariable("bare folder", "");

function fromBase(base: GlobBase, segments: readonly string[]): readonly string[] {
  if (base === "home") return [...EMPTY_WORLD.home.split("/"), ...segments];
  return base === "root" && segments[0] !== "**" ? ["", ...segments] : segments;
}

function endedAsRead({ segments, mayBeFolder }: GlobPath, { isFile, isPlain }: PathReading): readonly string[] {
  if (mayBeFolder) return isFile(segments.at(-1) ?? "") ? segments : [...segments, "**"];
  return isPlain && segments.at(-1) === "**" ? [...segments, "*"] : segments;
}

function inGlob(variable: TextVariable, { text, base, paths }: Glob, reading: PathReading): Formula {
  const isBareFolder = reading.isPlain && /^[^/*?~]+\/$/.test(text);
  return any(
    paths.map((path) => {
      const needsBounds = base === "project" && !isLiteral(path.segments[0] ?? "");
      const set = globSet(fromBase(base, endedAsRead(path, reading)));
      const suggestions = path.mayBeFolder ? [fromBase(base, examplePath(path)).join("/")] : [];
      return all([
        is(variable, { ...set, suggestions }),
        needsBounds ? not(is(variable, OUTSIDE)) : ALWAYS,
        isBareFolder ? is(BARE_FOLDER, oneOf(path.segments.slice(-2, -1))) : ALWAYS,
      ]);
    }),
  );
}

export function inGlobs(variable: TextVariable, globs: readonly Glob[], reading: PathReading): Formula {
  return any(globs.map((glob) => inGlob(variable, glob, reading)));
}

export function inProject(variable: TextVariable): Formula {
  return not(is(variable, OUTSIDE));
}

/** A folder layer governs what lies in its folder, and any other layer governs everything. */
export function governedBy({ layer }: Rule, variable: TextVariable): Formula {
  const folder = segmentsOf(folderOf(layer).normalize("NFC"));
  if (folder.length === 0) return ALWAYS;
  const below = globSet([...folder, "**"]);
  return is(variable, { ...below, suggestions: variable.initial === "." ? [folder.join("/")] : [] });
}

/** What conditions see of a path. */
export function pathInputs(variable: TextVariable, names: readonly string[]): Inputs {
  return ([, name = "", ...deeper], test) => {
    if (!names.includes(name) || deeper.length > 0) return ifMissing(test);
    if (name === "path") return onText(variable, test);
    const [ifOutside, ifInside] = [passesField(true, test), passesField(false, test)];
    if (ifOutside === ifInside) return constant(ifOutside);
    return ifOutside ? is(variable, OUTSIDE) : inProject(variable);
  };
}
