import { NAMED_FILES } from "../../../grammar/sentence/lexicon/files.ts";
import { isCommand, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier, Phrase } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import { type Antecedent, pathAntecedent } from "../meaning/antecedents.ts";
import type { Directive } from "../meaning/directive.ts";
import { isKindOfFile, nameOf, namesOf, namesWithExamples, pointsBack } from "../meaning/names.ts";
import { linked, only, phrasesUnder, some, sourceText, wordsOf } from "../meaning/words.ts";
import type { Extraction, SentenceContext } from "./extraction.ts";
import { accessOf, type BannedAccess, isImpliedBy } from "./path-access.ts";
import { exists, globOf, isEnding, joinPaths } from "./path-text.ts";
import { doubtAbout, qualifiersOf, restrictiveWords } from "./qualifiers.ts";

/** The path that a phrase names. "the `vendor` folder" names one, though `vendor` alone does not look like a path. */
function pathOf(phrase: Phrase, context: SentenceContext): string | undefined {
  const name = nameOf(phrase);
  if (name === undefined || isPath(name)) return name;
  if (!/^[\w.-]+$/.test(name)) return undefined;
  if (phrase.words.some(({ text }) => /^(sub)?(folder|dir)/.test(text))) return `${name}/`;
  return phrase.words.at(-1)?.text === "file" || exists(name, context) ? name : undefined;
}

function pathsOf(phrases: readonly Phrase[], context: SentenceContext): string[] {
  return phrases.flatMap((phrase) => pathOf(phrase, context) ?? []);
}

function namingPaths(modifiers: readonly Modifier[], context: SentenceContext): Modifier[] {
  return modifiers.filter((modifier) => pathsOf(phrasesUnder([modifier]), context).length > 0);
}

interface Target extends Antecedent {
  /** The modifiers that were used to find the paths. */
  readonly used: readonly Modifier[];
}

/** Applies a place to the last object: "`*.pb.go` files in `api/`", "`a.lock` or files under `gen/`". */
function pathsWithin(
  folders: readonly string[],
  named: readonly string[],
  { objects }: Directive,
  context: SentenceContext,
): string[] {
  const last = objects.at(-1);
  const inner = last && pathOf(last, context);
  if (inner) {
    const glob = inner.includes("/") ? inner : `**/${isEnding(inner) ? "*" : ""}${inner}`;
    return [...named.filter((name) => name !== inner), ...folders.map((folder) => joinPaths(folder, glob))];
  }
  const isFiles =
    !last ||
    isKindOfFile(last) ||
    some(last.words.slice(-1), "edit", "file", "artifact") ||
    some(last.words, "narrowing");
  return [...named, ...(isFiles ? folders : [])];
}

function targetOf(directive: Directive, access: readonly BannedAccess[], context: SentenceContext): Target | undefined {
  const { objects, modifiers } = directive;
  const isOutput = some(wordsOf(objects), "generate");
  // In "generated from `x`", `x` is the source, which is not protected.
  const links: Link[] = isOutput ? ["in", "to", "of", "on"] : ["in", "to", "of", "on", "from"];
  const places = namingPaths(linked(modifiers, ...links), context);
  // What is committed is always a file ("secrets"). What is edited may be part of one ("the version").
  const isKind = (phrase: Phrase): boolean =>
    isKindOfFile(phrase) || access.every((each) => each === "read" || each === "commit");
  const named = unique([...pathsOf(objects, context), ...namesWithExamples(objects, modifiers, isKind).filter(isPath)]);
  if (named.length > 0 || places.length > 0) {
    const names =
      places.length > 0 ? pathsWithin(pathsOf(phrasesUnder(places), context), named, directive, context) : named;
    return { names, isTopic: directive.dependsOn !== undefined, used: places };
  }
  const refersBack = pointsBack(objects) || (isOutput && objects.length === 1 && objects.every(isKindOfFile));
  const antecedent = refersBack ? pathAntecedent(directive, context.statement) : undefined;
  return antecedent && { ...antecedent, used: [] };
}

