// Extracts what a commit message or a pull request must not say, or must: "No `Co-Authored-By` trailers".
import { EMOJI } from "../../../../grammar/sentence/lexicon/constructs.ts";
import type { Modifier, Sense, Word } from "../../../../grammar/sentence/syntax.ts";
import { unique } from "../../../base/collections.ts";
import type { MessageKind } from "../../../ir/written.ts";
import { commands, type Directive } from "../../meaning/directive.ts";
import { linked, phrasesIn, some, sourceText, wordsIn, wordsOf, wordsUnder } from "../../meaning/words.ts";
import { doubtBecause, type Extraction, type RuleDraft, type SentenceContext } from "../extraction.ts";
import { doubtAbout, qualifiersOf } from "../qualifiers.ts";
import { topicOf } from "./topic.ts";

const AGENT_NAMES = "claude|anthropic|copilot|codex|openai|chatgpt|cursor|gemini";
const AGENT = new RegExp(`\\b(?:ai|llms?|agents?|assistants?|bots?|yourself|${AGENT_NAMES})\\b`, "i");
const CO_AUTHOR = /\bco-?author/i;
const CREDIT = /\b(?:attribut|signature|credit|footer|trailer|advertis|branding|watermark)|generated[- ](?:with|by)/i;

/** In a message, this is the credit that an agent adds by itself. */
const ATTRIBUTION = /^(?:(?:add|include|append|any|an?) )*attribution(?: (?:line|trailer|footer)s?)?(?: commit|$)/i;

/** Verbs whose object goes into a message. */
const WRITING: readonly Sense[] = ["add", "use", "supply", "put", "write", "create", "sign", "hold"];

/** Whether some words are about crediting an agent or a co-author. In a message, any mention of an agent credits it. */
export function isAboutAttribution(text: string, isAboutMessages: boolean): boolean {
  const isMention = isAboutMessages && /\b(?:mention|referenc)/i.test(text);
  const isOfAgent = AGENT.test(text) && (CREDIT.test(text) || isMention);
  return CO_AUTHOR.test(text) || isOfAgent || (isAboutMessages && ATTRIBUTION.test(text));
}

/** The patterns for a ban on crediting an agent or a co-author. */
function attributionBan(
  ban: Directive,
  isAboutMessages: boolean,
  { statement }: SentenceContext,
): RuleDraft | undefined {
  const bracketed = phrasesIn(ban).flatMap(({ asides }) => asides.flatMap(({ clauses }) => clauses.flatMap(wordsIn)));
  const text = sourceText([...ban.verbs, ...wordsOf(ban.objects), ...bracketed, ...wordsUnder(ban.modifiers)]);
  if (!isAboutAttribution(text, isAboutMessages)) return undefined;
  // The tagger drops "yourself", so the sentence is searched.
  if (!AGENT.test(statement.text) && CO_AUTHOR.test(text)) return { forbid: ["Co-Authored-By"] };
  const trailer = `(?i)co-authored-by:.*(?:${AGENT_NAMES})`;
  const footer = String.raw`(?i)generated (?:with|by) \W{0,3}(?:${AGENT_NAMES})`;
  return {
    forbid_regex: CO_AUTHOR.test(text) && !/generated|attribut|signature/i.test(text) ? [trailer] : [trailer, footer],
  };
}

/** The messages that words such as "commit messages or PR descriptions" name. */
function kindsIn(words: readonly Word[]): MessageKind[] {
  const text = sourceText(words);
  const [isTitle, isBody] = [/title/i.test(text), /description|bod/i.test(text)];
  const isPullRequest = some(words, "pullRequest");
  return [
    ...((some(words, "commit") && !/committed (?:files|code)/.test(text)) || /^(?:the )?subject(?: line)?s?$/.test(text)
      ? (["commit"] as const)
      : []),
    ...(isPullRequest && (isTitle || !isBody) ? (["pr_title"] as const) : []),
    ...(isPullRequest && (isBody || !isTitle) ? (["pr_body"] as const) : []),
  ];
}

const namesMessages = (modifier: Modifier): boolean =>
  linked([modifier], "in", "to", "on", "from", "for", "when", "of").length > 0 &&
  kindsIn(wordsUnder([modifier])).length > 0;

/** The words that say which messages a directive is about: its subject, or places such as "in commits". */
function placeWords({ subject, modifiers }: Directive): Word[] {
  const nested = modifiers.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.modifiers));
  return [...wordsOf(subject), ...wordsUnder([...modifiers, ...nested].filter(namesMessages))];
}

