import { asDuty } from "../meaning/duties.ts";
import { mainOrders, segmentsAbove } from "../meaning/labels.ts";
import { conditionOf, isScoped } from "../meaning/occasions.ts";
import type { Order } from "../meaning/order.ts";
import type { Segment } from "../meaning/utterance.ts";
import { linked, some } from "../meaning/words.ts";
import { commandsOffered } from "./check-commands.ts";
import type { Finding, Site } from "./finding.ts";
import { globsOf } from "./path-text.ts";

function excuses({ force, verbs }: Order): boolean {
  if (some(verbs, "skip")) return force === "plain" || force === "may";
  return force === "needless" || ((force === "never" || force === "avoid") && some(verbs, "run"));
}

/** "Do not run `make e2e` for docs-only changes", "If only `*.md` files changed, skip `x`". */
export function skips(written: Order, segment: Segment, site: Site): Finding[] {
  const order = asDuty(written);
  if (!excuses(order)) return [];
  const [label] = segmentsAbove(segment);
  const own = linked(order.modifiers, "for", "when", "if", "after", "unless");
  const fromLabel = own.length === 0 && label ? mainOrders(label).flatMap(({ modifiers }) => modifiers) : [];
  const conditions = [...own, ...fromLabel].flatMap((modifier) => conditionOf(modifier) ?? []);
  const [diff] = conditions;
  if (!diff || conditions.length > 1 || diff === "unknowable" || diff.unaccounted || !diff.timed || !isScoped(diff))
    return [];
  const basis = fromLabel.length > 0 && label?.statement !== site.statement ? label?.statement : undefined;
  return commandsOffered(order, site).map((name) => ({
    draft: { when_all_changed: globsOf(diff, site), skip_checks: [name] },
    basis,
  }));
}
