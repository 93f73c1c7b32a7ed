// The format of questions and answers, which all providers share.
import { isRecord } from "../../base/collections.ts";
import { opaqueOption, opaqueQuestion, type ProviderQuery, type ProviderQuestion } from "../profiles/profile.ts";
import { redact } from "../redact.ts";
import { Unavailable } from "../unavailable.ts";
import type { Provider } from "./provider.ts";
import { isModelId } from "./providers.ts";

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

// A reply is untrusted. Only numbers, a model id and our own ids pass from it into the result.

/** Providers round each probability, so the sum is off by up to this much, and a little more for each option. */
const ROUNDING = { inAll: 0.02, each: 0.00005 };

export interface ProviderAnswer {
  readonly kind: "choice";
  readonly choice: string;
  readonly confidence?: number;
  readonly probabilities?: Readonly<Record<string, number>>;
}

export interface ProviderUsage {
  readonly input_tokens?: number;
  readonly output_tokens?: number;
}

export interface ProviderReply {
  /** By the question's local id. */
  readonly answers: Readonly<Record<string, ProviderAnswer>>;
  readonly model?: string;
  readonly usage?: ProviderUsage;
}

function check(holds: boolean): asserts holds {
  if (!holds) throw new Unavailable("invalid_response");
}

function ifGiven<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

function fraction(value: unknown): number {
  check(typeof value === "number" && value >= 0 && value <= 1);
  return value;
}

function count(value: unknown): number {
  check(typeof value === "number" && Number.isSafeInteger(value) && value >= 0);
  return value;
}

function modelId(value: unknown): string {
  check(isModelId(value));
  return value;
}

function localOption(opaque: unknown, { options }: ProviderQuestion): string {
  const option = options.find((_, index) => opaqueOption(index) === opaque);
  check(option !== undefined);
  return option.id;
}

function distribution(value: unknown, question: ProviderQuestion, choice: string): Record<string, number> {
  check(isRecord(value));
  const shares = new Map(Object.entries(value).map(([id, share]) => [localOption(id, question), fraction(share)]));
  const slack = ROUNDING.inAll + ROUNDING.each * shares.size;
  check(Math.abs([...shares.values()].reduce((sum, share) => sum + share, 0) - 1) <= slack);
  check((shares.get(choice) ?? 0) >= Math.max(...shares.values()) - slack);
  // In the question's order, since a provider's varies from call to call.
  return Object.fromEntries(
    question.options.filter(({ id }) => shares.has(id)).map(({ id }) => [id, shares.get(id) ?? 0]),
  );
}

function answerTo(question: ProviderQuestion, value: unknown): ProviderAnswer {
  check(isRecord(value) && value.type === "choice");
  const choice = localOption(value.choice, question);
  return {
    kind: "choice",
    choice,
    confidence: ifGiven(value.confidence, fraction),
    probabilities: ifGiven(value.probabilities, (given) => distribution(given, question, choice)),
  };
}

function usageOf(value: unknown): ProviderUsage | undefined {
  check(isRecord(value));
  const usage = {
    input_tokens: ifGiven(value.input_tokens, count),
    output_tokens: ifGiven(value.output_tokens, count),
  };
  return (usage.input_tokens ?? usage.output_tokens) === undefined ? undefined : usage;
}

/** Requires one valid answer to each question, and no other. */
export function decodeReply(body: unknown, questions: readonly ProviderQuestion[]): ProviderReply {
  check(isRecord(body));
  const { answers, model, usage } = body;
  check(isRecord(answers) && Object.keys(answers).length === questions.length);
  return {
    answers: Object.fromEntries(
      questions.map((each, index) => [each.id, answerTo(each, answers[opaqueQuestion(index)])]),
    ),
    model: ifGiven(model, modelId),
    usage: ifGiven(usage, usageOf),
  };
}

export function decodeModels(body: unknown): string[] {
  check(isRecord(body) && Array.isArray(body.models));
  return body.models.map((model: unknown) => modelId(isRecord(model) && model.name));
}
