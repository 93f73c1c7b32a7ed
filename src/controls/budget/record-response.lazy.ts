import { createHash } from "node:crypto";
import { listOf } from "../../base/collections.ts";
import { UserError, messageOf } from "../../base/errors.ts";
import { parseRecord } from "../store/journal.ts";
import type { Account } from "./account.ts";
import { requestsOfMessage } from "./anthropic-usage.ts";
import { costOf, roundUsd } from "./cost.ts";
import { appendCharges, type Charge, deduplicate, readCharges } from "./ledger.ts";
import { type Api, countsIn, exactPrice } from "./price-list.lazy.ts";
import { withCosts } from "./rates.ts";
import { sizeOf, tokensFrom } from "./tokens.ts";
import { fieldsOf, textOf } from "./usage-format.ts";
import { inFastMode, vendorRates } from "./vendor-prices.ts";

type Body = Readonly<Record<string, unknown>>;

/** A response is one JSON value, or a stream of them: as server-sent events, as lines or as a list. */
function eventsIn(text: string): Body[] {
  try {
    return listOf<unknown>(JSON.parse(text)).map(fieldsOf);
  } catch {
    return text.split(/\r?\n/).flatMap<Body>((line) => parseRecord(line.replace(/^data:/, "")) ?? []);
  }
}

function bodiesIn(events: readonly Body[]): Body[] {
  const bodies: Body[] = [];
  for (const event of events) {
    const body = [event, event.message, event.response].map(fieldsOf).find((each) => each.usage ?? each.usageMetadata);
    if (!body) continue;
    // Anthropic's stream opens with the message, and later gives the counts that have changed, as running totals.
    const opening = event.type === "message_delta" ? bodies.pop() : undefined;
    const changed = Object.entries(fieldsOf(body.usage)).filter(([, count]) => count !== null);
    bodies.push(opening ? { ...opening, usage: { ...fieldsOf(opening.usage), ...Object.fromEntries(changed) } } : body);
  }
  return bodies;
}

function apiOf(body: Body): Api {
  const usage = fieldsOf(body.usage);
  if (body.usageMetadata) return { provider: "google" };
  if ("prompt_tokens" in usage)
    return { provider: "openai", flavor: "completion_tokens" in usage ? "chat" : "embeddings" };
  return "input_tokens_details" in usage ? { provider: "openai", flavor: "responses" } : { provider: "anthropic" };
}

function chargesOf(body: Body, conversation: string, fallbackId: string): Charge[] {
  const model = textOf(body.model) ?? textOf(body.modelVersion) ?? "unknown";
  const counts = countsIn(body, apiOf(body));
  if (Object.values(counts).some((count = 0) => count < 0)) throw new Error("a count is negative");
  const tokens = tokensFrom({
    input: counts.input_tokens,
    output: counts.output_tokens,
    cacheRead: counts.cache_read_tokens,
    cacheWrite: counts.cache_write_tokens,
    cacheWriteHour: counts.cache_write_1h_tokens,
    webSearches: counts.web_searches,
  });
  const id = textOf(body.id) ?? textOf(body.responseId) ?? fallbackId;
  const [own, ...further] = apiOf(body).provider === "anthropic" ? requestsOfMessage(body, id) : [];
  const tier = textOf(body.service_tier) ?? textOf(fieldsOf(body.usage).service_tier);
  const price = exactPrice(counts, model, tier);
  const rates = price?.rates ?? vendorRates(model, tier);
  const cost = rates && costOf(tokens, own?.fast ? inFastMode(rates, model) : rates);
  const exact = price && !own?.fast ? { usd: roundUsd(price.usd) } : undefined;
  const charge = { conversation, id, time: new Date().toISOString(), model, tokens, fast: own?.fast };
  const others = further.map((each) => ({ ...charge, ...each, id: each.id ?? id, model: each.model ?? model }));
  return [{ ...charge, ...cost, ...exact }, ...withCosts(others)];
}

function chargesIn(text: string, conversation: string): Charge[] {
  const events = eventsIn(text);
  const digest = createHash("sha256").update(JSON.stringify(events)).digest("hex").slice(0, 32);
  try {
    const bodies = bodiesIn(events);
    if (bodies.length === 0) throw new Error("expected a response from Anthropic, OpenAI or Gemini, with its usage");
    return deduplicate(bodies.flatMap((body) => chargesOf(body, conversation, digest)));
  } catch (error) {
    throw new UserError("invalid_response", `cannot read the usage on standard input: ${messageOf(error)}`);
  }
}

/** Adds a response to the ledger. `recorded` is false if the ledger already held all of it. */
export function recordResponse(
  { project }: Account,
  conversation: string,
  text: string,
): { charges: Charge[]; recorded: boolean } {
  const charges = chargesIn(text, conversation);
  const known = readCharges({ project, ids: new Set(charges.map(({ id }) => id)) });
  const sizes = new Map(known.map(({ id, tokens }) => [id, sizeOf(tokens)]));
  const added = charges.filter(({ id, tokens }) => sizeOf(tokens) > (sizes.get(id) ?? -1));
  appendCharges(project, added);
  return { charges, recorded: added.length > 0 };
}
