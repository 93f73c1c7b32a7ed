import type { Clue, Demand, Fact, Variable } from "../logic/formula.ts";
import { having, startingWith } from "../logic/formula-index.ts";
import { FACETS, facetsOf } from "../texts/facets.ts";
import { findText } from "../texts/find-text.ts";
import type { TextSet } from "../texts/text-set.ts";

export type TextVariable = Variable<string, TextSet>;

export const NO_CLUES: readonly (readonly Clue[])[] = [[]];

/** The tests that a value has to pass, and those that it has to fail. */
export function bySide<Test>(demands: readonly Demand<Test>[]): [Test[], Test[]] {
  const side = (isWanted: boolean): Test[] =>
    demands.filter(({ wanted }) => wanted === isWanted).map(({ test }) => test);
  return [side(true), side(false)];
}

export function textClues(name: string, { members, facets = {}, segments = [] }: TextSet): Clue[][] {
  const cluesOf = (starts: typeof facets): Clue[] =>
    FACETS.flatMap((facet) => (starts[facet] ? startingWith(`${name} ${facet}`, starts[facet]) : []));
  if (members) return members.map((member) => cluesOf(facetsOf(member)));
  return [[...cluesOf(facets), ...segments.map((segment) => having(`${name} segment ${segment}`))]];
}

export function textFacts(name: string, text: string): Fact[] {
  const facets = facetsOf(text);
  return [
    ...FACETS.map((facet): Fact => [`${name} ${facet}`, facets[facet]]),
    ...text.split("/").map((segment): Fact => [`${name} segment ${segment}`, ""]),
  ];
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
