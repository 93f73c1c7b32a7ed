// Which commands an order gives as checks.
import { CHECK_WORDS, CHORES, ENDLESS } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isPath, mayBeCommand } from "../../../../grammar/sentence/shapes.ts";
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
  const isEndless = wordsOfCommand(command).some((word) => ENDLESS.has(word.slice(word.lastIndexOf(":") + 1)));
  // Nobody would run a substitution in the very words of the check, and a fence may hold prose.
  const isRepeatable = !/\$\(|, |[^ -~]/.test(command);
  return mayBeCommand(command) && isRepeatable && !isEndless && !CHORES.has(programOf(command));
}

function namesIn(phrase: Phrase): string[] {
  const names = phrase.words.filter(isName).map(({ text }) => text);
  return names.length > 0 ? names : namesInBrackets(phrase);
}

/** Where an order can name its command, the likeliest place first. */
function placesOfCommand({ subject, verbs, objects, modifiers }: Order): (readonly Phrase[])[] {
  const direct = [...subject, ...objects];
  const takesCommand = verbs.length === 0 || some(verbs, "run", "use", "pass", "obtain", "skip");
  const trailing = phrasesUnder(linked(modifiers, "purpose", "for", "in", "on", "before"));
  const bracketed = [...direct, ...trailing].filter(({ words }) => !words.some(isName));
  return [takesCommand ? direct : [], phrasesUnder(linked(modifiers, "with", "by", "from")), bracketed];
}

/** None where the reader has a choice, since either would do. */
export function commandsOffered(order: Order, site: Site): string[] {
  const saysRun = some(order.verbs, "run") || site.statement.layout === "line";
  const isMeant = (name: string): boolean => {
    const isPlausible = saysRun || (name.includes(" ") && looksLikeCheck(name));
    return (
      isKnownCommand(name, site, true) || (isPlausible && mayBeCommand(name) && (isCommand(name) || !isPath(name)))
    );
  };
  const offers = placesOfCommand(order).map((phrases) => phrases.filter((phrase) => namesIn(phrase).some(isMeant)));
  const phrases = offers.find((each) => each.length > 0) ?? [];
  if (phrases.slice(1).some(({ joiner }) => joiner === "or")) return [];
  return phrases.flatMap(namesIn).filter(isMeant).flatMap(commandsInChain).filter(canBeOwed);
}
