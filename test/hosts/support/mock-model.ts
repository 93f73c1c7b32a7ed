import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A model on loopback that makes the given tool calls, one a turn, and from then on says that it is done.
 * A string in place of a call is a final answer with that text.
 * `requests` holds what the host sent on each turn, and so all that the agent was told.
 */
export async function mockModel(host, calls) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    if (!host.isTurn(request.url, body)) return response.writeHead(404).end();
    const turn = requests.push(body) - 1;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of host.answer(calls[turn] ?? "done", `turn_${turn}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    }
    return response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** What each turn claims to have cost. */
export const TOKENS = { input: 100_000, cached: 20_000, output: 1000 };

/** The text of these messages, in any host's format. */
export function textsIn(messages) {
  const parts = messages.flatMap(({ content, parts }) => content ?? parts);
  return parts.map((part) => (typeof part === "string" ? part : (part.text ?? ""))).join("\n");
}
