import { type NamedAction, ACTS } from "../../../grammar/sentence/lexicon/acts.ts";
import { LISTING_FORMS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isFlag, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Modifier, Phrase, Sense, Word } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import type { Directive } from "../meaning/directive.ts";
import { understand } from "../meaning/parsed-statement.ts";
import { linked, only, phrasesUnder, some, textOf, wordsIn, wordsOf, wordsUnder } from "../meaning/words.ts";
import { doubtOn, saysDirectly } from "./account.ts";
import type { RuleDraft, Extraction, SentenceContext } from "./extraction.ts";
import { limitsOf } from "./qualifiers.ts";

/** An object that adds nothing to its verb: "commit your changes". But "commit secrets" is about content. */
function isLoose({ words }: Phrase): boolean {
  const telling = words.filter(({ text }) => !["code", "anything", "files"].includes(text));
  return only(telling, "article", "thing", "edit", "commit");
}

function actsOf(verb: Sense, objects: readonly Phrase[]): NamedAction[] {
  // "their PR" is only some.
  const isNamedBy = (act: NamedAction, { words }: Phrase): boolean =>
    words.at(-1)?.sense === act.noun &&
    words[0]?.text !== "their" &&
    only(
      words.slice(0, -1).filter(({ text }) => text !== "npm"),
      "article",
      "thing",
      "novel",
    );
  return ACTS.filter(
    (act) =>
      act.verbs.includes(verb) &&
      (act.noun ? objects.some((object) => isNamedBy(act, object)) : objects.every(isLoose)),
  );
}

/** In "commit, push or open PRs" the object is the last verb's alone. In "commit or push secrets" it is shared. */
function actsOfVerbs(verbs: readonly Word[], objects: readonly Phrase[]): NamedAction[] {
  const isOfLast = verbs.slice(-1).some(({ sense }) => actsOf(sense, objects).some(({ noun }) => noun));
  return verbs.flatMap(({ sense }) => {
    const acts = actsOf(sense, objects);
    return acts.length === 0 && isOfLast ? actsOf(sense, []) : acts;
  });
}

/** "No force pushes" names its deed with a noun. */
function deedsOf({ verbs, objects }: Directive): { verbs: readonly Word[]; objects: readonly Phrase[] } {
  const nouns = wordsOf(objects).filter(({ sense }) => !["article", "thing", "novel"].includes(sense));
  if (verbs.length > 0) return { verbs, objects };
  const asVerbs = (...senses: Sense[]): Word[] => senses.map((sense) => ({ text: sense, sense }));
  if (some(wordsOf(objects), "novel") && only(nouns, "dependency")) return { verbs: asVerbs("add"), objects };
  // "No branch or worktree changes"
  const changed = nouns.at(-1)?.sense === "edit" ? nouns.slice(0, -1) : [];
  if (changed.length > 0 && only(changed, "branch", "worktree")) {
    return { verbs: asVerbs("switch", "create"), objects: changed.map((word) => ({ words: [word], asides: [] })) };
  }
  // "Ask first: a release, a tag"
  if (objects.every(({ words }) => words[0]?.text === "a") && some(nouns, "release", "tag")) {
    return { verbs: asVerbs("create"), objects };
  }
  return { verbs: only(nouns, "forcePush", "push", "commit", "stash", "rebase") ? nouns : [], objects: [] };
}

