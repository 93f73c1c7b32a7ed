import type { ErrorObject, ValidateFunction } from "ajv";
import { isRecord, listOf } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { joined, quoted } from "../../base/text.ts";
import { invalidValue, missingKey, unknownKey, unknownValue } from "../../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { DataPath, Located, SpanOf } from "./located.ts";

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "`true` or `false`",
  array: "a list",
  object: "a mapping of keys to values",
};

/** Keys whose values are case-insensitive keywords. */
const WORD_KEYS = [
  "action",
  "kind",
  "access",
  "at",
  "where",
  "text_of",
  "expect",
  "unresolved",
  "targets",
  "hooks",
  "mode",
];
const ENTRY_LISTS = ["rules", "tests", "layers"];

function withPlainWords(entry: unknown): unknown {
  if (!isRecord(entry)) return entry;
  const plain = (word: unknown): unknown => {
    if (Array.isArray(word)) return word.map(plain);
    return typeof word === "string" ? word.toLowerCase().replace(/^deny$/, "block") : word;
  };
  const copy = { ...entry };
  for (const key of WORD_KEYS) if (key in copy) copy[key] = plain(copy[key]);
  return copy;
}

/** Normalises `Block` and `deny` to `block`, and removes top-level keys that have no value. */
function tidy(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const entries = Object.entries(value)
    .filter(([, each]) => each !== null)
    .map(([key, each]) => [key, ENTRY_LISTS.includes(key) && Array.isArray(each) ? each.map(withPlainWords) : each]);
  return withPlainWords(Object.fromEntries(entries));
}

function pathOf({ instancePath }: ErrorObject): string[] {
  return instancePath
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function problemOf({ keyword, params, data, message }: ErrorObject): { problem: string; hint?: string } {
  if (keyword === "pattern" && params.pattern.startsWith("^\\d"))
    return { problem: "must be a version, such as `1.2.0`" };
  if (keyword === "pattern" || keyword === "minItems" || data === null) return { problem: "is empty" };
  if (keyword === "minProperties") return { problem: "says too little to name anything" };
  if (keyword === "const") return { problem: `must be ${quoted(JSON.stringify(params.allowedValue))}` };
  if (keyword !== "type") return { problem: message ?? "is not valid" };
  const types = listOf<string>(params.type);
  const names = types.map((type) => TYPE_NAMES[type] ?? type);
  const wantsQuotes = types.includes("string") && !Array.isArray(data);
  return {
    problem: `must be ${joined(names, "or")}`,
    hint: wantsQuotes ? "put it in quotes to make it text" : undefined,
  };
}

function diagnosticOf(error: ErrorObject, spanOf: SpanOf): Diagnostic {
  const path: DataPath = pathOf(error);
  const key = pathOf(error).findLast((step) => !/^\d+$/.test(step));
  switch (error.keyword) {
    case "additionalProperties": {
      const unknown = String(error.params.additionalProperty);
      const known = Object.keys(error.parentSchema?.properties ?? {}).filter((each) => each !== "$schema");
      return unknownKey({ key: unknown, known }, spanOf([...path, unknown], "key"));
    }
    case "required":
      return missingKey({ keys: [String(error.params.missingProperty)] }, spanOf(path));
    case "enum": {
      const value = typeof error.data === "string" ? error.data : JSON.stringify(error.data);
      return unknownValue({ key: key ?? "", value, known: error.params.allowedValues }, spanOf(path));
    }
    default:
      return invalidValue({ key, ...problemOf(error) }, spanOf(path));
  }
}

/** Removes the invalid parts, so that later phases can check the rest. An invalid list entry becomes `undefined`. */
function validPart(value: unknown, errors: readonly ErrorObject[]): Record<string, unknown> {
  const kept = isRecord(value) ? { ...value } : {};
  for (const error of errors) {
    const [key = String(error.params.additionalProperty), index] = pathOf(error);
    const entries = kept[key];
    if (ENTRY_LISTS.includes(key) && Array.isArray(entries) && index !== undefined) entries[Number(index)] = undefined;
    else delete kept[key];
  }
  return kept;
}

/** Validates data against a schema. `T` must describe that schema. */
export function checkSchema<T>(validate: ValidateFunction, { value, spanOf }: Located): Checked<Located<Partial<T>>> {
  const tidied = tidy(value);
  const errors = validate(tidied) ? [] : (validate.errors ?? []).filter(({ keyword }) => keyword !== "if");
  return {
    value: { value: validPart(tidied, errors) as Partial<T>, spanOf },
    diagnostics: errors.slice(0, LIMITS.errorsInFile).map((error) => diagnosticOf(error, spanOf)),
  };
}
