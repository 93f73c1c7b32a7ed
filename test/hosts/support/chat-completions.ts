/** A mock model's side of OpenAI's Chat Completions API. A call is `{ name, input }`. */
export const chatCompletions = {
  isTurn: (url, body) => url === "/v1/chat/completions" && JSON.parse(body).tools?.length > 0,
  answer(call, id) {
    const isText = typeof call === "string";
    const fn = { name: call.name, arguments: JSON.stringify(call.input) };
    const delta = isText ? { content: call } : { tool_calls: [{ index: 0, id, type: "function", function: fn }] };
    return [
      { id, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      { id, choices: [{ index: 0, delta: {}, finish_reason: isText ? "stop" : "tool_calls" }] },
    ];
  },
};
