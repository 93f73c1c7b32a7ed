import { NAMED_ACTIONS, type NamedAction } from "../../../grammar/sentence/lexicon/named-actions.ts";
import { LISTING_FORMS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isFlag, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import { type Directive, isConsent } from "../meaning/directive.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import { linked, only, phrasesUnder, some, textOf, wordsIn, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Extraction, RuleDraft, SentenceContext } from "./extraction.ts";
import { doubtAbout, qualifiersOf, saysDirectly } from "./qualifiers.ts";

const ACTION_VERBS = new Set(NAMED_ACTIONS.flatMap(({ verbs }) => verbs));

/** Whether an object adds nothing to its verb: "commit your changes", but not "commit secrets". */
function isGeneric({ words }: Phrase): boolean {
  const significant = words.filter(({ text }) => !["code", "anything", "files"].includes(text));
  return only(significant, "article", "thing", "edit", "commit");
}

function namedActionsOf(verb: Sense, objects: readonly Phrase[]): NamedAction[] {
  // "their PR" is narrower than any PR.
  const isNamedBy = (named: NamedAction, { words }: Phrase): boolean =>
    words.at(-1)?.sense === named.noun &&
    words[0]?.text !== "their" &&
    only(
      words.slice(0, -1).filter(({ text }) => text !== "npm"),
      "article",
      "thing",
      "novel",
    );
  return NAMED_ACTIONS.filter(
    (named) =>
      named.verbs.includes(verb) &&
      (named.noun ? objects.some((object) => isNamedBy(named, object)) : objects.every(isGeneric)),
  );
}

/** The actions of joined verbs. The object is shared in "commit or push secrets", but not in "push or open PRs". */
function namedActionsOfVerbs(verbs: readonly Word[], objects: readonly Phrase[]): NamedAction[] {
  const isOfLast = verbs.slice(-1).some(({ sense }) => namedActionsOf(sense, objects).some(({ noun }) => noun));
  return verbs.flatMap(({ sense }) => {
    const namedActions = namedActionsOf(sense, objects);
    return namedActions.length === 0 && isOfLast ? namedActionsOf(sense, []) : namedActions;
  });
}

/** The verbs and objects of a ban. A noun can stand for the verb: "No force pushes". */
function activityOf({ verbs, objects, modifiers }: Directive): { verbs: readonly Word[]; objects: readonly Phrase[] } {
  const nouns = wordsOf(objects).filter(({ sense }) => !["article", "thing", "novel"].includes(sense));
  // "Do not use rebase"
  const isUsed = some(verbs, "use") && nouns.length > 0 && only(nouns, "rebase", "stash", "amend");
  if (verbs.length > 0 && !isUsed) return { verbs, objects };
  const asVerbs = (...senses: Sense[]): Word[] => senses.map((sense) => ({ text: sense, sense }));
  // "No new dependencies", "No dependencies without approval"
  const isNew = some(wordsOf(objects), "novel") || (nouns.length > 0 && modifiers.some(isConsent));
  if (isNew && only(nouns, "dependency")) return { verbs: asVerbs("add"), objects };
  // "No branch or worktree changes"
  const changed = nouns.at(-1)?.sense === "edit" ? nouns.slice(0, -1) : [];
  if (changed.length > 0 && only(changed, "branch", "worktree")) {
    return { verbs: asVerbs("switch", "create"), objects: changed.map((word) => ({ words: [word], asides: [] })) };
  }
  // "Ask first: a release, a tag"
  if (objects.every(({ words }) => words[0]?.text === "a") && some(nouns, "release", "tag")) {
    return { verbs: asVerbs("create"), objects };
  }
  return {
    verbs: only(nouns, "forcePush", "push", "commit", "stash", "rebase", "amend", "rewriteHistory") ? nouns : [],
    objects: [],
  };
}

function branchesIn(phrases: readonly Phrase[]): string[] {
  return phrases.flatMap(({ words }) => {
    const significant = words.filter(({ sense }) => !["article", "branch", "thing"].includes(sense));
    const [name] = significant;
    const isBranch = name?.sense === "trunk" || (name?.sense === "code" && /^[\w/-]+$/.test(name.text));
    return isBranch && significant.length === 1 ? [name.text.replace(/^origin\//, "")] : [];
  });
}

function branchCondition(field: string, branches: readonly string[]): string {
  const names = branches.map((branch) => JSON.stringify(branch));
  return names.length === 1 ? `${field} == ${names.join()}` : `${field} in [${names.join(", ")}]`;
}

/** The commands of an action, less variants that the text recommends: "Never force-push; use `--force-with-lease`". */
function commandsOf({ commands = [] }: NamedAction, { statement, neighbours }: SentenceContext): string[] {
  const nearby = [statement, ...neighbours].map(({ text }) => text).join(" ");
  return commands.filter((command, at) => at === 0 || !nearby.includes(command.replace(/^git push /, "")));
}

function draftOf(named: NamedAction, branches: readonly string[], context: SentenceContext): RuleDraft {
  const what = named.capability ? { capability: [named.capability] } : { command: commandsOf(named, context) };
  const except = named.commands?.flatMap((command) => LISTING_FORMS.get(command) ?? []) ?? [];
  if (except.length > 0) return { ...what, except };
  return named.branch && branches.length > 0 ? { ...what, condition: branchCondition(named.branch, branches) } : what;
}

/** Whether a modifier only restates the action: "comment on an issue", "skip hooks with `--no-verify`". */
function isImplicit(named: NamedAction, modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (named.noun === "hook") return modifier.link === "with" && words.some(({ text }) => isFlag(text));
  if (/^any branch$|^the \S+ github repo/.test(textOf(phrasesUnder([modifier])))) return true;
  return modifier.link === "on" && only(words, "article", "issue", "pullRequest", "thing");
}

/** Whether the implied object is files named earlier: "Build output (do not commit)" does not ban committing. */
function followsFiles({ verbs, attachedTo }: Directive, { statement }: SentenceContext): boolean {
  const [topic] = parseStatement(statement.earlier[0] ?? statement).directives;
  const isTopicFiles = topic?.modality === "mention" || topic?.modality === "stated";
  const words = topic && isTopicFiles ? wordsIn(topic) : [];
  const namesFiles = some(words, "file", "artifact", "generate") || words.some(({ text }) => isPath(text));
  return some(verbs, "commit", "stage", "push") && (attachedTo !== undefined || namesFiles);
}

/** Whether a ban such as "No new dependencies." follows the description of one module, and so is limited to it. */
function followsDescription({ verbs }: Directive, { statement }: SentenceContext): boolean {
  const topics = statement.earlier.flatMap((each) => parseStatement(each).directives.slice(0, 1));
  const describesPath = (topic: Directive): boolean =>
    (topic.modality === "mention" || topic.modality === "stated") && wordsIn(topic).some(({ text }) => isPath(text));
  return verbs.length === 0 && topics.some(describesPath);
}

/** The branches named elsewhere in the sentence: "Open a PR to `trunk`; do not push directly." */
function branchesBefore({ statement }: SentenceContext): string[] {
  const places = parseStatement(statement).directives.flatMap(({ modifiers }) => linked(modifiers, "to", "on"));
  return unique(branchesIn(phrasesUnder(places)));
}

/** Extracts bans on actions that are named in English: "Never force-push", "Don't open a PR unless asked". */
export function actionBans(directive: Directive, context: SentenceContext): Extraction[] {
  const { verbs, objects } = activityOf(directive);
  if (!verbs.some(({ sense }) => ACTION_VERBS.has(sense))) return [];
  const { action, remaining } = qualifiersOf(directive);
  // In "force-push `main`", the branch is the object.
  const isBranchObject =
    some(verbs, "push", "forcePush") && branchesIn(objects).some((name) => /^ma(in|ster)$/.test(name));
  const places = linked(remaining, "to", "on", "in").filter((place) => branchesIn(phrasesUnder([place])).length > 0);
  const namedBranches = branchesIn([...phrasesUnder(places), ...(isBranchObject ? objects : [])]);
  const lacksBranch = namedBranches.length === 0 && action !== "require_approval" && saysDirectly(context.statement);
  const branches = lacksBranch ? branchesBefore(context) : namedBranches;
  // "force-push shared branches"
  const someBranches = !isBranchObject && some(verbs, "forcePush") && some(wordsOf(objects).slice(-1), "branch");
  const namedActions = namedActionsOfVerbs(verbs, isBranchObject || someBranches ? [] : objects);
  // "comment" can also mean a comment in code.
  const isPosted = some([...wordsUnder(directive.modifiers), ...wordsOf(objects)], "issue", "pullRequest");
  const isElliptic = objects.length === 0 && branches.length === 0 && followsFiles(directive, context);
  const isMeant = ({ isPost }: NamedAction): boolean =>
    action === "require_approval" || (isPost ? isPosted : !isElliptic);
  if (namedActions.length === 0 || followsDescription(directive, context)) return [];
  return namedActions.filter(isMeant).map((named) => {
    const modifiers = remaining.filter((each) => !(named.branch && places.includes(each)) && !isImplicit(named, each));
    const others = named.branch && lacksBranch && branches.length !== 1 && remaining.length === 0 ? ["directly"] : [];
    const doubt = doubtAbout(
      directive,
      { modifiers, others, restrictive: someBranches ? wordsOf(objects) : [] },
      context,
    );
    return { draft: { ...draftOf(named, branches, context), action }, dependsOn: directive.dependsOn, doubt };
  });
}
