import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Invented values, in the form that each provider asks for. */
export const CREDENTIALS = {
  TYPESAFE_API_KEY: "quince-marmalade",
  CLOUDFLARE_ACCOUNT_ID: "0123456789abcdef".repeat(2),
  CLOUDFLARE_API_TOKEN: "damson-chutney",
};

export const MODELS = { typesafe: "jev-latest", cloudflare: "clef" };

/** A well-formed reply to `body`, which chooses the option at `position` (from the end, if negative) each time. */
export function answersTo(body, position = 0) {
  const answer = ({ criteria }) => {
    const options = Object.keys(criteria);
    const choice = options.at(position);
    const probabilities = Object.fromEntries(options.map((option) => [option, Number(option === choice)]));
    return { type: "choice", choice, confidence: 0.85, probabilities };
  };
  return {
    model: body.model.replace("latest", "1.13.0"),
    answers: Object.fromEntries(Object.entries(body.questions).map(([id, question]) => [id, answer(question)])),
    usage: { input_tokens: 310, output_tokens: 30 },
  };
}

/** The stricter provider's published rules for a body. */
function isWellFormed({ model, state, questions = {}, ...unknown }) {
  const within = (items, least, most) => Object.keys(items).length >= least && Object.keys(items).length <= most;
  const isQuestion = ([id, { type, instructions, criteria, ...rest }]) =>
    /^[\w.-]{1,100}$/.test(id) && type === "choice" && instructions && within(criteria, 2, 255) && within(rest, 0, 0);
  return (
    model && state && within(unknown, 0, 0) && within(questions, 1, 64) && Object.entries(questions).every(isQuestion)
  );
}

/** What the two services do with a call, by their published formats. */
export function asPublished({ method, url, headers, body }, position = 0) {
  const cloudflare = url === `/accounts/${CREDENTIALS.CLOUDFLARE_ACCOUNT_ID}/ai/run/@cf/cloudflare/${body?.model}`;
  const token = cloudflare ? CREDENTIALS.CLOUDFLARE_API_TOKEN : CREDENTIALS.TYPESAFE_API_KEY;
  if (headers.authorization !== `Bearer ${token}`) return [401, {}];
  if (method === "GET" && url === "/v1/models")
    return [200, { models: [{ name: "jev-latest" }, { name: "jev-preview" }] }];
  if (method !== "POST" || !(cloudflare || url === "/v1/systemone")) return [404, { detail: "Not Found" }];
  if (headers["content-type"] !== "application/json" || !isWellFormed(body)) return [422, {}];
  const result = answersTo(body, position);
  return [200, cloudflare ? { result, success: true, errors: [], messages: [] } : result];
}

/** A provider on 127.0.0.1. `respond` gives `[status, body, headers]`, or nothing to leave the call hanging. */
export async function mockProvider(respond = (call) => asPublished(call)) {
  const mock = { calls: [], connections: 0, respond, url: "" };
  const server = http.createServer(async (request, response) => {
    const raw = await text(request);
    const { method, url, headers } = request;
    const call = { method, url, headers, raw, body: raw ? JSON.parse(raw) : undefined };
    mock.calls.push(call);
    const [status, body, replyHeaders] = (await Promise.resolve(mock.respond(call, response))) ?? [];
    if (!status) return;
    response.writeHead(status, replyHeaders);
    response.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  server.on("connection", () => mock.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  mock.url = `http://127.0.0.1:${server.address().port}`;
  return mock;
}
