import { type ProviderQuery, opaqueOption, opaqueQuestion, type ProviderQuestion } from "../profiles/profile.ts";
import { redact } from "../redact.ts";
import type { Provider } from "./provider.ts";

/** With the model's id, all that leaves the machine. */
export interface Payload {
  readonly state: unknown;
  readonly questions: Readonly<Record<string, object>>;
}

function encodeQuestion({ instructions, options }: ProviderQuestion): object {
  const criteria = Object.fromEntries(options.map(({ description }, index) => [opaqueOption(index), description]));
  return { type: "choice", instructions, criteria };
}

export function encode({ state, questions }: ProviderQuery, credentials: readonly string[]): Payload {
  return {
    state: redact(state, credentials),
    questions: Object.fromEntries(
      questions.map((question, index) => [opaqueQuestion(index), encodeQuestion(question)]),
    ),
  };
}

/** A high estimate, made without the provider's tokenizer: three letters to a token, and any other character one. */
function tokensIn(value: unknown): number {
  return JSON.stringify(value).match(/[A-Za-z]{1,3}|\S/gu)?.length ?? 0;
}

/** Checked here since a provider may cut a long state short without saying so, and answer all the same. */
export function fits(payload: Payload, { mostTokens }: Provider): boolean {
  const longestQuestion = Math.max(...Object.values(payload.questions).map(tokensIn));
  return (
    tokensIn(payload) <= mostTokens.inAll && tokensIn(payload.state) + longestQuestion <= mostTokens.stateAndQuestion
  );
}
