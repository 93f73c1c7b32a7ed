// Extracts the bans implied by "always do it this way", where the other ways are known.
import { COMPETITORS, RUNNERS, WRAPPED_BY } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isFlag } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import type { Directive } from "../meaning/directive.ts";
import { namesOf, namesUnder, namesWithExamples } from "../meaning/names.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import { isName, linked, only, some, textOf, wordsIn, wordsUnder } from "../meaning/words.ts";
import { commandDrafts, withSpellings } from "./command-draft.ts";
import { isKnownCommand, programOf, startsWith, wordsOfCommand } from "./command-text.ts";
import { doubtBecause, doubtFromWords, type Extraction, type RuleDraft, type SentenceContext } from "./extraction.ts";
import { doubtAbout, isMainPurpose, qualifiersOf } from "./qualifiers.ts";

function rewrite(from: string, to: string): RuleDraft {
  return { command: [from], rewrite_to: to, action: "rewrite" };
}

/** Bans the competitors of a tool: "Always use `pnpm`". */
function competitorBans(name: string, context: SentenceContext): RuleDraft[] {
  const ban = { action: "block", alternatives: [name], except: [] } as const;
  return (COMPETITORS.get(name) ?? []).flatMap((competitor) => commandDrafts({ ...ban, words: [competitor] }, context));
}

/** Reads "Prefix every command with `devbox run`". Only the programs that the file runs that way are rewritten. */
function underRunner(name: string, context: SentenceContext): RuleDraft[] {
  const runner = RUNNERS.find((each) => startsWith(wordsOfCommand(name), wordsOfCommand(each)));
  if (!runner) return [];
  const programAfter = (command: string): string[] => {
    const program = command.startsWith(`${runner} `) ? programOf(command.slice(runner.length)) : "";
    return /^\w[\w-]*$/.test(program) && isCommand(program) ? [program] : [];
  };
  const usual = [
    ...(WRAPPED_BY.get(runner) ?? []),
    ...(context.shown.get(programOf(runner)) ?? []).flatMap(programAfter),
  ];
  const isBareRunner = name.replace(/ (<.*>|\.\.\.)$/, "") === runner;
  return unique(isBareRunner ? usual : programAfter(name)).flatMap((program) =>
    withSpellings(rewrite(program, `${runner} ${program}`), context),
  );
}

/** Adds a required flag to its command: "Always sign off with `git commit -s`". */
function withOwnFlag(name: string): RuleDraft[] {
  const words = wordsOfCommand(name);
  const endsInItsOnlyFlag = words.length > 2 && words.findIndex(isFlag) === words.length - 1;
  return endsInItsOnlyFlag && !RUNNERS.includes(name) ? [rewrite(words.slice(0, -1).join(" "), name)] : [];
}

function isCondition(modifier: Modifier): boolean {
  const namesCommand = ["on", "when"].includes(modifier.link) && namesUnder([modifier]).length > 0;
  return !namesCommand && !["only", "from", "purpose", "for", "with", "to"].includes(modifier.link);
}

function draftsOf(directive: Directive, context: SentenceContext): RuleDraft[] {
  const { remaining } = qualifiersOf(directive);
  const objects = some(directive.verbs, "use")
    ? namesWithExamples(directive.objects, [], () => true)
    : namesOf(directive.objects);
  const names = [...objects, ...namesUnder(linked(remaining, "with", "to", "on", "for", "when"))];
  const commands = names.filter((name) => isKnownCommand(name, context));
  const [command, ...others] = commands;
  if (!command || remaining.some(isCondition) || some(wordsIn(directive), "narrowing")) return [];

  const hasPurpose = linked(remaining, "for", "purpose").length > 0;
  const flags = names.filter(isFlag);
  // "Always pass `--locked` to `cargo build`"
  if (flags.length > 0) {
    return hasPurpose || flags.length > 1 ? [] : commands.map((each) => rewrite(each, `${each} ${flags.join()}`));
  }
  // "Always run `pytest` through `uv run`"
  const runner = namesUnder(linked(remaining, "with")).find((name) => RUNNERS.includes(name));
  if (others.length > 0) {
    const wrapped = runner && !hasPurpose ? commands.filter((each) => each !== runner) : [];
    return wrapped.map((each) => rewrite(each, `${runner} ${each}`));
  }
  if (directive.modality === "mention") return competitorBans(command, context);
  if (!some(directive.verbs, "use", "wrap") && linked(remaining, "with").length === 0) return [];
  return [
    ...competitorBans(command, context),
    ...underRunner(command, context),
    ...(hasPurpose ? [] : withOwnFlag(command)),
  ];
}