/** Files among the migrations that list them, and so change with each new one. */
const MIGRATION_INDEXES = ["meta/", "index.*", "mod.rs", "*.sum"];

/** Files whose paths are the same in every project. The paths of secrets and migrations are only a guess. */
const CONVENTIONAL = /^(lock|changelog|ci$|workflow)/;

/** The globs for "the lockfile" or "CI workflows", and the words of the phrase that they do not express. */
function filesInEnglish(
  { verbs, objects }: Directive,
  access: readonly BannedAccess[],
): { paths: readonly string[]; others: string[] }[] {
  if (verbs.length === 0) return [];
  return objects.flatMap(({ words }) => {
    const nouns = words.filter(
      (word) => !only([word], "article", "file", "generate", "thing") && !isImpliedBy(access, word),
    );
    const [first, ...rest] = nouns.map(({ text }) => text.toLowerCase());
    const paths = NAMED_FILES.get(first ?? "");
    if (!paths || !rest.every((noun) => /^(workflow|config|pipeline)/.test(noun))) return [];
    return { paths, others: CONVENTIONAL.test(first ?? "") ? [] : [sourceText(nouns)] };
  });
}

/** Extracts path bans: "Never edit `dist/`", "Don't commit `.env`", "`vendor/` is read-only". */
export function pathBans(directive: Directive, context: SentenceContext): Extraction[] {
  const stated = accessOf(directive);
  // A path with no verb, under a label such as "Off limits" or "Forbidden files", must not be written.
  const isBare =
    directive.verbs.length === 0 && directive.dependsOn !== undefined && !namesOf(directive.objects).some(isCommand);
  const access: readonly BannedAccess[] = stated.length === 0 && isBare ? ["write"] : stated;
  if (access.length === 0) return [];
  const target = targetOf(directive, access, context) ?? { names: [], isTopic: false, used: [] };

  const { action, remaining } = qualifiersOf(directive);
  const exceptions = namingPaths(linked(remaining, "except"), context);
  // "files generated by protoc"
  const isOrigin = ({ link }: Modifier): boolean =>
    (link === "by" || link === "from") && some(wordsOf(directive.objects), "generate");
  const modifiers = remaining.filter((each) => ![...target.used, ...exceptions].includes(each) && !isOrigin(each));
  const isOnMigrations = access.includes("modify") && /migrat/i.test(context.statement.text);
  const named = pathsOf(phrasesUnder(exceptions), context).map((path) => globOf(path, context));
  const except = [...named, ...(isOnMigrations ? MIGRATION_INDEXES : [])];
  const rest = { ...(except.length > 0 && { except }), ...(access.join() !== "write" && { access }), action };
  const dependsOn = directive.dependsOn ?? target.dependsOn;

  if (target.names.length === 0) {
    return filesInEnglish(directive, access).map(({ paths, others }) => ({
      draft: { paths, ...rest },
      dependsOn,
      doubt: doubtAbout(directive, { modifiers, others }, context),
    }));
  }
  return target.names.map((name) => {
    const own = directive.objects.find((phrase) => pathOf(phrase, context) === name);
    const all = (own ? [own] : target.used.length > 0 ? directive.objects.slice(-1) : []).flatMap(restrictiveWords);
    // "the root `package.json`"
    const isAtRoot = own !== undefined && some(all, "root");
    const restrictive = all.filter(
      (word) => !(isAtRoot && word.sense === "root") && !name.includes(word.text) && !isImpliedBy(access, word),
    );
    const paths = [globOf(isAtRoot ? joinPaths("", name) : name, context, target.isTopic)];
    return { draft: { paths, ...rest }, dependsOn, doubt: doubtAbout(directive, { modifiers, restrictive }, context) };
  });
}
