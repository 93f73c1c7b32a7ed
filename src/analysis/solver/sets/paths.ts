import { pathWithin, segmentsOf } from "../../../base/paths.ts";
import { folderOf } from "../../../ir/layer.ts";
import type { Glob, GlobBase, GlobPath } from "../../../ir/patterns.ts";
import type { Rule } from "../../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../../ir/system.ts";
import { examplePath, isLiteral } from "../../../patterns/glob.ts";
import { all, ALWAYS, any, constant, type Formula, is, not } from "../logic/formula.ts";
import { globSet } from "../texts/glob-set.ts";
import { oneOf, regexSet, type TextSet } from "../texts/text-set.ts";
import { passesField } from "../variables/field.ts";
import { choiceVariable, type TextVariable } from "../variables/text.ts";
import { freeInputs, ifMissing, type Inputs, onText } from "./conditions.ts";

const OUTSIDE: TextSet = { ...regexSet("/[^]*"), projections: { head: "/" }, settledBy: "head", sketch: ["/tmp/", ""] };
const BARE_FOLDER = choiceVariable("bare folder", "");

function fromBase(base: GlobBase, segments: readonly string[]): readonly string[] {
  if (base === "home") return [...EMPTY_SYSTEM.home.split("/"), ...segments];
  return base === "root" && segments[0] !== "**" ? ["", ...segments] : segments;
}

function segmentsAt({ segments, mayBeFolder }: GlobPath, precision: Precision): readonly string[] {
  const last = segments.at(-1) ?? "";
  if (precision === "plain") return last === "**" ? [...segments, "*"] : segments;
  return mayBeFolder && (precision === "exact" || !looksLikeFile(last)) ? [...segments, "**"] : segments;
}

/** Whether the precision leaves out any path of these globs. */
export function narrows(precision: Precision, globs: readonly Glob[]): boolean {
  const differs = (path: GlobPath): boolean => segmentsAt(path, precision).length !== segmentsAt(path, "exact").length;
  return globs.some(({ paths }) => paths.some(differs));
}

function inGlob(variable: TextVariable, { text, base, paths }: Glob, precision: Precision): Formula {
  const isBareFolder = precision === "plain" && /^[^/*?~]+\/$/.test(text);
  return any(
    paths.map((path) => {
      const needsBounds = base === "project" && !isLiteral(path.segments[0] ?? "");
      const set = globSet(fromBase(base, segmentsAt(path, precision)));
      const suggestions = path.mayBeFolder ? [fromBase(base, examplePath(path)).join("/")] : [];
      return all([
        is(variable, { ...set, suggestions }),
        needsBounds ? not(is(variable, OUTSIDE)) : ALWAYS,
        isBareFolder ? is(BARE_FOLDER, oneOf(path.segments.slice(-2, -1))) : ALWAYS,
      ]);
    }),
  );
}

export function inGlobs(variable: TextVariable, globs: readonly Glob[], precision: Precision): Formula {
  return any(globs.map((glob) => inGlob(variable, glob, precision)));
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
  return (field, test) => {
    const [, name = "", ...deeper] = field;
    if (!names.includes(name) || deeper.length > 0) return ifMissing(test);
    if (name === "path") return onText(variable, test);
    if (name === "only") return freeInputs(field, test);
    const [ifOutside, ifInside] = [passesField(true, test), passesField(false, test)];
    if (ifOutside === ifInside) return constant(ifOutside);
    return ifOutside ? is(variable, OUTSIDE) : inProject(variable);
  };
}

/**
 * A pattern matches some requests that nobody makes: `README.md` may be a folder, and so covers `README.md/x`.
 * A finding that rested on one would be noise, so each check picks a precision.
 *
 * - `exact` leaves out nothing.
 * - `likely` has nothing below a name that looks like a file's.
 * - `plain` takes each name for a file's and each folder for a folder. Of two folders that are named with no path,
 *   neither lies in the other, and no flag is given twice with different values. A line or a message breaks one
 *   pattern, and a diff lacks one counterpart.
 */
export type Precision = "exact" | "likely" | "plain";

const HAS_EXTENSION = /.\.(?!d$)\w+$/;
const WELL_KNOWN = /^(?:\.env|\.\w+(?:rc|ignore)|[A-Z]\w+file)$/;

export function looksLikeFile(name: string): boolean {
  return HAS_EXTENSION.test(name) || WELL_KNOWN.test(name);
}

/** A path as it would be typed in `cwd`, on any machine. */
export function typedPath(path: string, cwd: string): string {
  const inHome = pathWithin(EMPTY_SYSTEM.home, path);
  if (inHome !== undefined) return `~/${inHome}`;
  if (path.startsWith("/")) return path;
  const below = pathWithin(cwd, path);
  if (below !== undefined) return below || ".";
  const up = "../".repeat(segmentsOf(cwd).length);
  return cwd.startsWith("/") ? `${EMPTY_SYSTEM.root}/${path}` : up + path.replace(/^~\//, "./$&");
}
