import path from "node:path";
import { agentkitHome } from "../../io/locations.ts";
import { readMemo, writeMemo } from "../store/cache.ts";
import { type Cost, costOf } from "./cost.ts";
import { type Listing, listingOf } from "./price-list.lazy.ts";
import type { TokenUsage } from "./tokens.ts";
import { inFastMode } from "./vendor-prices.ts";

type Remembered = Listing & { readonly model: string };

const MOST_REMEMBERED = 100;

/** Adds each request's cost, where its model has a known price. Rates are remembered, so the price list is seldom loaded. */
export function withCosts<T extends TokenUsage>(requests: readonly T[]): (T & Partial<Cost>)[] {
  const file = path.join(agentkitHome(), "cache", "rates.json");
  const listings = readMemo<Remembered[]>(file, BUILD_ID) ?? [];
  const known = listings.length;

  function listingFor(model: string, time: number): Listing {
    const found = listings.findLast((each) => each.model === model && each.from <= time && time < each.until);
    if (found) return found;
    const listing = listingOf(model, time);
    listings.push({ model, ...listing });
    return listing;
  }

  const priced = requests.map((request) => {
    const { rates } = listingFor(request.model, Date.parse(request.time));
    if (!rates) return request;
    return { ...request, ...costOf(request.tokens, request.fast ? inFastMode(rates, request.model) : rates) };
  });
  if (listings.length > known) writeMemo(file, BUILD_ID, listings.slice(-MOST_REMEMBERED));
  return priced;
}
