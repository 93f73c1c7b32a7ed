// "Always do it this way" bans the other ways, where we know what they are.
import { RIVALS, RUNNERS, WRAPPED_BY } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isFlag } from "../../../../grammar/sentence/shapes.ts";
import { unique } from "../../../base/collections.ts";
import { namesOf } from "../meaning/names.ts";
import type { Order } from "../meaning/order.ts";
import { linked, phrasesUnder, some, wordsOf, wordsUnder } from "../meaning/words.ts";
import { commandDraft } from "./command-draft.ts";
import { isKnownCommand, isPlaceholder, programOf, startsWith, wordsOfCommand } from "./command-text.ts";
import type { Draft, Finding, Site } from "./finding.ts";
import { limitsOf } from "./limits.ts";

function rewrite(from: string, to: string): Draft {
  return { command: [from], rewrite_to: to, action: "rewrite" };
}

/** "Always use `pnpm`" */
function againstRivals(name: string, site: Site): Draft[] {
  const rivals = RIVALS.get(name) ?? [];
  return rivals.map((rival) => commandDraft({ words: [rival], action: "block", remedies: [name] }, site));
}

/** "Prefix every command with `devbox run`" is about the programs that the file runs that way, and not about `ls`. */
function underRunner(name: string, { shown }: Site): Draft[] {
  const runner = RUNNERS.find((each) => startsWith(wordsOfCommand(name), wordsOfCommand(each)));
  if (!runner) return [];
  const programAfter = (command: string): string[] => {
    const program = command.startsWith(`${runner} `) ? programOf(command.slice(runner.length)) : "";
    return /^\w[\w-]*$/.test(program) && isCommand(program) ? [program] : [];
  };
  const named = programAfter(name);
  const usual = [...(WRAPPED_BY.get(runner) ?? []), ...(shown.get(programOf(runner)) ?? []).flatMap(programAfter)];
  return unique(named.length > 0 ? named : usual).map((program) => rewrite(program, `${runner} ${program}`));
}

/** "Always sign off with `git commit -s`", "Always pass `--locked` to `cargo build`" */
function withFlag(command: string, flag: string): Draft {
  return rewrite(command, `${command} ${flag}`);
}

function withOwnFlag(name: string): Draft[] {
  const words = wordsOfCommand(name).filter((word) => !isPlaceholder(word));
  const flag = words.at(-1) ?? "";
  const isOnlyFlag = words.findIndex(isFlag) === words.length - 1 && words.length > 2 && name.endsWith(flag) && !RUNNERS.includes(name);
  return isOnlyFlag ? [withFlag(words.slice(0, -1).join(" "), flag)] : [];
}

export function habits(order: Order, site: Site): Finding[] {
  const isExclusive = order.force === "plain" && linked(order.modifiers, "only").length > 0;
  if (order.force !== "must" && !isExclusive) return [];
  const { open } = limitsOf(order);
  const companions = linked(open, "with", "to", "on", "for", "when");
  const names = namesOf([...order.objects, ...phrasesUnder(companions)]);
  const [flags, commands] = [names.filter(isFlag), names.filter((name) => isKnownCommand(name, site))];
  const isCondition = (each: (typeof open)[number]): boolean =>
    !["only", "from", "purpose", "for", "with", "to"].includes(each.link) && namesOf(phrasesUnder([each])).length === 0;
  const [command] = commands;
  const isNarrow = some([...wordsUnder(open), ...wordsOf(order.objects)], "narrowing");
  if (!command || commands.length > 1 || isNarrow || open.some(isCondition) || linked(open, "if")[0]) return [];

  const saysHow = some(order.verbs, "use", "wrap") || linked(open, "with").length > 0;
  const isUnqualified = linked(open, "for", "purpose").length === 0;
  const drafts =
    flags.length === 1 && isUnqualified
      ? flags.map((flag) => withFlag(command, flag))
      : flags.length === 0 && saysHow
        ? [
            ...againstRivals(command, site),
            ...underRunner(command, site),
            ...(isUnqualified ? withOwnFlag(command) : []),
          ]
        : [];
  return drafts.map((draft) => ({ draft }));
}