function branchesIn(phrases: readonly Phrase[]): string[] {
  return phrases.flatMap(({ words }) => {
    const telling = words.filter(({ sense }) => !["article", "branch", "thing"].includes(sense));
    const [name] = telling;
    const isBranch = name?.sense === "trunk" || (name?.sense === "code" && /^[\w/-]+$/.test(name.text));
    return isBranch && telling.length === 1 ? [name.text.replace(/^origin\//, "")] : [];
  });
}

function branchCondition(field: string, branches: readonly string[]): string {
  const names = branches.map((branch) => JSON.stringify(branch));
  return names.length === 1 ? `${field} == ${names.join()}` : `${field} in [${names.join(", ")}]`;
}

/** "Never force-push; use `--force-with-lease`" leaves that form free. */
function commandsOf({ commands = [] }: NamedAction, { statement, neighbours }: SentenceContext): string[] {
  const nearby = [statement, ...neighbours].map(({ text }) => text).join(" ");
  return commands.filter((command, at) => at === 0 || !nearby.includes(command.replace(/^git push /, "")));
}

function draftOf(act: NamedAction, branches: readonly string[], site: SentenceContext): RuleDraft {
  const what = act.capability ? { capability: [act.capability] } : { command: commandsOf(act, site) };
  const except = act.commands?.flatMap((command) => LISTING_FORMS.get(command) ?? []) ?? [];
  if (except.length > 0) return { ...what, except };
  return act.branch && branches.length > 0 ? { ...what, condition: branchCondition(act.branch, branches) } : what;
}

/** "comment on an issue", "skip hooks with `--no-verify`" */
function goesWithoutSaying(act: NamedAction, modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  if (act.noun === "hook") return modifier.link === "with" && words.some(({ text }) => isFlag(text));
  if (textOf(phrasesUnder([modifier])) === "any branch") return true;
  return modifier.link === "on" && only(words, "article", "issue", "pullRequest", "thing");
}

/** "Build output (do not commit)" is about the files, and not about committing. */
function followsFiles({ verbs, attachedTo }: Directive, { statement }: SentenceContext): boolean {
  const [topic] = understand(statement.earlier[0] ?? statement).orders;
  const isTopicFiles = topic?.modality === "mention" || topic?.modality === "stated";
  const words = topic && isTopicFiles ? wordsIn(topic) : [];
  const namesFiles = some(words, "file", "artifact", "generate") || words.some(({ text }) => isPath(text));
  return some(verbs, "commit", "stage", "push") && (attachedTo !== undefined || namesFiles);
}

/** "No new dependencies." after a description of one module is about that module. */
function followsDescription({ verbs }: Directive, { statement }: SentenceContext): boolean {
  const topics = statement.earlier.flatMap((each) => understand(each).orders.slice(0, 1));
  const describesPath = (topic: Directive): boolean =>
    (topic.modality === "mention" || topic.modality === "stated") && wordsIn(topic).some(({ text }) => isPath(text));
  return verbs.length === 0 && topics.some(describesPath);
}

/** "Open a PR to `trunk`; do not push directly." means the branch that the sentence has named. */
function branchesBefore({ statement }: SentenceContext): string[] {
  const places = understand(statement).orders.flatMap(({ modifiers }) => linked(modifiers, "to", "on"));
  return unique(branchesIn(phrasesUnder(places)));
}

/** A ban on a deed that is named in plain English: "Never force-push", "Don't open a PR unless asked". */
export function actBans(order: Directive, site: SentenceContext): Extraction[] {
  const { action, open } = limitsOf(order);
  const { verbs, objects } = deedsOf(order);
  // "force-push `main`" has its branch for an object.
  const isBranchObject =
    some(verbs, "push", "forcePush") && branchesIn(objects).some((name) => /^ma(in|ster)$/.test(name));
  const places = linked(open, "to", "on", "in").filter((place) => branchesIn(phrasesUnder([place])).length > 0);
  const named = branchesIn([...phrasesUnder(places), ...(isBranchObject ? objects : [])]);
  const lacksBranch = named.length === 0 && action !== "require_approval" && saysDirectly(site.statement);
  const branches = lacksBranch ? branchesBefore(site) : named;
  // "force-push shared branches"
  const someBranches = !isBranchObject && some(verbs, "forcePush") && some(wordsOf(objects).slice(-1), "branch");
  const acts = actsOfVerbs(verbs, isBranchObject || someBranches ? [] : objects);
  // To comment is as often to explain code.
  const isPosted = some([...wordsUnder(order.modifiers), ...wordsOf(objects)], "issue", "pullRequest");
  const isElliptic = objects.length === 0 && branches.length === 0 && followsFiles(order, site);
  const isMeant = ({ isPost }: NamedAction): boolean =>
    action === "require_approval" || (isPost ? isPosted : !isElliptic);
  if (followsDescription(order, site)) return [];
  return acts.filter(isMeant).map((act) => {
    const modifiers = open.filter((each) => !(act.branch && places.includes(each)) && !goesWithoutSaying(act, each));
    const others = act.branch && lacksBranch && branches.length !== 1 && open.length === 0 ? ["directly"] : [];
    const doubt = doubtOn(order, { modifiers, others, qualifiers: someBranches ? wordsOf(objects) : [] }, site);
    return { draft: { ...draftOf(act, branches, site), action }, context: order.context, doubt };
  });
}
