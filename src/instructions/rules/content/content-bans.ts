// Extracts bans on code: "No `any`", "Never import `lodash`", "Use `logger.info`, not `print`".
import { LANGUAGES } from "../../../../grammar/sentence/lexicon/languages.ts";
import { isPath } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import { listOf } from "../../../base/collections.ts";
import { quoted } from "../../../base/text.ts";
import type { Doubt } from "../../../ir/instructions.ts";
import type { Directive } from "../../meaning/directive.ts";
import { namesOf } from "../../meaning/names.ts";
import { type DirectiveGroup, parseStatement } from "../../meaning/parsed-statement.ts";
import { only, some, sourceText, wordsUnder } from "../../meaning/words.ts";
import type { Statement } from "../../outline/statement.ts";
import { isKnownCommand } from "../command-text.ts";
import { doubtBecause, type Extraction, type SentenceContext } from "../extraction.ts";
import { doubtAbout, nextSentence, qualifiersOf } from "../qualifiers.ts";
import { type BannedCode, codeNamed, withCodeAsObject } from "./code-named.ts";
import { type CodePattern, codePattern, importPattern, literalPattern } from "./code-pattern.ts";
import { type ContentScope, globsOfScope, scopeOfBan } from "./scope.ts";

/** The pattern for a piece of code, with the globs of its language among the languages in sight. */
function patternOf({ code, isModule, isImplied }: BannedCode, inSight: readonly string[]): CodePattern | undefined {
  const pattern = (isModule ? importPattern(code) : undefined) ?? codePattern(code, inSight);
  const files = pattern?.files?.filter((glob) => inSight.includes(glob)) ?? inSight;
  if (isImplied && files.length === 0) return undefined;
  if (files.length > 0 || inSight.length === 0) return pattern && (files.length > 0 ? { ...pattern, files } : pattern);
  // The word means something else in this language: `any` in Go, "relative imports" in Rust.
  if (!/^\.?[a-z -]+(?:\(\))?$/i.test(code)) return pattern;
  const literal = literalPattern(code);
  return literal && { ...literal, files: inSight };
}

/** Whether a modifier leaves a ban on code as it is: "`any` as a type", "banned by the linter", "`print` for logging". */
function isImplicit(modifier: Modifier, { purposes, isInProse }: CodePattern): boolean {
  const words = wordsUnder([modifier]);
  if (modifier.link === "in") return !!isInProse && words.some(({ text }) => /^code(?:base)?$/.test(text));
  if (modifier.link === "as") return only(words, "article", "syntax");
  if (modifier.link === "by") return words.some(({ text }) => /lint|clippy|biome|ruff|^ci$/i.test(text));
  const isMainPurpose = words.some(({ text }) => purposes?.split(" ").some((stem) => text.startsWith(stem)));
  // "when you want to log": the purpose is a modifier of its own.
  if (modifier.link === "when") return /^you (?:want|need)$/.test(sourceText(words));
  return ["for", "purpose"].includes(modifier.link) && isMainPurpose;
}

const PERMISSION = new RegExp(
  String.raw`\b(?:(?:is|are) (?:fine|ok|okay|allowed|acceptable|permitted|exempt)|allowed (?:only|in)|` +
    String.raw`only (?:in|when|for|if)|except|exception:|unless|if you (?:must|have to))(?!\w)`,
  "i",
);

/** An exception that a ban on production code already makes. */
const FINE_IN_TESTS =
  /\b(?:(?:is|are) )?(?:fine|ok|okay|allowed|acceptable|permitted) (?:only )?in tests?(?: code)?(?=[.;)]|$)/i;

