import { groupBy, unique } from "../../base/collections.ts";
import { counted } from "../../base/text.ts";
import { openAccount } from "../budget/account.ts";
import { type BudgetSettings, type CapStatus, capStatuses, describeSpend, explainUnpriced } from "../budget/caps.ts";
import { formatUsd } from "../budget/cost.ts";
import { readCharges } from "../budget/ledger.ts";
import { type PricedRequest, subtotalOf, summarize } from "../budget/summary.ts";
import { columnsOf, type Tokens } from "../budget/tokens.ts";
import { localDay, localTime } from "../../base/local-time.ts";
import { newest, spansOf } from "./view-helpers.ts";

const MAX = { days: 31, conversations: 15, requests: 2000 };

/** One bar. Against a cap, `amount` includes the assumed cost of unpriced models. */
interface Bar {
  readonly name: string;
  readonly text: string;
  readonly amount: number;
  readonly cap?: number | null;
  readonly reached?: boolean;
}

function barOf(name: string, status: CapStatus): Bar {
  const { spent_usd, assumed_usd, cap_usd, reached } = status;
  return {
    name,
    text: describeSpend(status),
    amount: spent_usd + (cap_usd === null ? 0 : assumed_usd),
    cap: cap_usd,
    reached,
  };
}

/** A past day has no cap, since the policy may have set another then. */
function pastDayBar(name: string, requests: readonly PricedRequest[]): Bar {
  const amount = subtotalOf(requests).usd ?? 0;
  return { name, text: `${formatUsd(amount)}${requests.some(({ usd }) => usd === null) ? " + unpriced" : ""}`, amount };
}

function scaled(bars: readonly Bar[]): object[] {
  const scale = Math.max(0, ...bars.flatMap(({ amount, cap }) => [amount, cap ?? 0])) || 1;
  const percent = (usd: number): string => ((100 * usd) / scale).toFixed(1);
  return bars.map(({ name, text, amount, cap, reached = false }) => {
    return { name, text, reached, width: percent(amount), capAt: typeof cap === "number" && percent(cap) };
  });
}

function amountsOf(each: { tokens: Tokens; usd: number | null; cache_saved_usd: number | null }): object {
  const [input, cacheRead, cacheWrite, output] = columnsOf(each.tokens);
  return { input, cacheRead, cacheWrite, output, cost: formatUsd(each.usd), saved: formatUsd(each.cache_saved_usd) };
}

/** The figures of `policy budget` and `policy usage`. */
export function spendView(root: string, settings: BudgetSettings): object {
  const account = openAccount(root);
  const usage = summarize(readCharges({ project: account.project }), settings.prices);
  const { requests, by_model, total_usd, cache_saved_usd, unpriced_models } = usage;
  const today = capStatuses(account, settings).map((status) => barOf("today", status));
  const pastDays = groupBy(requests, ({ time }) => localDay(new Date(time)));
  pastDays.delete(localDay(new Date()));
  const days = newest([...pastDays], MAX.days - 1);
  const byLastRequest = unique(requests.map(({ conversation }) => conversation).reverse()).reverse();
  const conversations = newest(byLastRequest, MAX.conversations);
  const conversationBars = conversations.rows.flatMap((id) =>
    capStatuses(account, settings, id).flatMap((status) => (status.scope === "conversation" ? barOf(id, status) : [])),
  );
  const listed = newest(requests, MAX.requests);
  return {
    any: requests.length > 0,
    today: today[0],
    total: formatUsd(total_usd),
    saved: formatUsd(cache_saved_usd),
    unpriced: unpriced_models.length > 0 && spansOf(`${explainUnpriced(unpriced_models)}.`),
    charts: [
      { title: "By day", rows: scaled([...today, ...days.rows.map((day) => pastDayBar(...day))]), note: days.note },
      { title: "By conversation", rows: scaled(conversationBars), note: conversations.note },
    ],
    models: by_model.map((each) => ({ model: each.model, requests: each.requests, ...amountsOf(each) })),
    requestCount: counted(requests.length, "request"),
    requestsNote: listed.note,
    requests: listed.rows.map((each) => ({ ...each, time: localTime(each.time), ...amountsOf(each) })),
  };
}
