// What the hook needs of budgets. It stays out of the hook's own bundle, which most projects run with no cap.
import { UserError, messageOf } from "../../base/errors.ts";
import type { EventOrigin } from "../../host/events.ts";
import { type Account, openAccount } from "./account.ts";
import { type BudgetSettings, explainReached, type CapStatus, standings } from "./caps.ts";
import { countTranscript } from "./count-transcript.ts";

/** Counts what is new in the run's transcript, and gives the project's account. */
export function countRun(root: string, { host, conversation, transcript, model }: EventOrigin): Account {
  const account = openAccount(root);
  if (transcript) countTranscript(account, { host, conversation, transcript, model });
  return account;
}

/** Counts what is new, and gives a cap that is now reached. Throws where it cannot tell. */
export function reachedCap(
  root: string,
  origin: EventOrigin,
  settings: BudgetSettings,
): { readonly scope: CapStatus["scope"]; readonly message: string } | undefined {
  try {
    const account = countRun(root, origin);
    const reached = standings(account, settings, origin.conversation).filter((standing) => standing.reached);
    return reached[0] && { scope: reached[0].scope, message: explainReached(reached) };
  } catch (error) {
    throw new UserError("budget_unreadable", `the budget cannot be read: ${messageOf(error)}`);
  }
}
