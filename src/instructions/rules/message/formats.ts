// Extracts the required format of commit messages and pull request titles. Files mostly state one as a label
// ("Commits: Conventional Commits") or a template, so it is found in a statement's text, not in its directives.
import { EMOJI } from "../../../../grammar/sentence/lexicon/constructs.ts";
import type { Statement } from "../../outline/statement.ts";
import { doubtBecause, doubtFromWords, type Extraction, type RuleDraft, type SentenceContext } from "../extraction.ts";
import { branchFormats } from "./branch-formats.ts";
import { doubtAboutFormat, ENDS_IN_NEGATION, PREFERENCE } from "./format-force.ts";
import { mayHaveTopic, topicOf } from "./topic.ts";

const CONVENTIONAL =
  /\b(?:conventional|semantic)[ -](?:commits?|(?:PR|pull request) titles?)\b|\bconventional(?:[ -](?:format|prefix|style|subject|message))|\b(?:commits?|style|format): conventional\b(?! \w)|\bcommits (?:\w+ and )?conventional(?=[.;,]|$)|config-conventional|\bangular (?:commit|convention)/i;

/** A way to state the format of a subject line. */
interface Format {
  readonly sign: RegExp;
  readonly fields: Pick<RuleDraft, "conventional" | "require_regex">;
  /** Something else that the text must have, since `sign` alone may be about something else. */
  readonly nearby?: RegExp;
  /** The format is for commits unless the text says otherwise. */
  readonly impliesCommits?: true;
}

const SAYS_FORMAT = /\b(?:format|form\b|prefix|convention|pattern|style|template|(?:title|message|subject|commit)s?:)/i;
const AREA = "[<{]?(?:area|component|scope|package|pkg|module|subsystem|crate|prefix)(?:[- ]name)?[>}]?";

