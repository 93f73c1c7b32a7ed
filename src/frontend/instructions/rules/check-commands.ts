// Which commands an order gives as checks.
import { CHECK_WORDS, CHORES, ENDLESS } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isPath, isCommand, mayBeCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Phrase } from "../../../../grammar/sentence/syntax.ts";
import { namesInBrackets } from "../meaning/names.ts";
import type { Order } from "../meaning/order.ts";
import { isName, linked, phrasesUnder, some } from "../meaning/words.ts";
import { commandsInChain, isKnownCommand, programOf, wordsOfCommand } from "./command-text.ts";
import type { Site } from "./finding.ts";

/** Whether its words say that it checks something: `make lint`, `cargo fmt`. */
export function looksLikeCheck(command: string): boolean {
  return command.split(/[^a-z]+/i).some((word) => CHECK_WORDS.has(word.toLowerCase()));
}

function canBeOwed(command: string): boolean {
  const words = wordsOfCommand(command);
  return !command.includes("$(") && !CHORES.has(programOf(command)) && !words.some((word) => ENDLESS.has(word.replace(/^.*:/, "")));
}

function namesIn(phrase: Phrase): string[] {
  const names = phrase.words.filter(isName).map(({ text }) => text);
  return names.length > 0 ? names : namesInBrackets(phrase);
}

/** None where the reader has a choice, since either would do. */
export function commandsOffered(order: Order, site: Site): string[] {
  const means = linked(order.modifiers, "with", "by", "from");
  const direct = [...order.subject, ...order.objects];
  const saysRun = some(order.verbs, "run") || site.statement.layout === "line";
  const isMeant = (name: string): boolean =>
    isKnownCommand(name, site) ||
    (mayBeCommand(name) &&
      (saysRun || (name.includes(" ") && looksLikeCheck(name))) &&
      (!isPath(name) || isCommand(name)));
  const offers = (phrases: readonly Phrase[]): Phrase[] => phrases.filter((phrase) => namesIn(phrase).some(isMeant));
  const takesObject = order.verbs.length === 0 || some(order.verbs, "run", "use", "pass");
  const lists = [
    takesObject ? direct : [],
    phrasesUnder(means),
    phrasesUnder(linked(order.modifiers, "purpose", "for", "in", "on")),
  ];
  const inBrackets = (phrase: Phrase): boolean => !phrase.words.some(isName);
  const phrases =
    [offers(lists[0] ?? []), offers(lists[1] ?? []), offers((lists[2] ?? []).filter(inBrackets))].find(
      (each) => each.length > 0,
    ) ?? [];
  if (phrases.some(({ joiner }, at) => at > 0 && joiner === "or")) return [];
  return phrases.flatMap(namesIn).filter(isMeant).flatMap(commandsInChain).filter(mayBeCommand).filter(canBeOwed);
}
