import type { Price, Settings } from "../../ir/settings.ts";
import { inputOf, NO_TOKENS, TOKEN_KINDS, type Tokens } from "./tokens.ts";

/** A price, or tiered prices. Once the input tokens exceed a tier's `start`, the whole request pays its price. */
type Rate = number | { readonly base: number; readonly tiers: readonly { start: number; price: number }[] };

/** US dollars, under the names that genai-prices gives them: `input_mtok` is for a million, `…_kcount` for a thousand. */
export type Rates = Readonly<Record<string, Rate | undefined>>;

export interface Cost {
  readonly usd: number;
  /** The saving over sending every token uncached. It is negative if the cache was written but not yet read. */
  readonly cache_saved_usd: number;
}

/** Removes floating-point error, so that ten times $0.10 reaches a cap of $1. */
export function roundUsd(usd: number): number {
  return Math.round(usd * 1e10) / 1e10;
}

function priceOf(tokens: Tokens, rates: Rates): number {
  const rate = (name: string): number | undefined => {
    const listed = rates[name];
    if (typeof listed !== "object") return listed;
    return listed.tiers.findLast(({ start }) => inputOf(tokens) > start)?.price ?? listed.base;
  };
  const input = rate("input_mtok") ?? 0;
  const written = rate("cache_write_mtok") ?? input;
  const perMillion: Tokens = {
    input,
    cache_read: rate("cache_read_mtok") ?? input,
    cache_write: written,
    cache_write_1h: rate("cache_write_1h_mtok") ?? written,
    output: rate("output_mtok") ?? 0,
    web_searches: (rate("web_searches_kcount") ?? 0) * 1000,
  };
  const perRequest = (rate("requests_kcount") ?? 0) / 1000;
  return TOKEN_KINDS.reduce((usd, kind) => usd + (tokens[kind] * perMillion[kind]) / 1e6, perRequest);
}

export function costOf(tokens: Tokens, rates: Rates | Price): Cost {
  const usd = priceOf(tokens, { ...rates });
  const uncached = { ...NO_TOKENS, input: inputOf(tokens), output: tokens.output, web_searches: tokens.web_searches };
  return { usd: roundUsd(usd), cache_saved_usd: roundUsd(priceOf(uncached, { ...rates }) - usd) };
}

/** The cost at the price that the policy gives a model, if it gives one. */
export function costAtGivenPrice(model: string, tokens: Tokens, prices: Settings["prices"]): Cost | undefined {
  const price = Object.hasOwn(prices, model) ? prices[model] : undefined;
  return price && costOf(tokens, price);
}

/** "$12.30", or "$0.0042" where cents would hide most of it. */
export function formatUsd(usd: number | null): string {
  if (usd === null) return "unpriced";
  const size = Math.abs(usd);
  const cents = size.toFixed(2);
  const centsSuffice = size >= 0.1 || Number(cents) === size;
  return `${usd < 0 ? "-" : ""}$${centsSuffice ? cents : size.toFixed(4)}`;
}
