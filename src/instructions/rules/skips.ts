import { asDuty } from "../meaning/check-paraphrases.ts";
import { mainOrders, segmentsAbove } from "../meaning/labels.ts";
import { conditionOf, isScoped } from "../meaning/triggers.ts";
import type { Directive } from "../meaning/directive.ts";
import type { DirectiveGroup } from "../meaning/parsed-statement.ts";
import { linked, some } from "../meaning/words.ts";
import { commandsOffered } from "./check-commands.ts";
import type { Extraction, SentenceContext } from "./extraction.ts";
import { globsOf } from "./path-text.ts";

function excuses({ modality, verbs }: Directive): boolean {
  if (some(verbs, "skip")) return modality === "plain" || modality === "may";
  return modality === "needless" || ((modality === "never" || modality === "avoid") && some(verbs, "run"));
}

/** "Do not run `make e2e` for docs-only changes", "If only `*.md` files changed, skip `x`". */
export function skips(written: Directive, segment: DirectiveGroup, site: SentenceContext): Extraction[] {
  const order = asDuty(written);
  if (!excuses(order)) return [];
  const [label] = segmentsAbove(segment);
  const own = linked(order.modifiers, "for", "when", "if", "after", "unless");
  const fromLabel = own.length === 0 && label ? mainOrders(label).flatMap(({ modifiers }) => modifiers) : [];
  const conditions = [...own, ...fromLabel].flatMap((modifier) => conditionOf(modifier) ?? []);
  const [diff] = conditions;
  if (!diff || conditions.length > 1 || diff === "unknowable" || diff.unaccounted || !diff.timed || !isScoped(diff))
    return [];
  const context = fromLabel.length > 0 && label?.statement !== site.statement ? label?.statement : undefined;
  return commandsOffered(order, site).map((name) => ({
    draft: { when_all_changed: globsOf(diff, site), skip_checks: [name] },
    context,
  }));
}
