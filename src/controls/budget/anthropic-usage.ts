// Reads the `usage` of an Anthropic message, which is the same in a response and in Claude Code's transcript.
import { listOf } from "../../base/collections.ts";
import { countOf, type Tokens, tokensFrom } from "./tokens.ts";
import { fieldsOf, type UsageRecord, textOf } from "./usage-format.ts";

type Fields = Readonly<Record<string, unknown>>;

/** The kinds of `usage.iterations` that are billed besides the counts at the top. */
const BILLED_APART: ReadonlySet<unknown> = new Set(["advisor_message", "compaction"]);

function tokensIn(usage: Fields): Tokens {
  const [cacheRead, cacheWrite] = [usage.cache_read_input_tokens, usage.cache_creation_input_tokens];
  return tokensFrom({
    input: countOf(usage.input_tokens) + countOf(cacheRead) + countOf(cacheWrite),
    output: usage.output_tokens,
    cacheRead,
    cacheWrite,
    cacheWriteHour: fieldsOf(usage.cache_creation).ephemeral_1h_input_tokens,
    webSearches: fieldsOf(usage.server_tool_use).web_search_requests,
  });
}

/** The message's own request, and then each further one that it caused, such as the advisor's on another model. */
export function requestsOfMessage(message: Fields, id = textOf(message.id)): UsageRecord[] {
  const usage = fieldsOf(message.usage);
  const own = { id, model: textOf(message.model), tokens: tokensIn(usage), fast: usage.speed === "fast" || undefined };
  const further = listOf(usage.iterations)
    .map(fieldsOf)
    .filter(({ type }) => BILLED_APART.has(type))
    .map((iteration, index) => ({
      id: id && `${id}:${index + 1}`,
      model: textOf(iteration.model) ?? own.model,
      tokens: tokensIn(iteration),
      fast: iteration.type === "compaction" ? own.fast : undefined,
    }));
  return [own, ...further];
}
