import { RUNNERS } from "../../grammar/sentence/lexicon/programs.ts";
import { mayBeCommand } from "../../grammar/sentence/shapes.ts";
import { groupBy, once, unique } from "../base/collections.ts";
import type { RecommendedCommand, RepoFacts } from "../ir/instructions.ts";
import { commands, type Directive, forbids } from "./meaning/directive.ts";
import { bansIn } from "./meaning/inheritance.ts";
import { namesOf } from "./meaning/names.ts";
import { type DirectiveGroup, groupsAbove, introducesExample, parseStatement } from "./meaning/parsed-statement.ts";
import { hasSense, tagged } from "./meaning/tags.ts";
import { linked, phrasesUnder, some, wordsIn } from "./meaning/words.ts";
import { oncePerStatement, type Statement } from "./outline/statement.ts";
import { isPlaceholder, programOf, wordsOfCommand } from "./rules/command-text.ts";
import { languagesIn } from "./rules/content/scope.ts";
import type { FileContext } from "./rules/extraction.ts";
import { commitTypesIn } from "./rules/message/commit-types.ts";

/** The most commands kept for one program. Every ban searches them. */
const MAX_SHOWN = 40;

const commandNamesIn = oncePerStatement((statement: Statement) => tagged(statement).names.filter(mayBeCommand));
const mayHoldCommand = (statement: Statement): boolean => commandNamesIn(statement).length > 0;

/** A command under a runner. If the file bans it, it is not the form to rewrite the plain command to. */
const isWrapped = (command: string): boolean => RUNNERS.some((runner) => command.startsWith(`${runner} `));

function commandsShown(statement: Statement): string[] {
  // A fence without a language may hold source code. Keep only lines that have no brackets or semicolons.
  if (statement.layout === "line") return statement.parts.slice(0, 1).filter((code) => /^[^(){};]*$/.test(code));
  if (!hasSense(statement, ["run"]) || !mayHoldCommand(statement)) return [];
  const runs = parseStatement(statement).directives.filter(
    (each) => some(each.verbs, "run") && !(forbids(each) && namesOf(each.objects).some(isWrapped)),
  );
  return runs.flatMap(({ objects }) => namesOf(objects));
}

export function fileContextOf(
  statements: readonly Statement[],
  scope: readonly string[],
  folder: string,
  repo: RepoFacts,
): FileContext {
  const commands = unique(statements.flatMap(commandsShown)).filter(mayBeCommand);
  const withCode = statements.filter(mayHoldCommand);
  const shown = [...groupBy(commands, programOf)].map(([program, all]) => [program, all.slice(0, MAX_SHOWN)] as const);
  return {
    folder,
    repo,
    shown: new Map(shown),
    recommended: (isRelevant) =>
      withCode.filter((statement) => commandNamesIn(statement).some(isRelevant)).flatMap(recommendedIn),
    languages: once(
      () =>
        [scope, statements.map(({ text }) => text)]
          .map((texts) => languagesIn(texts.join("\n")))
          .find((found) => found.length > 0) ?? [],
    ),
    commitTypes: once(() => commitTypesIn(statements)),
  };
}

/** A command as a runnable script. Placeholders are replaced, since `<name>` would parse as a redirection. */
function asScript(command: string): string {
  return wordsOfCommand(command)
    .map((word) => (isPlaceholder(word) ? "x" : word.replace(/<[^<>]*>/g, "x")))
    .join(" ");
}

function saysToRun(directive: Directive): boolean {
  const isAsked = commands(directive) || directive.modality === "may" || directive.modality === "prefer";
  return isAsked && (some(directive.verbs, "run", "use") || directive.verbs.length === 0);
}

/** Whether the group is under a label such as "Wrong:" or "Never run:". */
function isCounterexample(group: DirectiveGroup): boolean {
  const isWrong = (above: DirectiveGroup): boolean =>
    introducesExample(above) ||
    above.directives.some((directive) => directive.modality === "never" && wordsIn(directive).length === 0);
  return groupsAbove(group).slice(0, 2).some(isWrong);
}

function recommendedBy(directive: Directive, group: DirectiveGroup): RecommendedCommand[] {
  const { layout, leads } = group.statement;
  const means =
    commands(directive) || directive.modality === "may" ? phrasesUnder(linked(directive.modifiers, "with")) : [];
  const isEntry =
    directive.modality === "mention" && directive.verbs.length === 0 && !directive.attachedTo && layout !== "prose";
  const isStep =
    isEntry &&
    leads.slice(0, 1).some((lead) => lead.layout !== "heading" && parseStatement(lead).directives.some(saysToRun));
  const names = namesOf([...(isEntry || saysToRun(directive) ? directive.objects : []), ...means]);
  const urgency = isEntry && !isStep ? "listed" : "advised";
  // A bare program name in a list is a topic, not a command to run.
  const isRun = (name: string): boolean => mayBeCommand(name) && (urgency === "advised" || name.includes(" "));
  return names.filter(isRun).map((name) => ({ script: asScript(name), urgency }));
}

const recommendedIn = oncePerStatement((statement: Statement): readonly RecommendedCommand[] => {
  const { groups } = parseStatement(statement);
  const bans = groups.flatMap(bansIn);
  // The ban may be in a remark on the command: "`x` # never run this".
  const isBanned = bans.some(
    ({ dependsOn, preferred, objects }) => dependsOn || (!preferred && namesOf(objects).length === 0),
  );
  return groups
    .filter((group) => !isCounterexample(group))
    .flatMap((group) => group.directives.flatMap((directive) => recommendedBy(directive, group)))
    .filter(({ urgency }) => !isBanned || (urgency === "advised" && statement.layout === "prose"));
});

export const required = (check: string): RecommendedCommand => ({ script: asScript(check), urgency: "required" });

/** Frees the tags and parses of a file that has been read, except those that `recommended` may still ask for. */
export function freeUnneeded(statements: readonly Statement[]): void {
  const needed = new Set(statements.filter(mayHoldCommand));
  for (const { leads } of needed) for (const lead of leads) needed.add(lead);
  for (const each of statements) if (!needed.has(each)) each.results.length = 0;
}
