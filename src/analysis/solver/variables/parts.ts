// The parts of a request that are plain texts.
import { ANY_TEXT, oneOf, regexSet, type TextSet } from "../texts/text-set.ts";
import { choiceVariable, type TextVariable, textVariable } from "./text.ts";

/** Not empty, and neither `.` nor `..`. */
const SEGMENT = String.raw`(?:\.?[^./\\\0]|\.\.[^/\\\0])[^/\\\0]*`;
const NORMAL_PATH = `/?${SEGMENT}(?:/${SEGMENT})*`;
const PATHS: TextSet = { ...regexSet(NORMAL_PATH), sketch: ["", ""] };

/** A path as conditions see it: relative inside the project, and absolute outside. A diff can have several. */
export function pathVariable(place: number): TextVariable {
  return textVariable(place === 0 ? "path" : `path ${place}`, "x", PATHS);
}

export const PATH = pathVariable(0);
export const ACCESS = choiceVariable("access", "write", oneOf(["write", "read", "commit"]));
export const CWD = textVariable("cwd", ".", { ...regexSet(`\\.|${NORMAL_PATH}`), sketch: ["", ""] });
export const CAPABILITY = textVariable("capability", "x", ANY_TEXT);
/** The check that a diff owes, and when a hook asks for it. */
export const CHECK = choiceVariable("check", "x", ANY_TEXT);
export const MOMENT = choiceVariable("moment", "commit", oneOf(["commit", "stop"]));
/** What a command carries besides `shell.run`, where its words do not tell. Empty for nothing. */
export const CARRIED = choiceVariable("carried", "");
