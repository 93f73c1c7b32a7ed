// The commands that a file tells its reader to run. No candidate from that file should stop one of them.
import { mayBeCommand } from "../../grammar/sentence/shapes.ts";
import type { RecommendedCommand } from "../ir/instructions.ts";
import { bansIn } from "./meaning/inheritance.ts";
import { introducesExample, segmentsAbove } from "./meaning/labels.ts";
import { namesOf } from "./meaning/names.ts";
import { commands, type Directive } from "./meaning/directive.ts";
import { type DirectiveGroup, understand } from "./meaning/parsed-statement.ts";
import { linked, phrasesUnder, some, wordsIn } from "./meaning/words.ts";
import type { Statement } from "./outline/statement.ts";
import { isPlaceholder, wordsOfCommand } from "./rules/command-text.ts";

/** A placeholder in angle brackets would be read as a redirection. */
function asScript(command: string): string {
  return wordsOfCommand(command)
    .map((word) => (isPlaceholder(word) ? "x" : word.replace(/<[^<>]*>/g, "x")))
    .join(" ");
}

function saysToRun(order: Directive): boolean {
  const isAsked = commands(order) || order.modality === "may" || order.modality === "prefer";
  return isAsked && (some(order.verbs, "run", "use") || order.verbs.length === 0);
}

/** Under "Wrong:" or "Never run:" a command is shown, and not recommended. */
function isCounterexample(segment: DirectiveGroup): boolean {
  const isWrong = (above: DirectiveGroup): boolean =>
    introducesExample(above) || above.orders.some((order) => order.modality === "never" && wordsIn(order).length === 0);
  return segmentsAbove(segment).slice(0, 2).some(isWrong);
}

function recommendedBy(order: Directive, segment: DirectiveGroup): RecommendedCommand[] {
  const { layout, leads } = segment.statement;
  const means = commands(order) || order.modality === "may" ? phrasesUnder(linked(order.modifiers, "with")) : [];
  const isEntry = order.modality === "mention" && order.verbs.length === 0 && !order.attachedTo && layout !== "prose";
  const isStep =
    isEntry && leads.slice(0, 1).some((lead) => lead.layout !== "heading" && understand(lead).orders.some(saysToRun));
  const names = namesOf([...(isEntry || saysToRun(order) ? order.objects : []), ...means]);
  const urgency = isEntry && !isStep ? "listed" : "advised";
  // A program's bare name in a list is a topic.
  const isRun = (name: string): boolean => mayBeCommand(name) && (urgency === "advised" || name.includes(" "));
  return names.filter(isRun).map((name) => ({ script: asScript(name), urgency }));
}

export function recommendedIn(statement: Statement): RecommendedCommand[] {
  const { segments } = understand(statement);
  const bans = segments.flatMap(bansIn);
  // The ban may be in a remark on the command: "`x` # never run this".
  const isBanned = bans.some(
    ({ context, favoured, objects }) => context || (!favoured && namesOf(objects).length === 0),
  );
  return segments
    .filter((segment) => !isCounterexample(segment))
    .flatMap((segment) => segment.orders.flatMap((order) => recommendedBy(order, segment)))
    .filter(({ urgency }) => !isBanned || (urgency === "advised" && statement.layout === "prose"));
}

export const required = (check: string): RecommendedCommand => ({ script: asScript(check), urgency: "required" });
