// Extracts the required format of commit messages, pull request titles and branch names. Files mostly state one as a
// label ("Commits: Conventional Commits") or a template, so it is found in a statement's text, not in its directives.
import { EMOJI } from "../../../../grammar/sentence/lexicon/constructs.ts";
import { unique } from "../../../base/collections.ts";
import type { Doubt } from "../../../ir/instructions.ts";
import { parseStatement } from "../../meaning/parsed-statement.ts";
import { tagged } from "../../meaning/tags.ts";
import { only, wordsOf } from "../../meaning/words.ts";
import type { Statement } from "../../outline/statement.ts";
import { doubtBecause, doubtFromWords, type Extraction, type RuleDraft, type SentenceContext } from "../extraction.ts";
import { OPEN_ENDED } from "./commit-types.ts";
import { topicOf } from "./topic.ts";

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

/** Rules on the ends of a subject. Its first letter is the one after any prefix. A name may stand there, so case only warns. */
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

const HEDGE =
  /\w+-ish\b|\b(?:(?:when|where|if) (?:possible|practical|applicable|appropriate)|loosely|roughly|mostly|generally|usually|typically|often|mix(?:ed)?|optionally|optional(?=\W*$)|welcome|unless|except|either)\b/i;
const PREFERENCE = /\b(?:prefer\w*|recommended|encouraged|ideally|try to)\b/i;
const ENDS_IN_NEGATION = /\b(?:not|no|never|don't|doesn't|avoid|without|instead of|rather than)\b[^.;:—]{0,40}$/i;

/** Whether a sentence says what a tool does: "The release job reads conventional commits". */
function describesTool(statement: Statement): boolean {
  const [first] = parseStatement(statement).directives;
  const subject = wordsOf(first?.subject ?? []);
  const isOurs =
    only(subject, "reader", "repository", "pointer", "article") ||
    subject.some(({ text }) =>
      /^(?:keep|follow|match)$|commit|title|message|history|conventional|semantic|^PRs?$/i.test(text),
    );
  return first?.modality === "stated" && !isOurs && !/\bmust follow\b/.test(statement.text);
}

function doubtAboutFormat(statement: Statement): Doubt | undefined {
  // A hedge in brackets or after "scope" is about a part of the format.
  const hedge = HEDGE.exec(statement.text.replace(/\([^()]*\)|`[^`]*`|\bscope.*/gi, ""));
  if (hedge) return doubtFromWords([hedge[0]]);
  return describesTool(statement)
    ? doubtBecause("the sentence describes a tool, and may not be an instruction")
    : undefined;
}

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

const NAMES_BRANCHES =
  /\bnam(?:e|es|ing)\b|^(?:use )?(?:feature )?branch(?:es)?:|\bbranch(?:es)? (?:as|like|prefix\w*|format|(?:must|should) (?:start|begin|be prefixed))\b/i;
/** A note of the branch in use, which is no format: "Branch: `feat/login`". */
const CURRENT_BRANCH = /^branch: *`[\w./-]*\w`[^`]*$/i;
/** A template that shows by itself what it is for: "One branch per task: `feat/<topic>`". */
const BRANCH_TEMPLATE =
  /\bbranch[^`]{0,40}`(?:(?:feat|feature|fix)\/(?:[<{[*]|short-|your-)|<type>\/)|`(?:feat|feature|fix)\/[<{[*][^`]*` branch/i;

const ANY_PREFIX = "^[^/]+/.";

/** The branch that a new one starts from. */
const TRUNK = /\b(?:from|off|off of) `(?:origin\/)?(?:main|master|develop|dev)`/;

const showsTemplate = (text: string): boolean => text.includes("/") && BRANCH_TEMPLATE.test(text.replace(TRUNK, ""));

const isOnBranchNames = ({ text }: Statement): boolean =>
  /^branch(?: nam\w+| prefixes)(?: conventions?)?:?$/i.test(text);

/** Whether a line, a row or an item gives a prefix under a heading such as "Branch names". */
function isListedPrefix({ text, layout, leads }: Statement): boolean {
  const opening = layout === "line" || layout === "row" ? /^`?feat(?:ure)?\// : /^prefix\b[^`]{0,20}`feat(?:ure)?\//i;
  return opening.test(text) && leads.slice(0, 3).some(isOnBranchNames);
}

/** Reads "Branch names: `feat/…`, `fix/…`". Unless the list of prefixes is closed, any prefix will do. */
function branchFormats({ statement }: SentenceContext): Extraction[] {
  const { layout } = statement;
  const text = layout === "item" || layout === "prose" ? tagged(statement).wording : statement.text;
  if (isListedPrefix(statement)) {
    const draft = { text_of: ["branch"], require_regex: ANY_PREFIX, action: "block" } as const;
    return [{ draft, dependsOn: statement.leads.find(isOnBranchNames), doubt: doubtAboutFormat(statement) }];
  }
  if (layout === "line" || CURRENT_BRANCH.test(text)) return [];
  if (!NAMES_BRANCHES.test(text) && !showsTemplate(text)) return [];
  const templates =
    text.replace(TRUNK, "").match(/`[^`]+`/g) ?? text.match(/\b(?:feat|feature|fix|bugfix|hotfix)\/[^\s,.]*/g) ?? [];
  const prefixes = unique(templates.map((code) => /^`?([<{]?[\w-]+[>}]?[\w-]*)\/[^\s.]*$/.exec(code)?.[1]));
  const isStated = prefixes.length > 0 && prefixes.every(Boolean);
  const { kinds, dependsOn } = isStated ? topicOf(statement) : { kinds: [] };
  const isAboutBranches = kinds.includes("branch") || (isStated && showsTemplate(text));
  if (!isAboutBranches || ENDS_IN_NEGATION.test(text.replace(/`.*/, ""))) return [];
  const isFirm =
    /\b(?:must|should) (?:start|begin|be prefixed) with `/i.test(text) ||
    (/\b(?:must|always|one of)\b/i.test(text) && prefixes.length > 1);
  const isClosed = isFirm && !OPEN_ENDED.test(text) && !/`[<{]/.test(text);
  const require_regex = isClosed ? `^(?:${prefixes.join("|")})/` : ANY_PREFIX;
  const action = PREFERENCE.test(text) ? "warn" : "block";
  return [{ draft: { text_of: ["branch"], require_regex, action }, dependsOn, doubt: doubtAboutFormat(statement) }];
}

export function messageFormats(context: SentenceContext): Extraction[] {
  return [...subjectFormats(context), ...branchFormats(context)];
}