/** The words that make an exception after a ban, in a later part of its sentence or in the next: "They are fine in tests." */
function laterExceptions(group: DirectiveGroup, { code }: ContentScope, context: SentenceContext): string[] {
  const sparesTests = code !== undefined && code !== "tests";
  const withoutCode = (text = ""): string =>
    text.replace(/`[^`]*`|bare except/g, "").replace(sparesTests ? FINE_IN_TESTS : "", "");
  // An exception that opens the brackets of a ban is one of its modifiers.
  const rest = withoutCode(group.statement.text).replace(group.separator ? /^[^;(—]*/ : /^[^(]*/, "");
  const texts = [rest.replace(/\((?:except|unless)/g, ""), withoutCode(nextSentence(context)?.text)];
  return texts.flatMap((text) => PERMISSION.exec(text)?.[0] ?? []);
}

/** The code that the ban's sentence and the next one say to use. */
function codeAdvised({ preferred }: Directive, context: SentenceContext): string[] {
  if (preferred) return namesOf(preferred);
  return [context.statement, ...listOf(nextSentence(context))]
    .flatMap((statement) => parseStatement(statement).directives)
    .filter(({ modality, verbs }) => modality === "prefer" || (modality === "plain" && some(verbs, "use")))
    .flatMap(({ objects }) => namesOf(objects));
}

function wouldStop({ fields }: CodePattern, code: string): boolean {
  const spaced = (text: string): string => text.replace(/\w+/g, " $& ");
  const isBelow = listOf(fields.forbid_import).some(
    (module) => code.startsWith(module) && !/[\w-]/.test(code.charAt(module.length)),
  );
  return isBelow || listOf(fields.forbid).some((text) => spaced(code).includes(spaced(text)));
}

/** Why a pattern may match honest code, apart from the words of its sentence. */
function doubtAboutPattern(
  code: string,
  pattern: CodePattern,
  scope: ContentScope,
  advised: readonly string[],
): Doubt | undefined {
  if (pattern.kind === "common") return doubtBecause(`${quoted(code)} is too common a word to ban everywhere`);
  if (!pattern.files?.length && scope.paths.length === 0)
    return doubtBecause(`nothing shows which language ${quoted(code)} is in`);
  const stopped = advised.find((each) => wouldStop(pattern, each));
  return stopped ? doubtBecause(`it would also stop ${quoted(stopped)}, which the text says to use`) : undefined;
}

/** Rust keeps tests in the same files as other code, so no glob spares them. A ban that should spare them only warns. */
function hitsInlineTests({ files }: CodePattern, { code }: ContentScope): boolean {
  return files?.join() === LANGUAGES.rust.files.join() && code !== undefined && code !== "tests";
}

function doubtAboutProse({ isInProse }: CodePattern, { statement }: SentenceContext): Doubt | undefined {
  const speaksOfCode = ({ text }: Statement): boolean => /\b(?:cod(?:e|ebase|ing)|anywhere|UI)\b/i.test(text);
  return isInProse && ![statement, ...statement.leads.slice(0, 1)].some(speaksOfCode)
    ? doubtBecause("the sentence does not say that it is about code")
    : undefined;
}

/** The doubt that a heading or a label casts, if it may name one part of the project: "Rendering: no `Date.now()`". */
function doubtAboutTopic(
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

/** Whether a ban may describe or illustrate, so that it gives a rule only for a construct that is often banned. */
function isWeaklyWorded(ban: Directive, advised: readonly string[], context: SentenceContext): boolean {
  if (ban.attachedTo) return true;
  if (!ban.preferred) return !!ban.follows && ban.verbs.length === 0;
  const isSample =
    /\b(?:e\.g\.|for example|ex\.)/i.test(context.statement.text) || advised.some((code) => / = |=>/.test(code));
  // "Use `gh`, not `fetch_url`" is about the agent's tools.
  const prefersTool =
    !some(ban.verbs, "import") && advised.some((name) => isKnownCommand(name, context) || isPath(name));
  return isSample || prefersTool;
}

export function contentBans(written: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  const ban = withCodeAsObject(written);
  const { all, used } = codeNamed(ban, group);
  if (all.length === 0 || ban.modality === "protected" || context.statement.layout === "line") return [];
  const { action, remaining } = qualifiersOf(ban);
  const unused = remaining.filter((each) => !used.includes(each));
  const scope = scopeOfBan(ban.subject, unused, group);
  if (!scope) return [];
  const inSight = (scope.languages.length > 0 ? scope.languages : context.languages).flatMap(({ files }) => files);
  const advised = codeAdvised(ban, context);
  const [alternative] = advised.length === 1 ? advised : [];
  const isWeak = isWeaklyWorded(ban, advised, context);
  const others = laterExceptions(group, scope, context);

  return all.flatMap((banned): Extraction[] => {
    const { code, restrictive, isIndirect } = banned;
    const pattern = patternOf(banned, inSight);
    if (!pattern || ((isWeak || isIndirect) && pattern.kind !== "known") || (isIndirect && pattern.isLocal)) return [];
    const modifiers = scope.remaining.filter((each) => !isImplicit(each, pattern));
    const narrowed = doubtAbout(ban, { modifiers, restrictive, others }, context);
    if (narrowed && pattern.kind === "common") return [];
    const doubt =
      narrowed ??
      doubtAboutPattern(code, pattern, scope, advised) ??
      doubtAboutTopic(ban, code, pattern, scope) ??
      doubtAboutProse(pattern, context);
    const reason = alternative && alternative !== code && { reason: `Use ${quoted(alternative)} instead.` };
    const softened = hitsInlineTests(pattern, scope) && ({ action: "warn", reason: "It is fine in tests." } as const);
    const globs = globsOfScope(scope, pattern, context);
    // A marker that "must not appear" is as likely to be in a comment.
    const where = some(ban.verbs, "appear") && pattern.kind !== "known" && ({ where: "anywhere" } as const);
    return [
      {
        draft: { ...globs, ...pattern.fields, ...where, action, ...reason, ...softened },
        dependsOn: ban.dependsOn,
        doubt,
      },
    ];
  });
}
