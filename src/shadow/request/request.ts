import type { ProviderQuery } from "../profiles/profile.ts";
import { type Consumer, CONSUMERS, PROFILES } from "../profiles/profiles.ts";
import { anything, object, oneOf } from "./validators.ts";
import { parseStrictJson } from "./strict-json.ts";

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
