import { type KeyRange, type IndexKey, NO_RANGES, oneStartingWith, startingWith } from "../logic/key-range.ts";
import type { Constraint, Variable } from "../logic/formula.ts";
import { type Projections, projectionsOf } from "../texts/projections.ts";
import { findText } from "../texts/find-text.ts";
import type { TextSet } from "../texts/text-set.ts";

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

export function textFacts(name: string, text: string): IndexKey[] {
  const facts = Object.entries(projectionsOf(text)).map(([projection, value = ""]): IndexKey => [
    `${name} ${projection}`,
    value,
  ]);
  const segments = text.split("/");
  for (const [index, segment] of segments.entries()) {
    for (const place of [index, index - segments.length]) facts.push([`${name} ${place}`, `${segment}/`]);
  }
  const [inner, closed] = [`${name} inner`, `/${text}/`];
  for (let from = 0; from < closed.length; from += 1) facts.push([inner, closed.slice(from)]);
  return facts;
}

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
    facts: (text) => textFacts(name, text),
  };
}

/** A text that is only ever compared with lists of texts, which makes for fewer clues. */
export function choiceVariable(name: string, initial: string, domain?: TextSet): TextVariable {
  return {
    ...textVariable(name, initial, domain),
    ranges: ({ test, wanted }) =>
      (wanted && test.members?.map((text) => [startingWith(name, `${text}/`)])) || NO_RANGES,
    facts: (text) => [[name, `${text}/`]],
  };
}
