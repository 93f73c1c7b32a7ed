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

/** The line in which Claude Code records a tool call. */
export const claudeCall = (id, name, input, fields = {}) => ({
  type: "assistant",
  message: { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
  ...fields,
});

export const codexStart = (cwd, fields = {}) => ({ type: "session_meta", payload: { cwd, ...fields } });

export const codexCall = (call_id, name, args, fields = {}) => ({
  type: "response_item",
  payload: { type: "function_call", call_id, name, arguments: JSON.stringify(args), ...fields },
});

export const geminiCall = (id, name, args) => ({ id: `m-${id}`, type: "gemini", toolCalls: [{ id, name, args }] });
