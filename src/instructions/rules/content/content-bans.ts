// Extracts bans on code: "No `any`", "Never import `lodash`", "Use `logger.info`, not `print`".
import { SILENCING } from "../../../../grammar/sentence/lexicon/construct.ts";
import { constructOf } from "../../../../grammar/sentence/lexicon/constructs.ts";
import { LANGUAGES } from "../../../../grammar/sentence/lexicon/languages.ts";
import { ALSO_ENGLISH, libraryOf } from "../../../../grammar/sentence/lexicon/libraries.ts";
import { isPath } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier, Word } from "../../../../grammar/sentence/syntax.ts";
import { listOf } from "../../../base/collections.ts";
import { quoted } from "../../../base/text.ts";
import type { Directive } from "../../meaning/directive.ts";
import { namesOf } from "../../meaning/names.ts";
import { type DirectiveGroup, parseStatement } from "../../meaning/parsed-statement.ts";
import { modifierText, only, phrasesUnder, some, sourceText, wordsUnder } from "../../meaning/words.ts";
import { isKnownCommand } from "../command-text.ts";
import type { Extraction, SentenceContext } from "../extraction.ts";
import { doubtAbout, nextSentence, qualifiersOf } from "../qualifiers.ts";
import { type BannedCode, codeNamed, withCodeAsObject } from "./code-named.ts";
import { type CodePattern, codePattern, literalPattern } from "./code-pattern.ts";
import {
  doubtAboutPattern,
  doubtAboutPlace,
  doubtAboutProse,
  doubtAboutTopic,
  laterExceptions,
} from "./content-doubts.ts";
import { importPattern, libraryPattern } from "./module-pattern.ts";
import { globsOfScope } from "./scope-globs.ts";
import { type ContentScope, scopeOfBan } from "./scope.ts";
import { withWrappersSpared } from "./wrappers.ts";

/** The globs that a project's languages decide on. Style sheets and templates go with any language. */
const SOURCE_FILES = new Set(Object.values(LANGUAGES).flatMap(({ files }) => files));

/** The pattern for a piece of code, with the globs of its language among the languages in sight. */
function patternOf({ code, isModule, isImplied }: BannedCode, inSight: readonly string[]): CodePattern | undefined {
  const library = libraryOf(code);
  if (library && !ALSO_ENGLISH.has(code.toLowerCase())) return libraryPattern(library);
  const pattern =
    (library && libraryPattern(library)) ??
    (isModule && !constructOf(code) ? importPattern(code, inSight) : undefined) ??
    codePattern(code, inSight);
  const files = pattern?.files?.filter((glob) => inSight.includes(glob) || !SOURCE_FILES.has(glob)) ?? inSight;
  if (isImplied && files.length === 0) return undefined;
  if (inSight.length === 0) return pattern;
  if (files.length > 0) return pattern && { ...pattern, files };
  // The word means something else in this language: `any` in Go, "relative imports" in Rust.
  if (!/^\.?[A-Z]?[a-z -]+(?:\(\))?$/.test(code)) return pattern;
  const literal = pattern?.nearby ? undefined : literalPattern(code);
  return literal && { ...literal, files: inSight };
}

const USER_INTERFACE =
  /^(?:in|as|for|on) (?:the |any |all )?(?:(?:ui|user-facing|visible|site|marketing) )?(?:ui|copy|icons|interface|(?<=(?:ui|facing|visible) )(?:text|strings))(?:,|$)/i;

const isAboutInterface = (modifier: Modifier): boolean => USER_INTERFACE.test(modifierText(modifier));

/** Narrows "No emoji in the UI" to the text that users see. */
function asVisibleText(ban: Directive, banned: BannedCode): [Directive, BannedCode] | undefined {
  const construct = ban.modifiers.some(isAboutInterface) ? constructOf(banned.code) : undefined;
  if (!construct?.isInProse) return undefined;
  const modifiers = ban.modifiers.filter((each) => !isAboutInterface(each));
  return [
    { ...ban, modifiers },
    { ...banned, code: `visible ${construct.spelling}` },
  ];
}

const hasStem = ({ text }: Word, stems: string | undefined): boolean =>
  stems?.split(" ").some((stem) => text.toLowerCase().startsWith(stem.toLowerCase())) ?? false;

/** Whether a modifier allows the code if a reason is given: "without a comment that says why". */
function asksForReason(modifier: Modifier, at: number, all: readonly Modifier[]): boolean {
  // The parser makes two modifiers of "except with a comment".
  const [next] = modifier.link === "except" && wordsUnder([modifier]).length === 0 ? all.slice(at + 1) : [];
  const condition = modifier.link === "without" || modifier.link === "unless" ? modifier : next;
  return !!condition && /\b(?:comment|justif|reason|explan|explain|documented)/i.test(modifierText(condition));
}

/** Turns "No `any` without a comment that says why" into a ban that only warns. */
function withReasonAsLastResort(ban: Directive): Directive {
  const at = ban.modifiers.findIndex(asksForReason);
  return at < 0 ? ban : { ...ban, modality: "avoid", modifiers: ban.modifiers.slice(0, at), overflow: undefined };
}

