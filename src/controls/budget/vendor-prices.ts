// Prices that genai-prices 0.1.13 lacks. Remove an entry once it has them. Of the OpenAI rates, only those of
// gpt-6.2-sol and the base rates of gpt-6.3-astra were read on OpenAI's own pages. The others come from third-party
// lists, and some of the multipliers are assumed.
import type { Rates } from "./cost.ts";

/** Above 272,000 input tokens, the whole request pays twice the input rates and 1.5 times the output rate. */
function openAiRates(input: number, cacheRead: number, cacheWrite: number, output: number): Rates {
  const tiered = (base: number, factor: number): Rates[string] => ({
    base,
    tiers: [{ start: 272_000, price: base * factor }],
  });
  return {
    input_mtok: tiered(input, 2),
    cache_read_mtok: tiered(cacheRead, 2),
    cache_write_mtok: tiered(cacheWrite, 2),
    output_mtok: tiered(output, 1.5),
    web_searches_kcount: 10,
  };
}

/** The rates in December 2026. Check them at https://developers.openai.com/api/docs/models/NAME. */
const OPENAI_MODELS: ReadonlyMap<string, Rates> = new Map([
  ["gpt-6.1-terra", openAiRates(1, 0.05, 1.25, 5)],
  ["gpt-6.2-sol", openAiRates(2, 0.1, 2.5, 10)],
  ["gpt-6.2-astra", openAiRates(8, 0.4, 10, 40)],
  ["gpt-6.3-astra", openAiRates(8, 0.4, 10, 40)],
]);

const OPENAI_TIERS: ReadonlyMap<string, number> = new Map([
  ["batch", 0.5],
  ["flex", 0.5],
  ["fast", 2],
  ["priority", 2],
]);

/** Multiplies the rates for tokens, and leaves those for searches. */
function scaled(rates: Rates, factor: number): Rates {
  const entries = Object.entries(rates).map(([name, rate]): [string, Rates[string]] => {
    if (rate === undefined || !name.endsWith("_mtok")) return [name, rate];
    if (typeof rate === "number") return [name, rate * factor];
    const tiers = rate.tiers.map(({ start, price }) => ({ start, price: price * factor }));
    return [name, { base: rate.base * factor, tiers }];
  });
  return Object.fromEntries(entries);
}

/** The name may have a gateway's prefix or a date. */
export function vendorRates(model: string, serviceTier = "default"): Rates | undefined {
  const rates = OPENAI_MODELS.get(model.replace(/^.*\/|-\d{4}-\d\d-\d\d$/g, ""));
  return rates && scaled(rates, OPENAI_TIERS.get(serviceTier) ?? 1);
}

/** https://code.claude.com/docs/en/fast-mode: six times the standard rates on Opus 4.6 and 4.7, and twice since. */
export function inFastMode(rates: Rates, model: string): Rates {
  return scaled(rates, /opus-4[-.][67]/.test(model) ? 6 : 2);
}
