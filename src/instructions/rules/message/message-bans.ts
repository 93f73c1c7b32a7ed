// Extracts what a commit message or a pull request must not say: "No `Co-Authored-By` trailers".
import { EMOJI } from "../../../../grammar/sentence/lexicon/constructs.ts";
import type { Modifier, Sense, Word } from "../../../../grammar/sentence/syntax.ts";
import type { MessageKind } from "../../../ir/written.ts";
import type { Directive } from "../../meaning/directive.ts";
import {
  linked,
  modifierText,
  phrasesIn,
  some,
  sourceText,
  wordsIn,
  wordsOf,
  wordsUnder,
} from "../../meaning/words.ts";
import { doubtBecause, type Extraction, type RuleDraft, type SentenceContext } from "../extraction.ts";
import { doubtAbout, qualifiersOf } from "../qualifiers.ts";
import { topicOf } from "./topic.ts";

const AGENT_NAMES = "claude|anthropic|copilot|codex|openai|chatgpt|cursor|gemini";
export const AGENT = new RegExp(`\\b(?:ai|llms?|agents?|assistants?|bots?|yourself|${AGENT_NAMES})\\b`, "i");
export const CO_AUTHOR = /\bco-?author/i;
const FOOTER = /["`]\W*generated with\b/i;
const CREDIT = /\b(?:attribut|signature|credit|footer|trailer|advertis|branding|watermark)|generated[- ](?:with|by)/i;

/** In a message, this is the credit that an agent adds by itself. */
const ATTRIBUTION = /^(?:(?:add|include|append|any|an?) )*attribution(?: (?:line|trailer|footer)s?)?(?: commit|$)/i;

/** The name of a trailer, at the start of a text. */
export const TRAILER = /^(?:[a-z-]+-by(?=:|$)|ai-assisted(?=:))/i;

/** Verbs whose object goes into a message. */
export const WRITING: readonly Sense[] = ["add", "use", "supply", "put", "write", "create", "sign", "hold"];

/** Whether some words are about crediting an agent or a co-author. In a message, any mention of an agent credits it. */
export function isAboutAttribution(text: string, isAboutMessages: boolean): boolean {
  const isMention = isAboutMessages && /\b(?:mention|referenc|(?:tool|model) names)/i.test(text);
  const isOfAgent = AGENT.test(text) && (CREDIT.test(text) || isMention);
  return CO_AUTHOR.test(text) || FOOTER.test(text) || isOfAgent || (isAboutMessages && ATTRIBUTION.test(text));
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
export function kindsIn(words: readonly Word[]): MessageKind[] {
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

export const namesMessages = (modifier: Modifier): boolean =>
  linked([modifier], "in", "to", "on", "from", "for", "when", "of").length > 0 &&
  kindsIn(wordsUnder([modifier])).length > 0;

/** The words that say which messages a directive is about: its subject, or places such as "in commits". */
export function placeWords({ subject, modifiers }: Directive): Word[] {
  const nested = modifiers.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.modifiers));
  return [...wordsOf(subject), ...wordsUnder([...modifiers, ...nested].filter(namesMessages))];
}

/** Parts of a message that have a name in English. */
const NAMED_PARTS: readonly { readonly name: RegExp; readonly fields: RuleDraft }[] = [
  { name: /\bemojis?\b/, fields: { forbid_regex: [EMOJI] } },
  { name: /^(?:an? |any |bare )*`#(?:N+|X+|<\w+>|123\d*)`/, fields: { forbid_regex: [String.raw`(?:^|[\s(])#\d+\b`] } },
  {
    name: /^(?:an? |any |bare )*`?@`?[- ]?(?:mention|name|user|username)s?(?![\w/-])/,
    fields: { forbid_regex: [String.raw`(?:^|\s)@[\w-]+`] },
  },
  { name: /\bem[- ]?dash/, fields: { forbid_regex: ["—"] } },
  { name: /\b(?:non-ascii characters|unicode symbols)\b/, fields: { forbid_regex: [String.raw`[^\x00-\x7F]`] } },
  {
    name: /^conventional commits?(?: prefix(?:es)?| format| style)?$/i,
    fields: { forbid_regex: [String.raw`^(?:feat|fix|chore|refactor|perf)(?:\([^()]*\))?!?: `] },
  },
  {
    name: /^(?:an? )?(?:separate )?"?test plan"?(?: section)?$/i,
    fields: { text_of: ["pr_body"], forbid_regex: [String.raw`(?i)^[#* ]*test plan[*: ]*$`] },
  },
];

/** The patterns for a ban on a named part of a message, or on text in backticks or quotes. */
function bannedMessageTexts({ objects }: Directive, place: readonly Word[], isAboutMessages: boolean): RuleDraft[] {
  const nouns = wordsOf(objects);
  const parts = isAboutMessages ? NAMED_PARTS.filter(({ name }) => name.test(sourceText(nouns))) : [];
  if (parts.length > 0) return parts.map(({ fields }) => fields);
  if (kindsIn(place).length === 0) return [];
  if (/^(?:any )?URLs?$/.test(sourceText(nouns))) return [{ forbid_regex: ["https?://"] }];
  // "in commits" may be about the code that is committed. "in commit messages" is not, and neither is a trailer.
  const isInText = /message|title|description|subject|bod/i.test(sourceText(place));
  const literals = nouns
    .filter(({ sense, text }) => ((sense === "code" || text.startsWith('"')) && isInText) || TRAILER.test(text))
    .map(({ text }) => text.replace(/^"|"$/g, ""))
    .filter((text) => /\w\w/.test(text));
  return literals.length > 0 ? [{ forbid: literals }] : [];
}

/** The messages that a ban is about if it names none. */
function kindsImplied(ban: Directive, { statement }: SentenceContext): readonly MessageKind[] {
  const kinds = topicOf(statement).kinds.filter((kind) => kind !== "branch");
  return kinds.length === 0 && /^conventional commit/i.test(sourceText(wordsOf(ban.objects))) ? ["commit"] : kinds;
}

export function messageBans(ban: Directive, context: SentenceContext): Extraction[] {
  const isWriting = ban.verbs.length === 0 || some(ban.verbs, ...WRITING);
  if (ban.preferred || !(isWriting || some(ban.verbs, "unknown"))) return [];
  const place = placeWords(ban);
  const stated = kindsIn(place);
  const kinds = stated.length > 0 ? stated : kindsImplied(ban, context);
  const attribution = attributionBan(ban, kinds.length > 0, context);
  const drafts = attribution ? [attribution] : isWriting ? bannedMessageTexts(ban, place, kinds.length > 0) : [];
  if (drafts.length === 0) return [];

  const { action, remaining } = qualifiersOf(ban);
  // The other words of a ban on attribution only describe the credit: "as a co-author", "with Claude".
  const narrowing = attribution ? linked(remaining, "unless", "except", "if", "without", "until") : remaining;
  const modifiers = narrowing.filter((each) => !namesMessages(each) && modifierText(each) !== "in the body");
  const restrictive = wordsOf(ban.objects).filter(
    ({ sense, text }) => sense === "narrowing" || (text.startsWith("prefix") && drafts[0]?.forbid),
  );
  const isPlaced = kinds.length > 0 || [CO_AUTHOR, FOOTER].some((sign) => sign.test(context.statement.text));
  const unplaced = isPlaced ? undefined : doubtBecause("the sentence does not say that it is about commits");
  const doubt =
    doubtAbout({ ...ban, overflow: attribution ? undefined : ban.overflow }, { modifiers, restrictive }, context) ??
    unplaced;
  // No title holds a credit, so a ban that follows the format of titles is about the messages themselves.
  const isMisplaced = attribution && kinds.join() === "pr_title" && stated.length === 0;
  const text_of = isMisplaced ? (["commit", "pr_body"] as const) : kinds.length > 0 ? kinds : (["commit"] as const);
  return drafts.map((fields) => ({ draft: { text_of, ...fields, action }, dependsOn: ban.dependsOn, doubt }));
}