/** Whether a modifier leaves a ban on code as it is: "`any` as a type", "banned by the linter", "`print` for logging". */
function isImplicit(modifier: Modifier, { purposes, exceptions, isInProse }: CodePattern): boolean {
  const words = wordsUnder([modifier]);
  const isMainPurpose = words.some((word) => hasStem(word, purposes));
  if (modifier.link === "except") {
    const phrases = phrasesUnder([modifier]);
    return phrases.length > 0 && phrases.every((phrase) => phrase.words.some((word) => hasStem(word, exceptions)));
  }
  if (modifier.link === "for" && /^(?:all |any )?new (?:code|files)$/.test(sourceText(words))) return true;
  if (modifier.link === "in")
    return isInProse
      ? words.some(({ text }) => /^(?:code|codebase|comments)$/.test(text))
      : isMainPurpose && /^(?:decorators|CSS|annotations|hints|casts|signatures)$/.test(words.at(-1)?.text ?? "");
  if (modifier.link === "as")
    return only(words, "article", "syntax") || (isMainPurpose && /hatch|shortcut/.test(sourceText(words)));
  if (modifier.link === "with") return sourceText(words) === "`as`";
  // "if a lint must be silenced" is the only case in which a suppression is written.
  if (modifier.link === "if") return purposes === SILENCING && /suppress|silenc|disabl/.test(sourceText(words));
  if (modifier.link === "by") return words.some(({ text }) => /lint|clippy|biome|ruff|^ci$/i.test(text));
  // "when you want to log": the purpose is a modifier of its own.
  if (modifier.link === "when") return /^you (?:want|need)$/.test(sourceText(words));
  return ["for", "purpose", "from", "on"].includes(modifier.link) && isMainPurpose;
}

/** The code that the ban's sentence and the next one say to use. */
function codeAdvised({ preferred, objects: banned }: Directive, context: SentenceContext): string[] {
  if (preferred) return namesOf(preferred);
  return [context.statement, ...listOf(nextSentence(context))]
    .flatMap((statement) => parseStatement(statement).directives)
    .filter(({ modality, verbs }) => modality === "prefer" || (modality === "plain" && some(verbs, "use")))
    .flatMap(({ objects }) => (objects === banned ? [] : namesOf(objects)));
}

/** Rust keeps tests in the same files as other code, so no glob spares them. A ban that should spare them only warns. */
function hitsInlineTests({ files }: CodePattern, { code }: ContentScope): boolean {
  return files?.join() === LANGUAGES.rust.files.join() && code !== undefined && code !== "tests";
}

/** Whether a ban may describe or illustrate, so that it gives a rule only for a construct that is often banned. */
function isWeaklyWorded(ban: Directive, advised: readonly string[], context: SentenceContext): boolean {
  if (ban.attachedTo) return true;
  if (!ban.preferred) return !!ban.follows && ban.verbs.length === 0 && !/\bnever `/i.test(context.statement.text);
  const isSample =
    /\b(?:e\.g\.|for example|ex\.)/i.test(context.statement.text) || advised.some((code) => / = |=>/.test(code));
  // "Use `gh`, not `fetch_url`" is about the agent's tools.
  const prefersTool =
    !some(ban.verbs, "import") && advised.some((name) => isKnownCommand(name, context) || isPath(name));
  return isSample || prefersTool;
}

/** Whether a common word means the construct of that name here. */
function isMeant({ nearby }: CodePattern, { statement }: SentenceContext): boolean {
  return !nearby || [statement, ...statement.leads.slice(0, 1)].some(({ text }) => nearby.test(text));
}

/** The rule for one piece of code. `used` are the modifiers that named the code. */
function contentBan(
  [ban, banned]: readonly [Directive, BannedCode],
  used: readonly Modifier[],
  group: DirectiveGroup,
  context: SentenceContext,
): Extraction[] {
  const { code, restrictive, isIndirect } = banned;
  const { action, remaining } = qualifiersOf(ban);
  const scope = scopeOfBan(
    ban,
    remaining.filter((each) => !used.includes(each)),
    group,
  );
  if (!scope) return [];
  const inSight = (scope.languages.length > 0 ? scope.languages : context.languages()).flatMap(({ files }) => files);
  const plain = patternOf(banned, inSight);
  const pattern = plain && withWrappersSpared(plain, code, scope, context);
  if (!pattern || !isMeant(pattern, context) || (isIndirect && pattern.isLocal)) return [];
  const advised = codeAdvised(ban, context);
  const isPlacedImport = banned.isModule && scope.paths.length > 0 && !isIndirect;
  if (pattern.kind !== "known" && !isPlacedImport && (isIndirect || isWeaklyWorded(ban, advised, context))) return [];

  const modifiers = scope.remaining.filter((each) => !isImplicit(each, pattern));
  const narrowed = doubtAbout(ban, { modifiers, restrictive, others: laterExceptions(group, scope, context) }, context);
  if (narrowed && (pattern.kind === "common" || pattern.nearby)) return [];
  const doubt =
    narrowed ??
    doubtAboutPattern(code, pattern, scope, advised) ??
    doubtAboutPlace(ban, code, pattern, scope, context) ??
    doubtAboutTopic(ban, code, pattern, scope) ??
    doubtAboutProse(pattern, context);
  const [alternative] = advised.length === 1 ? advised : [];
  const reason = alternative && alternative !== code && { reason: `Use ${quoted(alternative)} instead.` };
  const softened = hitsInlineTests(pattern, scope) && ({ action: "warn", reason: "It is fine in tests." } as const);
  // A marker that "must not appear" is as likely to be in a comment.
  const where = some(ban.verbs, "appear") && pattern.kind !== "known" && ({ where: "anywhere" } as const);
  const draft = {
    ...globsOfScope(scope, pattern, context),
    ...pattern.fields,
    ...where,
    action,
    ...reason,
    ...softened,
  };
  return [{ draft, dependsOn: ban.dependsOn ?? scope.dependsOn, doubt }];
}

export function contentBans(written: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  if (written.modality === "protected" || context.statement.layout === "line") return [];
  const ban = withReasonAsLastResort(withCodeAsObject(written));
  const { all, used } = codeNamed(ban, group);
  return all.flatMap((banned) => contentBan(asVisibleText(ban, banned) ?? [ban, banned], used, group, context));
}
