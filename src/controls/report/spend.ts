import { groupBy } from "../../base/collections.ts";
import { counted } from "../../base/text.ts";
import { openAccount } from "../budget/account.ts";
import { type BudgetSettings, explainUnpriced, capStatuses, countAgainstCap } from "../budget/caps.ts";
import { formatUsd } from "../budget/cost.ts";
import { readCharges } from "../budget/ledger.ts";
import { type PricedRequest, subtotalOf, summarize } from "../budget/summary.ts";
import { columnsOf, type Tokens } from "../budget/tokens.ts";
import { localDay, localTime } from "../../base/local-time.ts";
import { newest } from "./view-helpers.ts";

const MAX = { days: 31, conversations: 15, requests: 2000 };

function barsOf(groups: ReadonlyMap<string, PricedRequest[]>, max: number, cap: number | undefined): object {
  const { rows, note } = newest([...groups], max);
  const spends = rows.map(([name, requests]) => ({ name, requests, ...countAgainstCap(requests, cap) }));
  const scale = Math.max(cap ?? 0, ...spends.map(({ counted: weight }) => weight)) || 1;
  const percent = (usd: number): string => ((100 * usd) / scale).toFixed(1);
  return {
    cap: cap === undefined ? "no cap" : `cap ${formatUsd(cap)}`,
    note,
    rows: spends.map(({ name, requests, counted: weight, reached }) => ({
      name,
      amount: formatUsd(subtotalOf(requests).usd),
      partly: requests.some(({ usd }) => usd === null) && requests.some(({ usd }) => usd !== null),
      width: percent(weight),
      capAt: cap !== undefined && percent(cap),
      reached,
    })),
  };
}

function amountsOf(each: { tokens: Tokens; usd: number | null; cache_saved_usd: number | null }): object {
  const [input, cacheRead, cacheWrite, output] = columnsOf(each.tokens);
  return { input, cacheRead, cacheWrite, output, cost: formatUsd(each.usd), saved: formatUsd(each.cache_saved_usd) };
}

export function spendView(root: string, settings: BudgetSettings): object {
  const { budget, prices } = settings;
  const account = openAccount(root);
  const { requests, by_model, total_usd, cache_saved_usd, unpriced_models } = summarize(
    readCharges({ project: account.project }),
    prices,
  );
  const days = groupBy(requests, ({ time }) => localDay(new Date(time)));
  const conversations = groupBy(requests, ({ conversation }) => conversation);
  const today = days.get(localDay(new Date())) ?? [];
  const listed = newest(requests, MAX.requests);
  return {
    any: requests.length > 0,
    today: formatUsd(today.length > 0 ? subtotalOf(today).usd : 0),
    todayCap: budget.per_day_usd !== undefined && formatUsd(budget.per_day_usd),
    todayReached: capStatuses(account, settings).some(({ reached }) => reached),
    total: formatUsd(total_usd),
    saved: formatUsd(cache_saved_usd),
    unpriced: unpriced_models.length > 0 && `${explainUnpriced(unpriced_models)}.`,
    charts: [
      { title: "By day", ...barsOf(days, MAX.days, budget.per_day_usd) },
      { title: "By conversation", ...barsOf(conversations, MAX.conversations, budget.per_conversation_usd) },
    ],
    models: by_model.map((each) => ({ model: each.model, requests: each.requests, ...amountsOf(each) })),
    requestCount: counted(requests.length, "request"),
    requestsNote: listed.note,
    requests: listed.rows.map((each) => ({ ...each, time: localTime(each.time), ...amountsOf(each) })),
  };
}
