import { sortedBy, unique } from "../../base/collections.ts";
import { joined, quoted } from "../../base/text.ts";
import type { Price, Settings } from "../../ir/settings.ts";
import type { Account } from "./account.ts";
import { costAtGivenPrice, costOf, formatUsd, roundUsd } from "./cost.ts";
import { currentTally, type Spend } from "./tally.ts";

export type BudgetSettings = Pick<Settings, "budget" | "personalBudget" | "prices">;

/**
 * The price assumed for an unpriced model, against a cap. Few models cost more. Counting it as free would leave a run
 * unbounded, and refusing it would block every newly released model.
 */
const ASSUMED_PRICE: Price = { input_mtok: 15, output_mtok: 75, cache_read_mtok: 1.5, cache_write_mtok: 30 };

export interface CapStatus {
  readonly scope: "conversation" | "day";
  /** Whether this is the spend of the project, in all its worktrees, or of all the user's projects. */
  readonly covers: "project" | "all_projects";
  /** Null where the policy sets none. */
  readonly cap_usd: number | null;
  readonly spent_usd: number;
  /** The assumed cost of unpriced models, which also counts against the cap. */
  readonly assumed_usd: number;
  readonly unpriced_models: readonly string[];
  readonly reached: boolean;
}

const CAP_SETTINGS = { conversation: "per_conversation_usd", day: "per_day_usd" } as const;

function capStatusOf(
  scope: CapStatus["scope"],
  spends: readonly Spend[],
  { budget, prices }: BudgetSettings,
): Omit<CapStatus, "covers"> {
  let spent = spends.reduce((sum, { usd }) => sum + usd, 0);
  let assumed = 0;
  const unpriced: string[] = [];
  for (const { model, tokens } of spends.flatMap((spend) => spend.unpriced)) {
    const given = costAtGivenPrice(model, tokens, prices);
    if (given) spent += given.usd;
    else {
      assumed += costOf(tokens, ASSUMED_PRICE).usd;
      unpriced.push(model);
    }
  }
  const cap = budget[CAP_SETTINGS[scope]];
  return {
    scope,
    cap_usd: cap ?? null,
    spent_usd: roundUsd(spent),
    assumed_usd: roundUsd(assumed),
    unpriced_models: sortedBy(unique(unpriced), (model) => model),
    reached: cap !== undefined && roundUsd(spent + assumed) >= cap,
  };
}

function capStatusesIn(account: Account | undefined, settings: BudgetSettings, conversation?: string): CapStatus[] {
  const { conversations = [], quarters = [] } = currentTally(account) ?? {};
  const [midnight, nextMidnight] = [new Date().setHours(0, 0, 0, 0), new Date().setHours(24, 0, 0, 0)];
  const today = quarters.filter(([start]) => midnight <= start && start < nextMidnight).map(([, spend]) => spend);
  const own = conversations.filter(([id]) => id === conversation).map(([, spend]) => spend);
  const day = capStatusOf("day", today, settings);
  const all = conversation === undefined ? [day] : [capStatusOf("conversation", own, settings), day];
  return all.map((status) => ({ ...status, covers: account ? "project" : "all_projects" }));
}

function amountLeft({ cap_usd, spent_usd, assumed_usd }: CapStatus): number {
  return (cap_usd ?? Infinity) - spent_usd - assumed_usd;
}

/**
 * The status of today's cap, and of the conversation's if one is named. Where both a project cap and a personal cap
 * apply, the one with less left is returned.
 */
export function capStatuses(account: Account, settings: BudgetSettings, conversation?: string): CapStatus[] {
  const inProject = capStatusesIn(account, settings, conversation);
  if (!settings.personalBudget) return inProject;
  const overall = capStatusesIn(undefined, { ...settings, budget: settings.personalBudget }, conversation);
  return inProject.map((status, index) => {
    const personal = overall[index];
    return personal && amountLeft(personal) < amountLeft(status) ? personal : status;
  });
}

/** "$0.30 + $15.00 unpriced of $20.00". */
export function describeSpend({ covers, cap_usd, spent_usd, assumed_usd }: CapStatus): string {
  return [
    formatUsd(spent_usd),
    ...(assumed_usd > 0 ? [cap_usd === null ? "+ unpriced" : `+ ${formatUsd(assumed_usd)} unpriced`] : []),
    ...(cap_usd === null ? [] : [`of ${formatUsd(cap_usd)}`]),
    ...(covers === "all_projects" ? ["in all projects"] : []),
  ].join(" ");
}

export function explainUnpriced(models: readonly string[]): string {
  const { input_mtok, output_mtok } = ASSUMED_PRICE;
  return (
    `${joined(models.map(quoted))} ${models.length === 1 ? "is" : "are"} unpriced, and counted against a cap at ` +
    `$${input_mtok} in and $${output_mtok} out for a million tokens; give the real price under \`prices\` in POLICY.md`
  );
}

const WHOSE = { conversation: "This conversation's", day: "Today's" } as const;

/** The message for a stopped run. Its advice covers every cap that is reached. */
export function explainReached(reached: readonly CapStatus[]): string {
  const scopes = reached.map(({ scope }) => scope);
  const settings = joined(scopes.map((scope) => quoted(`budget.${CAP_SETTINGS[scope]}`)));
  const untilTomorrow = scopes.includes("conversation")
    ? "wait until tomorrow and start a new conversation"
    : "wait until tomorrow";
  const unpriced = unique(reached.flatMap(({ unpriced_models }) => unpriced_models));
  return [
    ...reached.map(
      ({ scope, covers, cap_usd, spent_usd, assumed_usd }) =>
        `${WHOSE[scope]} ${covers === "project" ? "budget" : "personal or `org` budget, for all projects together,"} is used up: ${formatUsd(spent_usd + assumed_usd)} of ${formatUsd(cap_usd ?? 0)}.`,
    ),
    "Stop here.",
    `A person can raise ${settings} in the policy, or ${scopes.includes("day") ? untilTomorrow : "start a new one"}.`,
    ...(unpriced.length > 0 ? [`${explainUnpriced(unpriced)}.`] : []),
  ].join(" ");
}
