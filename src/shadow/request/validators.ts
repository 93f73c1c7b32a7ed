// The request's limits are in bytes, and its `legacy` keys come from its `state`. JSON Schema can state neither.
import { isRecord } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { nearest } from "../../base/suggest.ts";
import { clipped, joined, quoted } from "../../base/text.ts";

/** Returns `value` with its type, or throws a `UserError` that names `field` and never quotes the value. */
export type Validator<T> = (value: unknown, field: string) => T;

export function invalidField(field: string, problem: string): UserError {
  return new UserError("invalid_request", `${field === "" ? "the request" : quoted(clipped(field, 100))} ${problem}`);
}

function satisfying<T>(expected: string, holds: (value: unknown) => boolean): Validator<T> {
  return (value, field) => {
    if (holds(value)) return value as T;
    throw invalidField(field, `${value === undefined ? "is missing; it " : ""}must be ${expected}`);
  };
}

const string = satisfying<string>("a string", (value) => typeof value === "string");
const record = satisfying<Record<string, unknown>>("an object", isRecord);

export const anything: Validator<unknown> = (value) => value;
const boolean = satisfying<boolean>("true or false", (value) => typeof value === "boolean");

export function integer(min: number, max: number): Validator<number> {
  const holds = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  return satisfying(`a whole number from ${min} to ${max}`, holds);
}

export function oneOf<const T extends string>(choices: readonly T[]): Validator<T> {
  const shown =
    choices.length > 16 ? [...choices.slice(0, 3).map(quoted), "…", quoted(choices.at(-1) ?? "")] : choices.map(quoted);
  return satisfying(joined(shown, "or"), (value) => choices.includes(value as T));
}

export function matching(pattern: RegExp): Validator<string> {
  return satisfying(
    `a string that matches ${pattern.source}`,
    (value) => typeof value === "string" && pattern.test(value),
  );
}

export function text(maxBytes: number): Validator<string> {
  return (value, field) => {
    const given = string(value, field);
    const bytes = Buffer.byteLength(given);
    if (bytes > maxBytes) throw invalidField(field, `is ${bytes} bytes long; the limit is ${maxBytes}`);
    return given;
  };
}

export function nonEmptyText(maxBytes = Infinity): Validator<string> {
  return (value, field) => {
    const given = text(maxBytes)(value, field);
    if (given.trim() === "") throw invalidField(field, "must not be empty");
    return given;
  };
}

export function optional<T>(validator: Validator<T>): Validator<T | undefined> {
  return (value, field) => (value === undefined ? undefined : validator(value, field));
}

/** A boolean that is false when it is left out. */
export const flag: Validator<boolean> = (value, field) => optional(boolean)(value, field) ?? false;

export function list<T>(min: number, max: number, item: Validator<T>): Validator<T[]> {
  const fits = (value: unknown): boolean => Array.isArray(value) && value.length >= min && value.length <= max;
  const items = satisfying<unknown[]>(`a list of ${min} to ${max} entries`, fits);
  return (value, field) => items(value, field).map((each, index) => item(each, `${field}[${index}]`));
}

export function withUniqueIds<T extends { readonly id: string }>(validator: Validator<T[]>): Validator<T[]> {
  return (value, field) => {
    const entries = validator(value, field);
    const ids = entries.map(({ id }) => id);
    const repeated = ids.findIndex((id, index) => ids.indexOf(id) < index);
    if (repeated >= 0) throw invalidField(`${field}[${repeated}].id`, "repeats an earlier id");
    return entries;
  };
}

/** Has these fields and no other. */
export function object<T>(fields: { readonly [Key in keyof T]: Validator<T[Key]> }): Validator<T> {
  return (value, field) => {
    const given = new Map(Object.entries(record(value, field)));
    const below = (key: string): string => (field === "" ? key : `${field}.${key}`);
    const known = Object.keys(fields);
    const unknown = [...given.keys()].find((key) => !known.includes(key));
    if (unknown !== undefined) {
      const meant = nearest(unknown, known);
      throw invalidField(below(unknown), `is an unknown field${meant ? `; did you mean ${quoted(meant)}?` : ""}`);
    }
    const validators = Object.entries<Validator<unknown>>(fields);
    return Object.fromEntries(validators.map(([key, validator]) => [key, validator(given.get(key), below(key))])) as T;
  };
}
