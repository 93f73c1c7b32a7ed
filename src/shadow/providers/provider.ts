import type { FallbackReason } from "../unavailable.ts";

/** What a variable of the credential has to look like. */
export interface CredentialPart {
  readonly pattern: RegExp;
  readonly expected: string;
}

export const BEARER_TOKEN: CredentialPart = { pattern: /^[!-~]+$/, expected: "one word of ASCII characters" };

/** The value of each variable. */
export type Credential = Readonly<Record<string, string>>;

/** All that differs between providers. They share the format of questions and answers, in `wire-format.ts`. */
export interface Provider {
  readonly baseUrl: string;
  /** By the name of its environment variable. */
  readonly credential: Readonly<Record<string, CredentialPart>>;
  /** The variable that is sent as the bearer token. */
  readonly tokenVariable: string;
  /** The only models that it has, or where it lists them. */
  readonly models: { readonly fixed: readonly string[] } | { readonly path: string };
  readonly maxTokens: { readonly inAll: number; readonly stateAndQuestion: number };
  decisionPath(model: string, credential: Credential): string;
  /** Takes the answers out of the body of a 200. */
  unwrap(body: unknown): unknown;
  /** What an error's body tells beyond its status. */
  reasonIn(body: unknown): FallbackReason | undefined;
}