function isOnEveryCommit(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  return (
    ["when", "on", "for"].includes(modifier.link) &&
    some(words, "commit") &&
    only(words, "commit", "article", "reader", "create")
  );
}

/** Reads a flag for every commit: "Commits must be signed off (`git commit -s`)", "Always use `-s` when committing". */
function forCommits({ subject, verbs, objects, modifiers }: Directive, context: SentenceContext): RuleDraft[] {
  const topic = textOf(some(verbs, "sign") ? objects : subject);
  const isOnCommits = /^(all |every )?commits?$/.test(topic) || modifiers.some(isOnEveryCommit);
  if (!isOnCommits || modifiers.some((each) => isCondition(each) && !isOnEveryCommit(each))) return [];
  const [name, ...others] = parseStatement(context.statement).directives.flatMap(wordsIn).filter(isName);
  const command = name && isFlag(name.text) ? `git commit ${name.text}` : name?.text;
  return others.length === 0 && command?.startsWith("git commit -") ? withOwnFlag(command) : [];
}

/** Whether a directive excludes other tools: "Use only `x`", "Use `x` for all scripts", "Prefix commands with `x`". */
function isExclusive(directive: Directive): boolean {
  const saysOnly = linked(directive.modifiers, "only").length > 0;
  if (directive.modality === "mention")
    return saysOnly && directive.modifiers.length === 1 && wordsIn(directive).length === 1;
  const saysAll =
    some(directive.verbs, "use", "sign") && wordsIn(directive).some(({ text }) => /^(all|every(thing)?)$/.test(text));
  return directive.modality === "plain" && (saysOnly || saysAll || some(directive.verbs, "wrap"));
}

/** Reads "Use `pnpm`." A project has one package manager, so choosing one bans the others. */
function choiceOfManager(directive: Directive, context: SentenceContext): Extraction[] {
  const [name, ...others] = namesOf(directive.objects);
  if (!name || others.length > 0 || directive.objects.length > 1 || !COMPETITORS.has(name) || directive.attachedTo)
    return [];
  const { directives } = parseStatement(context.statement);
  const isLabelled = directives.some((each) => /^package managers?$/.test(textOf(each.objects)));
  const isRequired = isLabelled && directives.some((each) => each.attachedTo && each.modality === "must");
  const isImperative = directive.modality === "plain" && some(directive.verbs, "use");
  if (!isImperative && !(isLabelled && directive.modality === "mention")) return [];
  // One manager may run the scripts while another installs.
  const isOnScripts = (modifier: Modifier): boolean => wordsUnder([modifier]).at(-1)?.text === "scripts";
  const modifiers = qualifiersOf(directive).remaining.filter((each) => !isMainPurpose(name, each) || isOnScripts(each));
  const described = doubtBecause("the sentence names the package manager, and does not forbid the others");
  const doubt = doubtAbout(directive, { modifiers }, context) ?? (isImperative || isRequired ? undefined : described);
  return competitorBans(name, context).map((draft) => ({ draft, doubt }));
}

export function impliedBans(directive: Directive, context: SentenceContext): Extraction[] {
  if (directive.modality !== "must" && !isExclusive(directive)) return choiceOfManager(directive, context);
  const doubt = doubtFromWords(/^otherwise\b/i.exec(context.statement.text) ?? []);
  return [...draftsOf(directive, context), ...forCommits(directive, context)].map((draft) => ({ draft, doubt }));
}
