// "Always do it this way" bans the other ways, where we know what they are.
import { RIVALS, RUNNERS, WRAPPED_BY } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isFlag } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import { unique } from "../../../base/collections.ts";
import { namesOf, namesUnder } from "../meaning/names.ts";
import type { Order } from "../meaning/order.ts";
import { understand } from "../meaning/utterance.ts";
import { isName, linked, some, textOf, wordsIn } from "../meaning/words.ts";
import { commandDraft } from "./command-draft.ts";
import { isKnownCommand, programOf, startsWith, wordsOfCommand } from "./command-text.ts";
import type { Draft, Finding, Site } from "./finding.ts";
import { limitsOf } from "./limits.ts";

function rewrite(from: string, to: string): Draft {
  return { command: [from], rewrite_to: to, action: "rewrite" };
}

/** "Always use `pnpm`" */
function againstRivals(name: string, site: Site): Draft[] {
  const ban = { action: "block", remedies: [name], except: [] } as const;
  return (RIVALS.get(name) ?? []).map((rival) => commandDraft({ ...ban, words: [rival] }, site));
}

/** "Prefix every command with `devbox run`" is about the programs that the file runs that way, and not about `ls`. */
function underRunner(name: string, { shown }: Site): Draft[] {
  const runner = RUNNERS.find((each) => startsWith(wordsOfCommand(name), wordsOfCommand(each)));
  if (!runner) return [];
  const programAfter = (command: string): string[] => {
    const program = command.startsWith(`${runner} `) ? programOf(command.slice(runner.length)) : "";
    return /^\w[\w-]*$/.test(program) && isCommand(program) ? [program] : [];
  };
  const usual = [...(WRAPPED_BY.get(runner) ?? []), ...(shown.get(programOf(runner)) ?? []).flatMap(programAfter)];
  const isBareRunner = name.replace(/ (<.*>|\.\.\.)$/, "") === runner;
  return unique(isBareRunner ? usual : programAfter(name)).map((program) => rewrite(program, `${runner} ${program}`));
}

/** "Always sign off with `git commit -s`" */
function withOwnFlag(name: string): Draft[] {
  const words = wordsOfCommand(name);
  const endsInItsOnlyFlag = words.length > 2 && words.findIndex(isFlag) === words.length - 1;
  return endsInItsOnlyFlag && !RUNNERS.includes(name) ? [rewrite(words.slice(0, -1).join(" "), name)] : [];
}

function isCondition(modifier: Modifier): boolean {
  const namesCommand = ["on", "when"].includes(modifier.link) && namesUnder([modifier]).length > 0;
  return !namesCommand && !["only", "from", "purpose", "for", "with", "to"].includes(modifier.link);
}

function draftsOf(order: Order, site: Site): Draft[] {
  const { open } = limitsOf(order);
  const names = [...namesOf(order.objects), ...namesUnder(linked(open, "with", "to", "on", "for", "when"))];
  const [command, ...others] = names.filter((name) => isKnownCommand(name, site));
  if (!command || others.length > 0 || open.some(isCondition) || some(wordsIn(order), "narrowing")) return [];

  const hasPurpose = linked(open, "for", "purpose").length > 0;
  const flags = names.filter(isFlag);
  // "Always pass `--locked` to `cargo build`"
  if (flags.length > 0) return hasPurpose || flags.length > 1 ? [] : [rewrite(command, `${command} ${flags.join()}`)];
  if (!some(order.verbs, "use", "wrap") && linked(open, "with").length === 0) return [];
  return [...againstRivals(command, site), ...underRunner(command, site), ...(hasPurpose ? [] : withOwnFlag(command))];
}

/** "Commits must be signed off (`git commit -s`)" */
function forCommits(order: Order, site: Site): Draft[] {
  if (!/^(all |every )?commits?$/.test(textOf(order.subject)) || order.modifiers.some(isCondition)) return [];
  const names = understand(site.statement).orders.flatMap(wordsIn).filter(isName);
  return names.length === 1 && names[0]?.text.startsWith("git commit -") ? withOwnFlag(names[0].text) : [];
}

export function habits(order: Order, site: Site): Finding[] {
  const isExclusive =
    order.force === "plain" && (linked(order.modifiers, "only").length > 0 || some(order.verbs, "wrap"));
  if (order.force !== "must" && !isExclusive) return [];
  return [...draftsOf(order, site), ...forCommits(order, site)].map((draft) => ({ draft }));
}
