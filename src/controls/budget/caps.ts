import { sortedBy, unique } from "../../base/collections.ts";
import { joined, quoted } from "../../base/text.ts";
import type { Price, Settings } from "../../ir/settings.ts";
import type { Account } from "./account.ts";
import { costAtGivenPrice, costOf, formatUsd, roundUsd } from "./cost.ts";
import type { PricedRequest } from "./summary.ts";
import { currentTally, type Spend } from "./tally.ts";

export type BudgetSettings = Pick<Settings, "budget" | "personalBudget" | "prices">;

/**
 * What a model with no known price counts for against a cap. Taking it as free would leave a run unbounded, and refusing
 * it would lock everyone out on the day that a model is released. Few models cost more than this.
 */
const ASSUMED_PRICE: Price = { input_mtok: 15, output_mtok: 75, cache_read_mtok: 1.5, cache_write_mtok: 30 };

export interface CapStatus {
  readonly scope: "conversation" | "day";
  /** Whose spend this is: that of the project in all its worktrees, or under a personal cap all of the person's. */
  readonly covers: "project" | "all_projects";
  /** Null where the policy sets none. */
  readonly cap_usd: number | null;
  readonly spent_usd: number;
  /** Counted against the cap as well, for the unpriced models. */
  readonly assumed_usd: number;
  readonly unpriced_models: readonly string[];
  readonly reached: boolean;
}

const CAP_SETTINGS = { conversation: "per_conversation_usd", day: "per_day_usd" } as const;

function reaches(usd: number, cap: number | undefined): boolean {
  return cap !== undefined && roundUsd(usd) >= cap;
}

/** What these requests count for against a cap, and whether they reach it. */
export function weigh(requests: readonly PricedRequest[], cap?: number): { weight: number; reached: boolean } {
  const weight = requests.reduce((sum, { usd, tokens }) => sum + (usd ?? costOf(tokens, ASSUMED_PRICE).usd), 0);
  return { weight, reached: reaches(weight, cap) };
}

function standingOf(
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
    reached: reaches(spent + assumed, cap),
  };
}

function standingsIn(account: Account | undefined, settings: BudgetSettings, conversation?: string): CapStatus[] {
  const { conversations = [], quarters = [] } = currentTally(account) ?? {};
  const [midnight, nextMidnight] = [new Date().setHours(0, 0, 0, 0), new Date().setHours(24, 0, 0, 0)];
  const today = quarters.filter(([start]) => midnight <= start && start < nextMidnight).map(([, spend]) => spend);
  const own = conversations.filter(([id]) => id === conversation).map(([, spend]) => spend);
  const day = standingOf("day", today, settings);
  const all = conversation === undefined ? [day] : [standingOf("conversation", own, settings), day];
  return all.map((standing) => ({ ...standing, covers: account ? "project" : "all_projects" }));
}

function amountLeft({ cap_usd, spent_usd, assumed_usd }: CapStatus): number {
  return (cap_usd ?? Infinity) - spent_usd - assumed_usd;
}

/** Where the conversation, if one is named, and the user's local day stand, each against the cap with the least left. */
export function standings(account: Account, settings: BudgetSettings, conversation?: string): CapStatus[] {
  const inProject = standingsIn(account, settings, conversation);
  if (!settings.personalBudget) return inProject;
  const overall = standingsIn(undefined, { ...settings, budget: settings.personalBudget }, conversation);
  return inProject.map((standing, index) => {
    const personal = overall[index];
    return personal && amountLeft(personal) < amountLeft(standing) ? personal : standing;
  });
}

export function explainUnpriced(models: readonly string[]): string {
  const { input_mtok, output_mtok } = ASSUMED_PRICE;
  return (
    `${joined(models.map(quoted))} ${models.length === 1 ? "is" : "are"} unpriced, and counted against a cap at ` +
    `$${input_mtok} in and $${output_mtok} out for a million tokens; give the real price under \`prices\` in POLICY.md`
  );
}

const WHOSE = { conversation: "This conversation's", day: "Today's" } as const;

/** Why a run is stopped, for the agent and for the person who finds it stopped. The way on must clear every cap. */
export function explainReached(reached: readonly CapStatus[]): string {
  const scopes = reached.map(({ scope }) => scope);
  const settings = joined(scopes.map((scope) => quoted(`budget.${CAP_SETTINGS[scope]}`)));
  const onceTheDayIsOver = scopes.includes("conversation")
    ? "wait until tomorrow and start a new conversation"
    : "wait until tomorrow";
  const unpriced = unique(reached.flatMap(({ unpriced_models }) => unpriced_models));
  return [
    ...reached.map(
      ({ scope, covers, cap_usd, spent_usd, assumed_usd }) =>
        `${WHOSE[scope]} ${covers === "project" ? "budget" : "personal budget, for all projects together,"} is used up: ${formatUsd(spent_usd + assumed_usd)} of ${formatUsd(cap_usd ?? 0)}.`,
    ),
    "Stop here.",
    `A person can raise ${settings} in the policy, or ${scopes.includes("day") ? onceTheDayIsOver : "start a new one"}.`,
    ...(unpriced.length > 0 ? [`${explainUnpriced(unpriced)}.`] : []),
  ].join(" ");
}
