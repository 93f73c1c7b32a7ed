// Extracts the trailers that a commit must have: "Add an `Assisted-by` trailer to every commit".
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import { unique } from "../../../base/collections.ts";
import { commands, type Directive, forbids } from "../../meaning/directive.ts";
import { parseStatement } from "../../meaning/parsed-statement.ts";
import { linked, modifierText, phrasesUnder, some, sourceText, wordsIn, wordsOf } from "../../meaning/words.ts";
import type { Extraction, SentenceContext } from "../extraction.ts";
import { doubtAbout } from "../qualifiers.ts";
import { AGENT, CO_AUTHOR, kindsIn, namesMessages, placeWords, TRAILER, WRITING } from "./message-bans.ts";
import { topicOf } from "./topic.ts";

/** The trailers that disclose an agent's work. */
const DISCLOSURE = /^(?:co-authored|assisted|generated)-by$|^ai-assisted$/i;

/** git adds `Signed-off-by` itself, so the message of a command does not show it. */
const trailersIn = (texts: readonly string[]): string[] =>
  unique(texts.flatMap((text) => TRAILER.exec(text)?.[0] ?? [])).filter((name) => !/^signed/i.test(name));

function trailersNamed(directive: Directive, { statement }: SentenceContext): string[] {
  const phrases = [...directive.objects, ...phrasesUnder(linked(directive.modifiers, "with", "as"))];
  const own = trailersIn(wordsOf(phrases).map(({ text }) => text));
  const { directives } = parseStatement(statement);
  if (own.length > 0 || directives.some(forbids)) return own;
  const text = sourceText(wordsOf(phrases));
  // "Include this trailer: `Assisted-by: …`"
  if (/\btrailer$/.test(text)) return trailersIn(directives.flatMap(wordsIn).map((word) => word.text));
  return CO_AUTHOR.test(text) && AGENT.test(statement.text) ? ["Co-authored-by"] : [];
}

/** Whether a modifier leaves some of an agent's commits without a disclosure. "If AI was used" leaves none. */
function limitsDisclosure(modifier: Modifier): boolean {
  const isCondition = linked([modifier], "if", "when", "for", "unless", "except", "hedge").length > 0;
  const text = modifierText(modifier);
  return isCondition && (/^(?:unless|except)/.test(text) || !(AGENT.test(text) || text === "when known"));
}

/** A person's commits need no such trailer, so the rule only warns. */
export function requiredTrailers(directive: Directive, context: SentenceContext): Extraction[] {
  const { verbs, objects, modifiers } = directive;
  const isDisclosing = directive.modality === "mention" && /^disclose$/i.test(wordsOf(objects)[0]?.text ?? "");
  if (!isDisclosing && !(commands(directive) && some(verbs, ...WRITING))) return [];
  const trailers = trailersNamed(directive, context);
  if (trailers.length === 0) return [];
  const stated = kindsIn(placeWords(directive));
  if (!(stated.length > 0 ? stated : topicOf(context.statement).kinds).includes("commit")) return [];
  const limits = trailers.every((name) => DISCLOSURE.test(name)) ? modifiers.filter(limitsDisclosure) : modifiers;
  const remainder = { modifiers: limits.filter((each) => !namesMessages(each)) };
  const doubt = doubtAbout({ ...directive, overflow: undefined }, remainder, context);
  const isChoice = objects.some(({ joiner }) => joiner === "or") && trailers.length > 1;
  return (isChoice ? [`(?:${trailers.join("|")})`] : trailers).map((trailer) => ({
    draft: { text_of: ["commit"], require_regex: `(?i)${trailer}: `, action: "warn" },
    doubt,
  }));
}
