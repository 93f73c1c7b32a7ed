import path from "node:path";
import { agentkitHome } from "../../io/locations.ts";
import { readJsonCache, writeJsonCache } from "../../io/cache.ts";
import { type Cost, costOf } from "./cost.ts";
import { type RatePeriod, ratePeriodOf } from "./price-list.lazy.ts";
import type { TokenUsage } from "./tokens.ts";
import { inFastMode } from "./vendor-prices.ts";

type CachedPeriod = RatePeriod & { readonly model: string };

const MAX_CACHED = 100;

/** Adds a cost to each request whose model has a known price. Rates are cached, so the price list seldom loads. */
export function withCosts<T extends TokenUsage>(requests: readonly T[]): (T & Partial<Cost>)[] {
  const file = path.join(agentkitHome(), "cache", "rates.json");
  const periods = readJsonCache<CachedPeriod[]>(file, BUILD_ID) ?? [];
  const known = periods.length;

  function periodFor(model: string, time: number): RatePeriod {
    const found = periods.findLast((each) => each.model === model && each.from <= time && time < each.until);
    if (found) return found;
    const period = ratePeriodOf(model, time);
    periods.push({ model, ...period });
    return period;
  }

  const priced = requests.map((request) => {
    const { rates } = periodFor(request.model, Date.parse(request.time));
    if (!rates) return request;
    return { ...request, ...costOf(request.tokens, request.fast ? inFastMode(rates, request.model) : rates) };
  });
  if (periods.length > known) writeJsonCache(file, BUILD_ID, periods.slice(-MAX_CACHED));
  return priced;
}
