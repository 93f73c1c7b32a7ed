import { segmentsOf } from "../../../base/paths.ts";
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
import { ifMissing, type Inputs, onText } from "./conditions.ts";
import { looksLikeFile, type Precision } from "./precision.ts";

const OUTSIDE: TextSet = { ...regexSet("/[^]*"), projections: { head: "/" }, settledBy: "head", sketch: ["/tmp/", ""] };
const BARE_FOLDER = choiceVariable("bare folder", "");

function fromBase(base: GlobBase, segments: readonly string[]): readonly string[] {
  if (base === "home") return [...EMPTY_SYSTEM.home.split("/"), ...segments];
  return base === "root" && segments[0] !== "**" ? ["", ...segments] : segments;
}

function endedAsRead({ segments, mayBeFolder }: GlobPath, reading: Precision): readonly string[] {
  const last = segments.at(-1) ?? "";
  if (reading === "plain") return last === "**" ? [...segments, "*"] : segments;
  return mayBeFolder && (reading === "exact" || !looksLikeFile(last)) ? [...segments, "**"] : segments;
}

/** Whether the reading leaves out any path of these globs. */
export function narrows(reading: Precision, globs: readonly Glob[]): boolean {
  const differs = (path: GlobPath): boolean => endedAsRead(path, reading).length !== endedAsRead(path, "exact").length;
  return globs.some(({ paths }) => paths.some(differs));
}

function inGlob(variable: TextVariable, { text, base, paths }: Glob, reading: Precision): Formula {
  const isBareFolder = reading === "plain" && /^[^/*?~]+\/$/.test(text);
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

export function inGlobs(variable: TextVariable, globs: readonly Glob[], reading: Precision): Formula {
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
