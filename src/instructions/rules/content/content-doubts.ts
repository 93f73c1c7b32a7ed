// The reasons to doubt a ban on code, besides the words of its clause that the rule does not express.
import { listOf } from "../../../base/collections.ts";
import { quoted } from "../../../base/text.ts";
import type { Doubt } from "../../../ir/instructions.ts";
import type { Directive } from "../../meaning/directive.ts";
import { type DirectiveGroup, parseStatement } from "../../meaning/parsed-statement.ts";
import { some } from "../../meaning/words.ts";
import type { Statement } from "../../outline/statement.ts";
import { doubtBecause, type SentenceContext } from "../extraction.ts";
import { nextSentence, saysDirectly } from "../qualifiers.ts";
import type { CodePattern } from "./code-pattern.ts";
import { RETIRED } from "./module-pattern.ts";
import { type ContentScope, namesChosenLibrary } from "./scope.ts";

const PERMISSION = new RegExp(
  String.raw`\b(?:(?:is|are) (?:fine|ok|okay|allowed|acceptable|permitted|exempt)|allowed (?:only|in)|` +
    String.raw`only (?:in|when|for|if)|except|exception:|unless|if you (?:must|have to))(?!\w)`,
  "i",
);

/** An exception that a ban on production code already makes. */
const FINE_IN_TESTS =
  /\b(?:(?:is|are) )?(?:fine|ok|okay|allowed|acceptable|permitted) (?:only )?in tests?(?: code)?(?=[.;)]|$)/i;

/** Whether the next sentence has an exception of its own: "Use `unknown` only if …", "No `eval` unless …". */
function isOnOtherCode(next: string, ban: string): boolean {
  const [, code] = /^(?:no|never use|avoid|use|prefer) (`\w+`) (?:only|unless|except)\b/i.exec(next) ?? [];
  return code !== undefined && !ban.includes(code);
}

/**
 * The words that make an exception after a ban, in a later part of its sentence or in the next: "They are fine in
 * tests."
 */
export function laterExceptions(group: DirectiveGroup, { code }: ContentScope, context: SentenceContext): string[] {
  const sparesTests = code !== undefined && code !== "tests";
  const withoutCode = (text = ""): string =>
    text.replace(/`[^`]*`|bare except/g, "").replace(sparesTests ? FINE_IN_TESTS : "", "");
  // An exception that opens or follows the brackets of a ban is one of its modifiers.
  const rest = withoutCode(group.statement.text).replace(group.separator ? /^[^;(—]*/ : /^[^(]*/, "");
  const next = nextSentence(context)?.text ?? "";
  const texts = [
    rest.replace(/(?:\(|\) )(?:except|unless)/g, ""),
    withoutCode(isOnOtherCode(next, group.statement.text) ? "" : next),
  ];
  return texts.flatMap((text) => PERMISSION.exec(text)?.[0] ?? []);
}

function wouldStop({ fields }: CodePattern, code: string): boolean {
  const spaced = (text: string): string => text.replace(/\w+/g, " $& ");
  const isBelow = listOf(fields.forbid_import).some(
    (module) => code.startsWith(module) && !/[\w-]/.test(code.charAt(module.length)),
  );
  return isBelow || listOf(fields.forbid).some((text) => spaced(code).includes(spaced(text)));
}

/** Why a pattern may match honest code, apart from the words of its sentence. */
export function doubtAboutPattern(
  code: string,
  pattern: CodePattern,
  scope: ContentScope,
  advised: readonly string[],
): Doubt | undefined {
  const isInData = scope.paths.length > 0 && scope.paths.every((path) => /\.jsonc?$/.test(path));
  if (pattern.kind !== "known" && /^"[^"]*"(?::|$)/.test(code))
    return isInData ? undefined : doubtBecause(`${quoted(code)} may be a key or a value in data, and not code`);
  if (pattern.kind === "common") return doubtBecause(`${quoted(code)} is too common a word to ban everywhere`);
  if (!pattern.files?.length && scope.paths.length === 0)
    return doubtBecause(`nothing shows which language ${quoted(code)} is in`);
  const stopped = advised.find((each) => wouldStop(pattern, each));
  return stopped ? doubtBecause(`it would also stop ${quoted(stopped)}, which the text says to use`) : undefined;
}

export function doubtAboutProse({ isInProse }: CodePattern, { statement }: SentenceContext): Doubt | undefined {
  const speaksOfCode = ({ text }: Statement): boolean =>
    /\b(?:cod(?:e|ebase|ing)|anywhere|comments|UI|files|conventions)\b/i.test(text);
  return isInProse && ![statement, ...statement.leads.slice(0, 1)].some(speaksOfCode)
    ? doubtBecause("the sentence does not say that it is about code")
    : undefined;
}

/** The doubt that a heading or a label casts, if it may name one part of the project: "Rendering: no `Date.now()`". */
export function doubtAboutTopic(
  ban: Directive,
  code: string,
  pattern: CodePattern,
  { topic }: ContentScope,
): Doubt | undefined {
  // "Do not use `x`" is an instruction wherever it stands. "No `x`" may only describe that part.
  const isExplicit = ban.preferred !== undefined || ban.verbs.some(({ text }) => /^(?:us|import)/.test(text));
  const mayBeLocal = pattern.kind === "known" ? pattern.isLocal : !isExplicit;
  return topic && mayBeLocal && !topic.includes(code)
    ? { reason: `it may hold only for "${topic}"`, words: [topic] }
    : undefined;
}

/** The doubt for a ban on a framework or a folder that names no place: "The engine is pure (no React)". */
export function doubtAboutPlace(
  ban: Directive,
  code: string,
  { needsPlace }: CodePattern,
  { paths, excluded, topic, code: part }: ContentScope,
  { statement }: SentenceContext,
): Doubt | undefined {
  const isRetired = RETIRED.test(code) || /\b(?:legacy|deprecated|phased out)\b/.test(statement.text);
  if (!needsPlace || paths.length + excluded.length > 0 || part === "tests" || isRetired) return undefined;
  const opensParagraph =
    statement.earlier.length === 0 &&
    (parseStatement(statement).directives[0]?.modality === "never" || /^vanilla\b/i.test(statement.text));
  const rejectsIt =
    !!ban.preferred ||
    namesChosenLibrary(statement.text) ||
    (ban.verbs.length === 0 ? opensParagraph : some(ban.verbs, "use", "add"));
  const isOfProject = rejectsIt && !topic && !saysDirectly(statement) && !/\bimports\b|\bhere\b/.test(statement.text);
  return isOfProject && !code.includes("/")
    ? undefined
    : doubtBecause(`the sentence does not say which files may not import ${quoted(code)}`);
}