/** The patterns for a ban on emoji, or on text in backticks or quotes. */
function textBan({ objects }: Directive, place: readonly Word[], isAboutMessages: boolean): RuleDraft | undefined {
  const nouns = wordsOf(objects);
  if (isAboutMessages && nouns.some(({ text }) => /^emojis?$/.test(text))) return { forbid_regex: [EMOJI] };
  if (kindsIn(place).length > 0 && /^(?:any )?URLs?$/.test(sourceText(nouns))) return { forbid_regex: ["https?://"] };
  const literals = nouns.filter(({ sense, text }) => (sense === "code" || text.startsWith('"')) && /\w\w/.test(text));
  // "in commits" may be about the code that is committed. "in commit messages" is not.
  const isInText = kindsIn(place).length > 0 && /message|title|description|subject|bod/i.test(sourceText(place));
  return isInText && literals.length > 0
    ? { forbid: literals.map(({ text }) => text.replace(/^"|"$/g, "")) }
    : undefined;
}

const NO_PERIOD =
  /\b(?:no|(?:not|don't|never) end (?:[\w' ]{1,30} )?with a) (?:trailing |final )?(?:period|full stop|(?<=trailing )dot)\b/i;

/** Reads "no trailing period" and "Do not end the subject with a period". */
function periodBan(ban: Directive, { statement }: SentenceContext): Extraction[] {
  if (!NO_PERIOD.test(statement.text) || !wordsIn(ban).some(({ text }) => /^(?:period|stop|dot)$/.test(text)))
    return [];
  const text_of = topicOf(statement).kinds.filter((kind) => kind === "commit" || kind === "pr_title");
  return text_of.length > 0
    ? [{ draft: { text_of, require_regex: "^.*[^.]$", action: qualifiersOf(ban).action } }]
    : [];
}

export function messageBans(ban: Directive, context: SentenceContext): Extraction[] {
  const onPeriods = periodBan(ban, context);
  if (onPeriods.length > 0) return onPeriods;
  const isWriting = ban.verbs.length === 0 || some(ban.verbs, ...WRITING);
  if (ban.preferred || !(isWriting || some(ban.verbs, "unknown"))) return [];
  const place = placeWords(ban);
  const stated = kindsIn(place);
  const kinds = stated.length > 0 ? stated : topicOf(context.statement).kinds.filter((kind) => kind !== "branch");
  const attribution = attributionBan(ban, kinds.length > 0, context);
  const fields = attribution ?? (isWriting ? textBan(ban, place, kinds.length > 0) : undefined);
  if (!fields) return [];

  const { action, remaining } = qualifiersOf(ban);
  // The other words of a ban on attribution only describe the credit: "as a co-author", "with Claude".
  const narrowing = attribution ? linked(remaining, "unless", "except", "if", "without", "until") : remaining;
  const modifiers = narrowing.filter((each) => !namesMessages(each));
  const restrictive = wordsOf(ban.objects).filter(
    ({ sense, text }) => sense === "narrowing" || text.startsWith("prefix"),
  );
  const isPlaced = kinds.length > 0 || CO_AUTHOR.test(context.statement.text);
  const unplaced = isPlaced ? undefined : doubtBecause("the sentence does not say that it is about commits");
  const doubt =
    doubtAbout({ ...ban, overflow: attribution ? undefined : ban.overflow }, { modifiers, restrictive }, context) ??
    unplaced;
  return [
    { draft: { text_of: kinds.length > 0 ? kinds : ["commit"], ...fields, action }, dependsOn: ban.dependsOn, doubt },
  ];
}

/** Reads "Add an `Assisted-by` trailer to every commit". A person's commits need none, so the rule only warns. */
export function requiredTrailers(directive: Directive, context: SentenceContext): Extraction[] {
  const { verbs, objects, modifiers } = directive;
  if (!commands(directive) || !some(verbs, ...WRITING)) return [];
  // git adds `Signed-off-by` itself, so the message of a command does not show it.
  const trailers = wordsOf(objects).flatMap(({ text }) => /^(?!signed)[a-z-]+-by(?=:|$)/i.exec(text)?.[0] ?? []);
  if (trailers.length === 0) return [];
  const stated = kindsIn(placeWords(directive));
  if (!(stated.length > 0 ? stated : topicOf(context.statement).kinds).includes("commit")) return [];
  const doubt = doubtAbout(
    { ...directive, overflow: undefined },
    { modifiers: modifiers.filter((each) => !namesMessages(each)) },
    context,
  );
  return unique(trailers).map((trailer) => ({
    draft: { text_of: ["commit"], require_regex: `(?i)${trailer}: `, action: "warn" },
    doubt,
  }));
}
