// The only importer of genai-prices, which takes several times as long to load as Node takes to start.
import {
  calcPrice,
  extractUsage,
  findProvider,
  type PriceCalculation,
  type PriceOptions,
} from "@pydantic/genai-prices";
import { baseName } from "../../base/paths.ts";
import type { Rates } from "./cost.ts";
import { vendorRates } from "./vendor-prices.ts";

type Counts = Readonly<Record<string, number | undefined>>;

/** A model's rates over a stretch of time, in milliseconds since 1970. */
export interface RatePeriod {
  /** Absent for a model with no known price. */
  readonly rates?: Rates;
  readonly from: number;
  readonly until: number;
}

const FOREVER = Number.MAX_SAFE_INTEGER;
const HALF_HOUR = 30 * 60 * 1000;

/** Looks up a price by the model's name, then without a gateway's prefix, then as a Bedrock or OpenAI model. */
function lookUp(counts: Counts, model: string, options: PriceOptions): PriceCalculation | null {
  return (
    calcPrice(counts, model, options) ??
    calcPrice(counts, baseName(model), options) ??
    calcPrice(counts, model, { ...options, providerId: model.includes(".anthropic.") ? "aws" : "openai" })
  );
}

export function ratePeriodOf(model: string, time: number): RatePeriod {
  const found = lookUp({}, model, { timestamp: new Date(time) });
  if (!found) return { rates: vendorRates(model), from: 0, until: FOREVER };
  const constraints = Array.isArray(found.model.prices) ? found.model.prices.map(({ constraint }) => constraint) : [];
  const changes = constraints.flatMap((constraint) => {
    if (constraint?.type === "start_date") return [Date.parse(constraint.start_date)];
    // Off-peak hours begin and end on a half hour.
    return constraint ? [time - (time % HALF_HOUR), time - (time % HALF_HOUR) + HALF_HOUR] : [];
  });
  return {
    rates: found.model_price,
    from: Math.max(0, ...changes.filter((change) => change <= time)),
    until: Math.min(FOREVER, ...changes.filter((change) => change > time)),
  };
}

export interface Api {
  readonly provider: "anthropic" | "openai" | "google";
  readonly flavor?: "chat" | "responses" | "embeddings";
}

/** The counts in an API's response, under the names that genai-prices gives them. Throws if it holds none. */
export function countsIn(response: unknown, { provider, flavor }: Api): Counts {
  const known = findProvider({ providerId: provider });
  if (!known) throw new Error(`genai-prices has no provider ${provider}`);
  return extractUsage(known, response, flavor).usage;
}

/** Prices a response with genai-prices itself. Unlike `costOf`, this covers audio, images and the service tier. */
export function exactPrice(counts: Counts, model: string, tier?: string): { usd: number; rates: Rates } | undefined {
  const priceContext = tier === undefined ? undefined : { [tier === "batch" ? "processing" : "service_tier"]: tier };
  const found = lookUp(counts, model, { priceContext });
  return found ? { usd: found.total_price, rates: found.model_price } : undefined;
}
