import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../../base/limits.ts";
import type { ProviderQuery } from "../profiles/profile.ts";
import { type Consumer, CONSUMERS, PROFILES } from "../profiles/profiles.ts";
import { anything, invalidField, object, oneOf } from "./validators.ts";

/** `CommaExpected` becomes "comma expected". */
function inWords(name: string): string {
  return name.replace(/\B[A-Z]/g, " $&").toLowerCase();
}

function fieldAt(path: readonly (string | number)[]): string {
  return path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`))
    .join("")
    .replace(/^\./, "");
}

/** Like `JSON.parse`, but refuses a repeated key, and reports an error's position without quoting the text. */
function parseStrictJson(text: string): unknown {
  if (text.trim() === "") throw invalidField("", "is empty");
  const open: Set<string>[] = [];
  const enter = (): void => {
    if (open.push(new Set()) > LIMITS.nesting) throw invalidField("", `is nested more than ${LIMITS.nesting} deep`);
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, _line, _column, path) {
        if (open.at(-1)?.has(key)) throw invalidField(fieldAt([...path(), key]), "is given twice");
        open.at(-1)?.add(key);
      },
      onError(code, offset, _length, line, column) {
        const trailing = open.length === 0 && text.slice(0, offset).trimEnd().endsWith("}");
        const problem = trailing ? "trailing data" : inWords(printParseErrorCode(code));
        throw invalidField("", `is not one JSON object: ${problem} at line ${line + 1}, column ${column + 1}`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text);
}

export const REQUEST_BYTES = 32_768;

/** An option's id for each question's id. */
export type Choices = Readonly<Record<string, string>>;

export interface DecisionRequest {
  readonly consumer: Consumer;
  /** Kept apart from `legacy`, so that the code which talks to a provider never holds the legacy answers. */
  readonly query: ProviderQuery;
  readonly legacy: Choices;
}

const envelope = object({ consumer: oneOf(CONSUMERS), state: anything, legacy: anything });

export function parseRequest(text: string): DecisionRequest {
  const { consumer, state, legacy } = envelope(parseStrictJson(text), "");
  const query = PROFILES[consumer].buildQuery(state);
  const answers = query.questions.map(({ id, options }) => [id, oneOf(options.map((option) => option.id))] as const);
  return { consumer, query, legacy: object<Choices>(Object.fromEntries(answers))(legacy, "legacy") };
}
