// "Always do it this way" bans the other ways, where we know what they are.
import { RIVALS, RUNNERS, WRAPPED_BY } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isFlag } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import { unique } from "../../base/collections.ts";
import { namesOf, namesUnder, namesWithExamples } from "../meaning/names.ts";
import type { Directive } from "../meaning/directive.ts";
import { understand } from "../meaning/parsed-statement.ts";
import { isName, linked, only, some, textOf, wordsIn, wordsUnder } from "../meaning/words.ts";
import { doubtOn, isItsWholeJob } from "./account.ts";
import { commandDrafts, withSpellings } from "./command-draft.ts";
import { isKnownCommand, programOf, startsWith, wordsOfCommand } from "./command-text.ts";
import type { RuleDraft, Extraction, SentenceContext } from "./extraction.ts";
import { limitsOf } from "./qualifiers.ts";

function rewrite(from: string, to: string): RuleDraft {
  return { command: [from], rewrite_to: to, action: "rewrite" };
}

/** "Always use `pnpm`" */
function againstRivals(name: string, site: SentenceContext): RuleDraft[] {
  const ban = { action: "block", remedies: [name], except: [] } as const;
  return (RIVALS.get(name) ?? []).flatMap((rival) => commandDrafts({ ...ban, words: [rival] }, site));
}

/** "Prefix every command with `devbox run`" is about the programs that the file runs that way, and not about `ls`. */
function underRunner(name: string, site: SentenceContext): RuleDraft[] {
  const runner = RUNNERS.find((each) => startsWith(wordsOfCommand(name), wordsOfCommand(each)));
  if (!runner) return [];
  const programAfter = (command: string): string[] => {
    const program = command.startsWith(`${runner} `) ? programOf(command.slice(runner.length)) : "";
    return /^\w[\w-]*$/.test(program) && isCommand(program) ? [program] : [];
  };
  const usual = [...(WRAPPED_BY.get(runner) ?? []), ...(site.shown.get(programOf(runner)) ?? []).flatMap(programAfter)];
  const isBareRunner = name.replace(/ (<.*>|\.\.\.)$/, "") === runner;
  return unique(isBareRunner ? usual : programAfter(name)).flatMap((program) =>
    withSpellings(rewrite(program, `${runner} ${program}`), site),
  );
}

/** "Always sign off with `git commit -s`" */
function withOwnFlag(name: string): RuleDraft[] {
  const words = wordsOfCommand(name);
  const endsInItsOnlyFlag = words.length > 2 && words.findIndex(isFlag) === words.length - 1;
  return endsInItsOnlyFlag && !RUNNERS.includes(name) ? [rewrite(words.slice(0, -1).join(" "), name)] : [];
}

function isCondition(modifier: Modifier): boolean {
  const namesCommand = ["on", "when"].includes(modifier.link) && namesUnder([modifier]).length > 0;
  return !namesCommand && !["only", "from", "purpose", "for", "with", "to"].includes(modifier.link);
}

function draftsOf(order: Directive, site: SentenceContext): RuleDraft[] {
  const { open } = limitsOf(order);
  const objects = some(order.verbs, "use") ? namesWithExamples(order.objects, [], () => true) : namesOf(order.objects);
  const names = [...objects, ...namesUnder(linked(open, "with", "to", "on", "for", "when"))];
  const commands = names.filter((name) => isKnownCommand(name, site));
  const [command, ...others] = commands;
  if (!command || open.some(isCondition) || some(wordsIn(order), "narrowing")) return [];

  const hasPurpose = linked(open, "for", "purpose").length > 0;
  const flags = names.filter(isFlag);
  // "Always pass `--locked` to `cargo build`"
  if (flags.length > 0) {
    return hasPurpose || flags.length > 1 ? [] : commands.map((each) => rewrite(each, `${each} ${flags.join()}`));
  }
  // "Always run `pytest` through `uv run`"
  const runner = namesUnder(linked(open, "with")).find((name) => RUNNERS.includes(name));
  if (others.length > 0) {
    const wrapped = runner && !hasPurpose ? commands.filter((each) => each !== runner) : [];
    return wrapped.map((each) => rewrite(each, `${runner} ${each}`));
  }
  if (order.modality === "mention") return againstRivals(command, site);
  if (!some(order.verbs, "use", "wrap") && linked(open, "with").length === 0) return [];
  return [...againstRivals(command, site), ...underRunner(command, site), ...(hasPurpose ? [] : withOwnFlag(command))];
}

function isOnEveryCommit(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  return (
    ["when", "on", "for"].includes(modifier.link) &&
    some(words, "commit") &&
    only(words, "commit", "article", "reader", "create")
  );
}

/** "Commits must be signed off (`git commit -s`)", "Always use `-s` when committing" */
function forCommits({ subject, verbs, objects, modifiers }: Directive, site: SentenceContext): RuleDraft[] {
  const topic = textOf(some(verbs, "sign") ? objects : subject);
  const isOnCommits = /^(all |every )?commits?$/.test(topic) || modifiers.some(isOnEveryCommit);
  if (!isOnCommits || modifiers.some((each) => isCondition(each) && !isOnEveryCommit(each))) return [];
  const [name, ...others] = understand(site.statement).orders.flatMap(wordsIn).filter(isName);
  const command = name && isFlag(name.text) ? `git commit ${name.text}` : name?.text;
  return others.length === 0 && command?.startsWith("git commit -") ? withOwnFlag(command) : [];
}

/** "Use only `x`", "`x` only", "Use `x` for all scripts", "Prefix commands with `x`" */
function isExclusive(order: Directive): boolean {
  const saysOnly = linked(order.modifiers, "only").length > 0;
  if (order.modality === "mention") return saysOnly && order.modifiers.length === 1 && wordsIn(order).length === 1;
  const saysAll =
    some(order.verbs, "use", "sign") && wordsIn(order).some(({ text }) => /^(all|every(thing)?)$/.test(text));
  return order.modality === "plain" && (saysOnly || saysAll || some(order.verbs, "wrap"));
}

/** "Use `pnpm`.", "Use `uv` to manage packages": a project has one package manager, so the choice rules out the others. */
function choiceOfManager(order: Directive, site: SentenceContext): Extraction[] {
  const [name, ...others] = namesOf(order.objects);
  if (!name || others.length > 0 || order.objects.length > 1 || !RIVALS.has(name) || order.attachedTo) return [];
  const { orders } = understand(site.statement);
  const isLabelled = orders.some((each) => /^package managers?$/.test(textOf(each.objects)));
  const isRequired = isLabelled && orders.some((each) => each.attachedTo && each.modality === "must");
  const isOrder = order.modality === "plain" && some(order.verbs, "use");
  if (!isOrder && !(isLabelled && order.modality === "mention")) return [];
  // One manager may run the scripts while another installs.
  const isOnScripts = (modifier: Modifier): boolean => wordsUnder([modifier]).at(-1)?.text === "scripts";
  const modifiers = limitsOf(order).open.filter((each) => !isItsWholeJob(name, each) || isOnScripts(each));
  const described = { reason: "the sentence names the package manager, and does not forbid the others", words: [] };
  const doubt = doubtOn(order, { modifiers }, site) ?? (isOrder || isRequired ? undefined : described);
  return againstRivals(name, site).map((draft) => ({ draft, doubt }));
}

export function habits(order: Directive, site: SentenceContext): Extraction[] {
  if (order.modality !== "must" && !isExclusive(order)) return choiceOfManager(order, site);
  return [...draftsOf(order, site), ...forCommits(order, site)].map((draft) => ({ draft }));
}
