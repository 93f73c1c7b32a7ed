// The hook's interface to budgets. It is lazy because most projects set no cap.
import { UserError, messageOf } from "../../base/errors.ts";
import type { EventOrigin } from "../../host/events.ts";
import { type Account, openAccount } from "./account.ts";
import { type BudgetSettings, explainReached, type CapStatus, capStatuses } from "./caps.ts";
import { countTranscript } from "./count-transcript.ts";
import type { UsageFormat } from "./usage-format.ts";

/** Counts what is new in the run's transcript, and gives the project's account. */
export function countRun(
  root: string,
  { conversation, transcript, model }: EventOrigin,
  format?: UsageFormat,
): Account {
  const account = openAccount(root);
  if (transcript && format) countTranscript(account, { format, conversation, transcript, model });
  return account;
}

/** Counts new usage, and returns a cap that is now reached, if any. Throws if the spend cannot be read. */
export function reachedCap(
  root: string,
  origin: EventOrigin,
  settings: BudgetSettings,
  format?: UsageFormat,
): { readonly scope: CapStatus["scope"]; readonly message: string } | undefined {
  try {
    const account = countRun(root, origin, format);
    const reached = capStatuses(account, settings, origin.conversation).filter((status) => status.reached);
    return reached[0] && { scope: reached[0].scope, message: explainReached(reached) };
  } catch (error) {
    throw new UserError("budget_unreadable", `the budget cannot be read: ${messageOf(error)}`);
  }
}
