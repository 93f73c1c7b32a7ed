import { FILE_KINDS, MIGRATIONS, NAMED_FILES, TOOL_SETTINGS } from "../../../grammar/sentence/lexicon/files.ts";
import { TEST_FILES } from "../../../grammar/sentence/lexicon/languages.ts";
import { isCommand, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier, Phrase } from "../../../grammar/sentence/syntax.ts";
import { listOf, unique } from "../../base/collections.ts";
import { type Antecedent, pathAntecedent } from "../meaning/antecedents.ts";
import type { Directive } from "../meaning/directive.ts";
import { isKindOfFile, nameOf, namesOf, namesWithExamples, pointsBack } from "../meaning/names.ts";
import { linked, only, phrasesUnder, some, sourceText, textOf, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Extraction, SentenceContext } from "./extraction.ts";
import { accessOf, type BannedAccess, isImpliedBy, saysExisting } from "./path-access.ts";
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
  // "files with a `.js` extension"
  if (access.join() === "create" && textOf(objects) === "files") links.push("with");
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
const MIGRATION_INDEXES = ["meta/", "index.*", "mod.rs", "*.sum", "*.md", "env.py"];

/** Words that do not narrow "migrations". */
const DATABASES = /^(?:database|db|schema|alembic|flyway|prisma|django|rails|supabase)$/i;

/** Files whose paths are the same in every project. The paths of secrets are only a guess. */
const CONVENTIONAL = /^(lock|changelog|ci$|workflow)/;

/** The globs for "the lockfile" or "CI workflows", and the words of the phrase that they do not express. */
function filesInEnglish(
  { verbs, objects }: Directive,
  access: readonly BannedAccess[],
): { paths: readonly string[]; others: string[] }[] {
  if (verbs.length === 0 && access.join() !== "create") return [];
  const isConfiguration = objects.at(-1)?.words.some(({ text }) => text.startsWith("config"));
  return objects.flatMap(({ words }) => {
    const nouns = words.filter(
      (word) =>
        !only([word], "article", "file", "generate", "thing") &&
        !isImpliedBy(access, word) &&
        !DATABASES.test(word.text),
    );
    const [first, ...rest] = nouns.map(({ text }) => text.toLowerCase());
    // A ban on all new files of a language or format: "Do not create Markdown files".
    const kind = access.join() === "create" && rest.length === 0 ? FILE_KINDS.get(first ?? "") : undefined;
    const endings = kind?.filter((glob) => glob.startsWith("*.")) ?? [];
    if (endings.length > 0 && words.at(-1)?.text === "files") return { paths: endings, others: [] };
    if (access.join() === "delete" && first === "tests" && rest.length === 0) return { paths: TEST_FILES, others: [] };
    const settings = isConfiguration && rest.length <= 1 ? TOOL_SETTINGS.get(first ?? "") : undefined;
    if (settings) return { paths: settings, others: [] };
    const paths = NAMED_FILES.get(first ?? "");
    if (!paths || !rest.every((noun) => /^(workflow|config|pipeline)/.test(noun))) return [];
    // "Never edit migrations" may or may not cover the one that is being written.
    const isOnOldMigrations = first?.startsWith("migration") && access.includes("delete");
    return { paths, others: isOnOldMigrations || CONVENTIONAL.test(first ?? "") ? [] : [sourceText(nouns)] };
  });
}

/** The usual stray files. A glob for every name would also match the top-level folders, and so all that is in them. */
const ROOT_FILES = "*.{md,txt,log,json,csv,html,sql,sh,py,js,mjs,cjs,ts}";

function isRootFolder(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (modifier.link === "inRoot") return true;
  return ["in", "to", "on"].includes(modifier.link) && some(words, "root") && only(words, "article", "root", "file");
}

const FROZEN =
  /^(?:\w+ )?migrations?(?: files)? (?:is|are) (?:append-only|immutable)\b(?![^.;]*\b(?:except|unless)\b)/i;

