export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Costs $3 for a million tokens in and $15 out, up to 200,000 in one request. */
export const SONNET = "claude-sonnet-4-5";

/** An Anthropic response that costs this many dollars. */
export const response = (id, usd, model = SONNET) => ({
  id,
  type: "message",
  model,
  usage: { input_tokens: 0, output_tokens: Math.round((usd / 15) * 1e6) },
});

export const claudeLine = (message, time = new Date()) => ({
  type: "assistant",
  timestamp: time.toISOString(),
  message,
});