const FORMATS: readonly Format[] = [
  { sign: /\bgitmoji\b/i, fields: { require_regex: `^(?:${EMOJI}|:\\w+:)` }, impliesCommits: true },
  { sign: CONVENTIONAL, fields: { conventional: true }, impliesCommits: true },
  {
    sign: /(?<![\w(])[<{]?type[>}]?\W{1,3}(?:optional )?scope\W{0,4}: \S/i,
    fields: { conventional: true },
    impliesCommits: true,
  },
  { sign: /`<?(?:category|kind|prefix)>?\(<?\w+>?\): \S/, fields: { conventional: true } },
  { sign: /[`"][<{]?type[>}]?!?: \S|^<type>!?: \S/i, fields: { conventional: true } },
  { sign: /(?:[`"]|^)feat(?:\([^()]*\))?:|^`?feat`? /, fields: { conventional: true }, nearby: /(?:[`"]|^)fix\b/m },
  { sign: /\bfeat\b:?["'`]? ?[,/|] ?["'`]?fix\b(?!\/[<{])/, fields: { conventional: true }, nearby: SAYS_FORMAT },
  { sign: /[`"](?:feat|fix)(?:\([^()]*\))?: /, fields: { conventional: true }, nearby: /\btypes?[ -]prefix/i },
  { sign: new RegExp(`[\`"]${AREA}: \\S`, "i"), fields: { require_regex: "^[^:]+: " }, nearby: SAYS_FORMAT },
  {
    sign: new RegExp(`(?<=^|[ \`])\\[(?:${AREA}|<?type>?)\\](?!:)`, "i"),
    fields: { require_regex: String.raw`^\[.+\]` },
    nearby: SAYS_FORMAT,
  },
  {
    sign: new RegExp(`\\bprefix(?:ed)?\\b[^.;]{0,40}with (?:the )?${AREA}\\b.{0,40}\`[\\w/., -]+: `, "i"),
    fields: { require_regex: "^[^:]+: " },
  },
  {
    sign: new RegExp(`(?:^|\`)(?:<[^<>]+>|${AREA}\\[[^\\]]+\\]): <?(?:short )?(?:description|summary)\\b`, "i"),
    fields: { require_regex: "^[^:]+: " },
  },
  { sign: /\b(?:start|begin|prefixed) with `\[\w+\]`,? (?:or )?`\[/, fields: { require_regex: String.raw`^\[.+\]` } },
  {
    sign: /`\[?[A-Z]{2,10}-(?:\d+|[X#N]{2,5}|<\w+>)\]?:? \S/,
    fields: { require_regex: String.raw`[A-Z]+-\d+` },
    nearby: /\b(?:prefix|start|begin)\w* .{0,40}\b(?:ticket|issue|jira)\b/i,
  },
];

const EMOJI_PREFIX = /gitmoji|(?![✅❌])\p{Extended_Pictographic}\W{0,2}(?:feat|fix)\b/iu;

/** In a list of types, one that Conventional Commits would refuse: "`fix`, `docs`, or `!URGENT`". */
const ODD_TYPE = /`[a-z]+`,? (?:or |and )?(`[!#@[]\w+\]?`)/;

/** An example that has no type, in a sentence with no example that has one: "conventional subjects (e.g. `Add menu`)". */
function oddExampleIn(text: string): string | undefined {
  const example = /(?:e\.g\.|such as|like|for example)[,:]? ([`"]\w+ [^`":]+[`"])/.exec(text)?.[1];
  return /[`"][\w()!/-]+:|\bfeat\b/.test(text) ? undefined : example;
}

const AT_MOST =
  /(?:\b(?:under|below|max(?:imum)?\.?(?: of)?|at most|(?:less|fewer|no more|no longer) than|within|to)|<=?|≤) ?~?(\d{2,3})[ -]?(?:char|col)|\b(\d{2,3})[ -]char\w*\.? (?:or (?:less|fewer)|max|limit)/i;
const SUBJECT = /\b(?:subject|summary|first line|title|header|imperative|commit message|format)s?\b/i;

/** The limit that a sentence puts on the length of a subject line, and not of a body's lines. */
function maxLengthIn({ text, leads }: Statement): string | undefined {
  const found = AT_MOST.exec(text);
  if (!found) return undefined;
  const before = text.slice(0, found.index).split(/[.;] /).at(-1) ?? "";
  const after = /^\w* (?:for|in|on) [^,.;]*/.exec(text.slice(found.index + found[0].length))?.[0] ?? "";
  // Under a heading on messages, an item that is only a limit is the subject's: "Max 72 characters".
  const isOfSubject =
    SUBJECT.test(before + after) ||
    (/^(?:keep (?:it |them )?)?$/i.test(before + after) && !/body/i.test(text + leads[0]?.text));
  const length = found[1] ?? found[2];
  return isOfSubject && !/body|wrap/i.test(before + after) ? length : undefined;
}

const PART = "(?:subject|description|title|summary)(?: line)?";

/**
 * Rules on the ends of a subject. Its first letter is the one after any prefix. A name may stand there, so case only
 * warns.
 */
const SPELLINGS: readonly { readonly sign: RegExp; readonly regex: string; readonly isSoft?: true }[] = [
  {
    sign: /\b(?:no|without(?: a)?|(?:not|don't|never) end (?:[\w' ]{1,30} )?with a) (?:trailing |final )?(?:period|full stop|(?<=trailing )dot)\b/i,
    regex: "^.*[^.]$",
  },
  {
    sign: new RegExp(
      `${PART} (?:must |should )?(?:be|is|in|starts? with(?: a)?) lower-?case|lower-?case (?:${PART}|after (?:the )?colon)`,
      "i",
    ),
    regex: "^[^:]*: (?:[^A-Z]|.[^a-z])|^[^:A-Z][^:]*$",
    isSoft: true,
  },
  {
    sign: new RegExp(
      `${PART} (?:must |should )?starts? with an? (?:upper-?case|capital)|(?:^|, )capitali[sz]e the (?:first \\w+ of the )?${PART}`,
      "i",
    ),
    regex: "^[^:]*: [^a-z]|^[^:a-z][^:]*$",
    isSoft: true,
  },
];

/** The format that a statement asks for. "Do not use Conventional Commits" asks for none. */
function formatIn({ statement, neighbours }: SentenceContext): Format | undefined {
  const { text, leads, layout } = statement;
  const around = (): string =>
    [text, leads[0]?.text, ...neighbours.map((each) => (each.layout === layout ? each.text : ""))].join("\n");
  const format = FORMATS.find(({ sign, nearby }) => sign.test(text) && (nearby?.test(around()) ?? true));
  if (!format) return undefined;
  const before = [leads[0]?.text.replace(/:$/, ""), text.slice(0, text.search(format.sign))];
  return before.some((words = "") => ENDS_IN_NEGATION.test(words)) ? undefined : format;
}

function subjectFormats(context: SentenceContext): Extraction[] {
  const { statement, neighbours, commitTypes } = context;
  const format = formatIn(context);
  const length = maxLengthIn(statement);
  const spellings = SPELLINGS.filter(({ sign }) => sign.test(statement.text));
  if (!format && !length && spellings.length === 0) return [];
  const { kinds, dependsOn } = topicOf(statement);
  const stated = kinds.filter((kind) => kind === "commit" || kind === "pr_title");
  if (stated.length === 0 && !format?.impliesCommits) return [];
  const text_of = stated.length > 0 ? stated : (["commit"] as const);
  const types = format?.fields.conventional && commitTypes().length > 0 && { conventional: commitTypes() };
  const action = PREFERENCE.test(statement.text) ? "warn" : "block";
  const drafts: RuleDraft[] = [
    ...(format ? [{ text_of, ...format.fields, ...types, action } as const] : []),
    ...(length ? [{ text_of, require_regex: `^.{1,${length}}$`, action: "warn" } as const] : []),
    ...spellings.map(
      ({ regex, isSoft }) => ({ text_of, require_regex: regex, action: isSoft ? "warn" : action }) as const,
    ),
  ];
  const hasEmoji = format?.fields.conventional && neighbours.some(({ text }) => EMOJI_PREFIX.test(text));
  const oddType = format?.fields.conventional && (ODD_TYPE.exec(statement.text)?.[1] ?? oddExampleIn(statement.text));
  const doubt = hasEmoji
    ? doubtBecause("an emoji may come before the type")
    : oddType
      ? doubtFromWords([oddType])
      : doubtAboutFormat(statement);
  return drafts.map((draft) => ({ draft, dependsOn, doubt }));
}

const IMPLY_COMMITS = FORMATS.filter(({ impliesCommits }) => impliesCommits);

export function messageFormats(context: SentenceContext): Extraction[] {
  const { statement } = context;
  if (!mayHaveTopic(statement) && !IMPLY_COMMITS.some(({ sign }) => sign.test(statement.text))) return [];
  return [...subjectFormats(context), ...branchFormats(context)];
}
