import { type ProviderQuery, opaqueOption, opaqueQuestion, type ProviderQuestion } from "../profiles/profile.ts";
import { redact } from "../redact.ts";
import type { Provider } from "./provider.ts";

/** The request body. Apart from the model id and the credential, nothing else is sent. */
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

/** Whether the payload is within the provider's limits. A provider may silently truncate one that is not. */
export function fits(payload: Payload, { maxTokens }: Provider): boolean {
  const longestQuestion = Math.max(...Object.values(payload.questions).map(tokensIn));
  return (
    tokensIn(payload) <= maxTokens.inAll && tokensIn(payload.state) + longestQuestion <= maxTokens.stateAndQuestion
  );
}
