import { unique } from "../../../base/collections.ts";
import { EXIT } from "../../../base/errors.ts";
import { dim, red } from "../../../base/style.ts";
import { openAccount } from "../../../controls/budget/account.ts";
import { describeSpend, explainUnpriced, type CapStatus, capStatuses } from "../../../controls/budget/caps.ts";
import { formatUsd } from "../../../controls/budget/cost.ts";
import { openPolicy } from "../../../workspace/load/open-policy.ts";
import { defineCommand } from "../../command.ts";

const NAMES = { conversation: "conversation", day: "today" };

function showCap(status: CapStatus): string {
  const shown = `${NAMES[status.scope]} ${describeSpend(status)}`;
  return status.reached ? red(`${shown}, cap reached`) : shown;
}

export const budget = defineCommand({
  name: "budget",
  summary: "show the spend against the caps; exit 3 at a cap",
  options: {
    conversation: { value: "id", help: "this conversation's spend as well as today's" },
    line: { help: "print one line, for a status bar" },
  },
  run({ root, flags }) {
    const { settings } = openPolicy(root).ruleIndex;
    const all = capStatuses(openAccount(root), settings, flags.conversation);
    const [conversation = null, day] = ["conversation", "day"].map((scope) => all.find((each) => each.scope === scope));
    const reached = all.some((cap) => cap.reached);
    const unpriced = unique(all.flatMap((cap) => cap.unpriced_models));
    const hiddenCap = conversation ? undefined : settings.budget.per_conversation_usd;
    const notes = [
      ...(Object.values(settings.budget).every((cap) => cap === undefined) ? ["The policy sets no `budget`."] : []),
      ...(hiddenCap === undefined
        ? []
        : [`Each conversation may spend ${formatUsd(hiddenCap)}; --conversation shows one.`]),
    ];
    return {
      data: { reached, day, conversation },
      text: () => (flags.line ? all.map(showCap).join(" | ") : [...all.map(showCap), ...notes.map(dim)].join("\n")),
      problems: () => (unpriced.length > 0 && !flags.line ? `warning: ${explainUnpriced(unpriced)}` : ""),
      exit: reached ? EXIT.blocked : EXIT.ok,
    };
  },
});
