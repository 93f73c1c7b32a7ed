import { memoised } from "../../../base/collections.ts";
import {
  type Constraint,
  type IndexKey,
  type KeyRange,
  NO_RANGES,
  oneStartingWith,
  startingWith,
  type Variable,
} from "../logic/formula.ts";
import { findText } from "../texts/find-text.ts";
import { ANY_TEXT, oneOf, type Projections, projectionsOf, regexSet, type TextSet } from "../texts/text-set.ts";

export type TextVariable = Variable<string, TextSet>;

/** The tests that a value has to pass, and those that it has to fail. */
export function bySide<Test>(constraints: readonly Constraint<Test>[]): [Test[], Test[]] {
  const side = (isWanted: boolean): Test[] =>
    constraints.filter(({ wanted }) => wanted === isWanted).map(({ test }) => test);
  return [side(true), side(false)];
}

export function textRanges(name: string, { members, projections = {}, inner }: TextSet): KeyRange[][] {
  const rangesOf = (starts: Projections): KeyRange[] =>
    Object.entries(starts).flatMap(([projection, start]) =>
      start ? startingWith(`${name} ${projection}`, start) : [],
    );
  if (members) return members.map((member) => rangesOf(projectionsOf(member)));
  return [[...rangesOf(projections), ...(inner ? [oneStartingWith(`${name} inner`, inner)] : [])]];
}

function keysOfText(name: string, text: string): IndexKey[] {
  const keys = Object.entries(projectionsOf(text)).map(([projection, value = ""]): IndexKey => [
    `${name} ${projection}`,
    value,
  ]);
  const segments = text.split("/");
  for (const [index, segment] of segments.entries()) {
    for (const position of [index, index - segments.length]) keys.push([`${name} ${position}`, `${segment}/`]);
  }
  const [inner, closed] = [`${name} inner`, `/${text}/`];
  for (let from = 0; from < closed.length; from += 1) keys.push([inner, closed.slice(from)]);
  return keys;
}

/** One model is looked up in several indexes in a row, so the keys of each variable's last text are kept. */
const lastKeysOf = memoised((name: string) => memoised((text: string) => keysOfText(name, text), 1), 100);

export const textKeys = (name: string, text: string): readonly IndexKey[] => lastKeysOf(name)(text);

/** A part of a request that is always there, and always one of the texts of `domain`. */
export function textVariable(name: string, initial: string, domain?: TextSet): TextVariable {
  return {
    name,
    initial,
    passes: (text, set) => set.has(text),
    choose(constraints, fuel) {
      const [inside, outside] = bySide(constraints);
      const value = findText(domain ? [...inside, domain] : inside, outside, fuel);
      return value === undefined ? undefined : { value };
    },
    ranges: ({ test, wanted }) => (wanted ? textRanges(name, test) : NO_RANGES),
    keys: (text) => textKeys(name, text),
  };
}

/** A text variable that is only compared with finite sets, and so needs fewer index keys. */
export function choiceVariable(name: string, initial: string, domain?: TextSet): TextVariable {
  return {
    ...textVariable(name, initial, domain),
    ranges: ({ test, wanted }) =>
      (wanted && test.members?.map((text) => [startingWith(name, `${text}/`)])) || NO_RANGES,
    keys: (text) => [[name, `${text}/`]],
  };
}

/** Not empty, and neither `.` nor `..`. */
const SEGMENT = String.raw`(?:\.?[^./\\\0]|\.\.[^/\\\0])[^/\\\0]*`;
const NORMAL_PATH = `/?${SEGMENT}(?:/${SEGMENT})*`;
const PATHS: TextSet = { ...regexSet(NORMAL_PATH), sketch: ["", ""] };

/** A path as conditions see it: relative inside the project, and absolute outside. A diff can have several. */
export function pathVariable(position: number): TextVariable {
  return textVariable(position === 0 ? "path" : `path ${position}`, "x", PATHS);
}

export const PATH = pathVariable(0);
export const ACCESS = choiceVariable("access", "create", oneOf(["create", "read", "commit", "modify", "delete"]));
export const CWD = textVariable("cwd", ".", { ...regexSet(`\\.|${NORMAL_PATH}`), sketch: ["", ""] });
export const CAPABILITY = textVariable("capability", "x", ANY_TEXT);
/** The check that a diff requires, and when a hook asks for it. */
export const CHECK = choiceVariable("check", "x", ANY_TEXT);
export const MOMENT = choiceVariable("moment", "commit", oneOf(["commit", "stop"]));
/** What a command carries besides `shell.run`, where its words do not tell. Empty for nothing. */
export const CARRIED = choiceVariable("carried", "");
