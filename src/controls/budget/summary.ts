import { groupBy, sortedBy, unique } from "../../base/collections.ts";
import type { Settings } from "../../ir/settings.ts";
import { costAtGivenPrice, roundUsd } from "./cost.ts";
import type { Charge } from "./ledger.ts";
import { addTokens, NO_TOKENS, type Tokens, type TokenUsage } from "./tokens.ts";

/** Both are null, and never zero, for a model that has no price. */
interface Amounts {
  readonly usd: number | null;
  readonly cache_saved_usd: number | null;
}

export interface PricedRequest extends TokenUsage, Amounts {
  readonly conversation: string;
}

export interface Subtotal extends Amounts {
  readonly requests: number;
  readonly tokens: Tokens;
}

export interface UsageSummary {
  /** The total of the requests that have a price. */
  readonly total_usd: number;
  readonly cache_saved_usd: number;
  readonly unpriced_models: readonly string[];
  /** The costliest first. */
  readonly by_model: readonly (Subtotal & { readonly model: string })[];
  /** The oldest first. */
  readonly requests: readonly PricedRequest[];
}

function priced(charge: Charge, prices: Settings["prices"]): PricedRequest {
  const { id, time, conversation, model, tokens } = charge;
  const cost = charge.usd === undefined ? costAtGivenPrice(model, tokens, prices) : charge;
  return {
    id,
    time,
    conversation,
    model,
    tokens,
    usd: cost?.usd ?? null,
    cache_saved_usd: cost?.cache_saved_usd ?? null,
  };
}

export function subtotalOf(requests: readonly PricedRequest[]): Subtotal {
  const sum = (field: keyof Amounts): number | null =>
    requests.every((each) => each[field] === null)
      ? null
      : roundUsd(requests.reduce((total, each) => total + (each[field] ?? 0), 0));
  return {
    requests: requests.length,
    tokens: requests.reduce((total, { tokens }) => addTokens(total, tokens), NO_TOKENS),
    usd: sum("usd"),
    cache_saved_usd: sum("cache_saved_usd"),
  };
}

export function summarize(charges: readonly Charge[], prices: Settings["prices"]): UsageSummary {
  const requests = sortedBy(charges, ({ time }) => time).map((charge) => priced(charge, prices));
  const { usd, cache_saved_usd } = subtotalOf(requests);
  return {
    total_usd: usd ?? 0,
    cache_saved_usd: cache_saved_usd ?? 0,
    unpriced_models: unique(requests.filter((each) => each.usd === null).map(({ model }) => model)),
    by_model: [...groupBy(requests, ({ model }) => model)]
      .map(([model, its]) => ({ model, ...subtotalOf(its) }))
      .toSorted((a, b) => (b.usd ?? 0) - (a.usd ?? 0)),
    requests,
  };
}