/** Reads "Migrations are append-only" as "Never edit existing migrations". */
export function frozenMigrations(context: SentenceContext): Extraction[] {
  if (!FROZEN.test(context.statement.text)) return [];
  return [{ draft: { paths: MIGRATIONS, except: MIGRATION_INDEXES, access: ["modify", "delete"], action: "block" } }];
}

/** Recognises "Never edit these files in `api/`:", which is not about all of `api/`. */
function leavesFilesToList({ objects, dependsOn }: Directive, { statement }: SentenceContext): boolean {
  return !dependsOn && /^(?:these|the following) /.test(textOf(objects)) && /`:(?: `|$)/.test(statement.text);
}

const BY_HAND = /\b(?:manually|by hand)\b/i;

/** Extracts path bans: "Never edit `dist/`", "Don't commit `.env`", "`vendor/` is read-only". */
export function pathBans(directive: Directive, context: SentenceContext): Extraction[] {
  const stated = accessOf(directive);
  // A path with no verb, under a label such as "Off limits" or "Forbidden files", must not be written.
  const isBare =
    directive.verbs.length === 0 && directive.dependsOn !== undefined && !namesOf(directive.objects).some(isCommand);
  const access: readonly BannedAccess[] = stated.length === 0 && isBare ? ["write"] : stated;
  if (access.length === 0 || leavesFilesToList(directive, context)) return [];
  const target = targetOf(directive, access, context) ?? { names: [], isTopic: false, used: [] };

  const { action, remaining } = qualifiersOf(directive);
  const exceptions = namingPaths(linked(remaining, "except"), context);
  // "files generated by protoc"
  const isOrigin = ({ link }: Modifier): boolean =>
    (link === "by" || link === "from") && some(wordsOf(directive.objects), "generate");
  const isOnMigrations = access.includes("modify") && /migrat/i.test(context.statement.text);
  const roots = access.join() === "create" ? remaining.filter(isRootFolder) : [];
  const modifiers = remaining.filter(
    (each) =>
      ![...target.used, ...exceptions, ...roots].includes(each) &&
      !isOrigin(each) &&
      !(isOnMigrations && saysExisting(each)),
  );
  const named = pathsOf(phrasesUnder(exceptions), context).map((path) => globOf(path, context));
  // Tools want their configuration in JavaScript, also in a project that has no other.
  const isOnJavaScript =
    access.join() === "create" && wordsOf(directive.objects).some(({ text }) => /^(?:\*?\.js|JavaScript)$/.test(text));
  const except = [...named, ...(isOnMigrations ? MIGRATION_INDEXES : []), ...(isOnJavaScript ? ["*.config.*"] : [])];
  const rest = { ...(except.length > 0 && { except }), ...(access.join() !== "write" && { access }), action };
  const dependsOn = directive.dependsOn ?? target.dependsOn;

  // A ban on creating also stops, at commit, the files that a tool has made.
  const byHand = access.includes("create") ? listOf(BY_HAND.exec(context.statement.text)?.[0]) : [];
  const anchored = (glob: string): string => (roots.length > 0 && !glob.includes("/") ? `/${glob}` : glob);

  if (target.names.length === 0) {
    const isAnyFile = wordsOf(directive.objects).every(({ text }) => /^(?:a|any|new|files?)$/.test(text));
    const isAskedFor = directive.modality === "ask" && access.join() === "create";
    const asks = (isAskedFor || access.join() === "delete") && action === "require_approval";
    const anyFile = roots.length > 0 ? ROOT_FILES : asks && directive.objects.length > 0 && "**";
    const found = anyFile && isAnyFile ? [{ paths: [anyFile], others: [] }] : filesInEnglish(directive, access);
    return found.map(({ paths, others }) => ({
      draft: { paths: paths.map(anchored), ...rest },
      dependsOn,
      doubt: doubtAbout(directive, { modifiers, others: [...others, ...byHand] }, context),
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
    const paths = [anchored(globOf(isAtRoot ? joinPaths("", name) : name, context, target.isTopic))];
    return {
      draft: { paths, ...rest },
      dependsOn,
      doubt: doubtAbout(directive, { modifiers, restrictive, others: byHand }, context),
    };
  });
}
