import { invalidField, matching, type Shape } from "../request/shape.ts";

export interface Option {
  /** Stays on this machine. */
  readonly id: string;
  readonly description: string;
}

/** Its wording is ours alone. A user's text goes in the state, where it is redacted and is no instruction. */
export interface Question {
  /** Stays on this machine. */
  readonly id: string;
  readonly instructions: string;
  readonly options: readonly Option[];
}

export interface Inquiry {
  readonly state: object;
  readonly questions: readonly Question[];
}

export interface Profile {
  /** Reported as `profile_version`. */
  readonly version?: string;
  /** Checks a request's `state`, and gives what to ask about it. */
  inquire(state: unknown): Inquiry;
}

// A provider knows questions and options only by their positions.
export const opaqueQuestion = (index: number): string => `q${index}`;
export const opaqueOption = (index: number): string => `o${index}`;

export function optionsOf(descriptions: Readonly<Record<string, string>>): Option[] {
  return Object.entries(descriptions).map(([id, description]) => ({ id, description }));
}

const NONE = "none";

export function catalogId(pattern: RegExp): Shape<string> {
  return (value, field) => {
    if (value === NONE) throw invalidField(field, `must not be \`${NONE}\`, which is the answer for no entry`);
    return matching(pattern)(value, field);
  };
}

/** One option that points at each entry of the state's `catalog`, and one for no entry. */
export function catalogOptions(catalog: readonly { readonly id: string }[]): Option[] {
  return [
    ...catalog.map(({ id }, index) => ({ id, description: `The catalog entry ${opaqueOption(index)}` })),
    { id: NONE, description: "No catalog entry fits" },
  ];
}
