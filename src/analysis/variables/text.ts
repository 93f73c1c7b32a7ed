import { type Clue, type Fact, NO_CLUES, oneStartingWith, startingWith } from "../logic/clue.ts";
import type { Demand, Variable } from "../logic/formula.ts";
import { type Facets, facetsOf } from "../texts/facets.ts";
import { findText } from "../texts/find-text.ts";
import type { TextSet } from "../texts/text-set.ts";

export type TextVariable = Variable<string, TextSet>;

/** The tests that a value has to pass, and those that it has to fail. */
export function bySide<Test>(demands: readonly Demand<Test>[]): [Test[], Test[]] {
  const side = (isWanted: boolean): Test[] =>
    demands.filter(({ wanted }) => wanted === isWanted).map(({ test }) => test);
  return [side(true), side(false)];
}

export function textClues(name: string, { members, facets = {}, inner }: TextSet): Clue[][] {
  const cluesOf = (starts: Facets): Clue[] =>
    Object.entries(starts).flatMap(([facet, start]) => (start ? startingWith(`${name} ${facet}`, start) : []));
  if (members) return members.map((member) => cluesOf(facetsOf(member)));
  return [[...cluesOf(facets), ...(inner ? [oneStartingWith(`${name} inner`, inner)] : [])]];
}

export function textFacts(name: string, text: string): Fact[] {
  const facts = Object.entries(facetsOf(text)).map(([facet, value = ""]): Fact => [`${name} ${facet}`, value]);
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
    choose(demands, effort) {
      const [inside, outside] = bySide(demands);
      const value = findText(domain ? [...inside, domain] : inside, outside, effort);
      return value === undefined ? undefined : { value };
    },
    clues: ({ test, wanted }) => (wanted ? textClues(name, test) : NO_CLUES),
    facts: (text) => textFacts(name, text),
  };
}

/** A text that is only ever compared with lists of texts, which makes for fewer clues. */
export function choiceVariable(name: string, initial: string, domain?: TextSet): TextVariable {
  return {
    ...textVariable(name, initial, domain),
    clues: ({ test, wanted }) => (wanted && test.members?.map((text) => [startingWith(name, `${text}/`)])) || NO_CLUES,
    facts: (text) => [[name, `${text}/`]],
  };
}
