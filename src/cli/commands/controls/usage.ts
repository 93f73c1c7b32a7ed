import { badArguments, UserError } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import { table } from "../../../base/style.ts";
import { counted } from "../../../base/text.ts";
import { openAccount } from "../../../controls/budget/account.ts";
import { explainUnpriced } from "../../../controls/budget/caps.ts";
import { formatUsd } from "../../../controls/budget/cost.ts";
import { readCharges } from "../../../controls/budget/ledger.ts";
import { recordResponse } from "../../../controls/budget/record-response.lazy.ts";
import { type Subtotal, summarize, type UsageSummary } from "../../../controls/budget/summary.ts";
import { columnsOf, TOKEN_COLUMNS } from "../../../controls/budget/tokens.ts";
import { localTime } from "../../../base/local-time.ts";
import { readStdin } from "../../../io/files.ts";
import { openPolicy } from "../../../workspace/load/open-policy.ts";
import { defineCommand } from "../../command.ts";
import { isTerminal } from "../../terminal.lazy.ts";

function showTotal({ requests, total_usd, cache_saved_usd, unpriced_models }: UsageSummary): string {
  const unpriced = unpriced_models.length > 0 ? " and an unpriced part" : "";
  const cache = `${cache_saved_usd < 0 ? "has so far cost" : "saved"} ${formatUsd(Math.abs(cache_saved_usd))}`;
  return `${formatUsd(total_usd)}${unpriced} for ${counted(requests.length, "request")}. Caching ${cache}.`;
}

function showSummary(summary: UsageSummary, verbose: boolean): string {
  if (summary.requests.length === 0) return "No usage is recorded.";
  const row = (labels: string[], { tokens, usd }: Pick<Subtotal, "tokens" | "usd">): string[] => [
    ...labels,
    ...columnsOf(tokens),
    formatUsd(usd),
  ];
  const requests = (): string[][] => summary.requests.map((each) => row([localTime(each.time), each.model], each));
  const models = summary.by_model.map((each) => row([each.model, `${each.requests}`], each));
  return [
    ...(verbose ? [table([["time", "model", ...TOKEN_COLUMNS, "cost"], ...requests()])] : []),
    table([["model", "requests", ...TOKEN_COLUMNS, "cost"], ...models]),
    showTotal(summary),
  ].join("\n\n");
}

function warnOfUnpriced({ unpriced_models }: UsageSummary): string {
  return unpriced_models.length > 0 ? `warning: ${explainUnpriced(unpriced_models)}` : "";
}

export const usage = defineCommand({
  name: "usage",
  summary: "show what was spent, by model, and what caching saved",
  options: { conversation: { value: "id", help: "only this conversation (default: all time)" } },
  run({ root, flags }) {
    const charges = readCharges({ project: openAccount(root).project }).filter(
      ({ conversation }) => (flags.conversation ?? conversation) === conversation,
    );
    const summary = summarize(charges, openPolicy(root).ruleIndex.settings.prices);
    return { data: summary, text: () => showSummary(summary, flags.verbose), problems: () => warnOfUnpriced(summary) };
  },
});

export const usageRecord = defineCommand({
  name: "usage record",
  summary: "count an Anthropic, OpenAI or Gemini response from standard input",
  options: { conversation: { value: "id", help: "the conversation that it belongs to" } },
  run({ root, flags }) {
    if (!flags.conversation) throw badArguments("name the conversation with --conversation");
    if (isTerminal(0)) throw badArguments("pipe the API's response to standard input");
    const input = readStdin(LIMITS.hookMessageBytes);
    if (!input) throw new UserError("too_large", `the response is over ${LIMITS.hookMessageBytes / 2 ** 20} MB`);
    // Record first, so that a broken policy cannot lose a charge.
    const response = new TextDecoder().decode(input);
    const { charges, recorded } = recordResponse(openAccount(root), flags.conversation, response);
    const summary = summarize(charges, openPolicy(root).ruleIndex.settings.prices);
    return {
      data: { recorded, ...summary },
      text: () => (recorded ? `Recorded ${showTotal(summary)}` : "This response was recorded before."),
      problems: () => warnOfUnpriced(summary),
    };
  },
});
