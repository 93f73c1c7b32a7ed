import { invalidField, matching, type Validator } from "../request/validators.ts";

export interface ProviderOption {
  /** Stays on this machine. */
  readonly id: string;
  readonly description: string;
}

/** A question with fixed wording. A user's text goes only in the state, where it is redacted and treated as data. */
export interface ProviderQuestion {
  /** Stays on this machine. */
  readonly id: string;
  readonly instructions: string;
  readonly options: readonly ProviderOption[];
}

export interface ProviderQuery {
  readonly state: object;
  readonly questions: readonly ProviderQuestion[];
}

export interface Profile {
  /** Reported as `profile_version`. */
  readonly version?: string;
  /** Validates a request's `state`, and builds the query for the provider. */
  buildQuery(state: unknown): ProviderQuery;
}

// A provider knows questions and options only by their positions.
export const opaqueQuestion = (index: number): string => `q${index}`;
export const opaqueOption = (index: number): string => `o${index}`;

export function optionsOf(descriptions: Readonly<Record<string, string>>): ProviderOption[] {
  return Object.entries(descriptions).map(([id, description]) => ({ id, description }));
}

const NONE = "none";

export function catalogId(pattern: RegExp): Validator<string> {
  return (value, field) => {
    if (value === NONE) throw invalidField(field, `must not be \`${NONE}\`, which is the answer for no entry`);
    return matching(pattern)(value, field);
  };
}

/** One option that points at each entry of the state's `catalog`, and one for no entry. */
export function catalogOptions(catalog: readonly { readonly id: string }[]): ProviderOption[] {
  return [
    ...catalog.map(({ id }, index) => ({ id, description: `The catalog entry ${opaqueOption(index)}` })),
    { id: NONE, description: "No catalog entry fits" },
  ];
}
