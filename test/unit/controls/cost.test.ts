import { calcPrice } from "@pydantic/genai-prices";
import fc from "fast-check";
import { expect, test } from "vitest";
import { costOf, formatUsd } from "../../../src/controls/budget/cost.ts";
import { ratePeriodOf } from "../../../src/controls/budget/price-list.lazy.ts";
import { tokensFrom } from "../../../src/controls/budget/tokens.ts";

const MODELS = ["claude-sonnet-4-5", "claude-opus-4-1", "claude-haiku-4-5", "gpt-5", "gpt-5.5", "o3", "gemini-2.5-pro"];

test("a cost from remembered rates is the one that genai-prices gives", () => {
  const count = fc.nat(150_000);
  const time = fc.integer({ min: Date.UTC(2025, 0), max: Date.UTC(2027, 0) });
  fc.assert(
    fc.property(fc.constantFrom(...MODELS), time, fc.tuple(count, count, count, count, count), (model, at, counts) => {
      const [plain, cacheRead, brief, cacheWriteHour, output] = counts;
      const cacheWrite = brief + cacheWriteHour;
      const input = plain + cacheRead + cacheWrite;
      const theirs = calcPrice(
        {
          input_tokens: input,
          cache_read_tokens: cacheRead,
          cache_write_tokens: cacheWrite,
          cache_write_1h_tokens: cacheWriteHour,
          output_tokens: output,
        },
        model,
        { timestamp: new Date(at) },
      );
      const { rates, from, until } = ratePeriodOf(model, at);
      const tokens = tokensFrom({ input, output, cacheRead, cacheWrite, cacheWriteHour });
      expect(costOf(tokens, rates).usd).toBeCloseTo(theirs.total_price, 8);
      expect(ratePeriodOf(model, from).rates).toEqual(rates);
      expect(ratePeriodOf(model, Math.min(until - 1, Date.UTC(2030, 0))).rates).toEqual(rates);
    }),
    { numRuns: 300 },
  );
});

test("a model behind a gateway or on Bedrock has a price, and an unknown one has none", () => {
  const ratesOf = (model) => ratePeriodOf(model, Date.now()).rates;
  expect(ratesOf("openai/gpt-5")).toEqual(ratesOf("gpt-5"));
  expect(ratesOf("us.anthropic.claude-sonnet-4-5-20250929-v1:0")).toBeDefined();
  expect(ratesOf("house-model")).toBeUndefined();
});

test("amounts show cents, or more where cents would hide them", () => {
  expect([12.3, 0, 0.05, 0.0042, -1.5, null].map(formatUsd)).toEqual([
    "$12.30",
    "$0.00",
    "$0.05",
    "$0.0042",
    "-$1.50",
    "unpriced",
  ]);
});
