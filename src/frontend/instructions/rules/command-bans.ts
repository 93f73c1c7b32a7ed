import { GENERAL_TOOLS, JOBS } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isFlag, mayBeCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Link, Modifier } from "../../../../grammar/sentence/syntax.ts";
import { namesInBrackets, namesOf, namesUnder } from "../meaning/names.ts";
import type { Order } from "../meaning/order.ts";
import { linked, some, wordsUnder } from "../meaning/words.ts";
import { commandDraft } from "./command-draft.ts";
import { isKnownCommand, isSample, patternWords, programOf } from "./command-text.ts";
import { commandsNamed } from "./commands-named.ts";
import type { Finding, Site } from "./finding.ts";
import { limitsOf } from "./limits.ts";
import { commandsAdvised, isPermittedNext } from "./remedies.ts";

/** Each remedy is tried on each command, and a sentence can list many of both. */
const MOST_REMEDIES = 4;

/** "to install packages" leaves `pip` no other use. "to parse JSON" leaves `python` many. */
function isItsWholeJob(command: string, modifier: Modifier, { favoured }: Order): boolean {
  const words = wordsUnder([modifier]);
  if (!["for", "purpose", "when"].includes(modifier.link) || some(words, "narrowing", "code")) return false;
  if (modifier.link === "for" && words[0]?.text === "new") return false;
  const jobs = JOBS.filter(({ programs }) => programs.has(programOf(command))).flatMap(({ stems }) => stems);
  const stems = [...jobs, ...command.split(" ").slice(1, 2)];
  if (words.some(({ text }) => stems.some((stem) => text.toLowerCase().startsWith(stem)))) return true;
  const isOneCase = modifier.link === "when" || words[0]?.sense === "pointer";
  return favoured !== undefined && !isOneCase && !GENERAL_TOOLS.has(programOf(command));
}

/** What the sentence, or the next one of its paragraph, says to use instead. */
function remediesOf({ favoured, modifiers }: Order, site: Site): string[] {
  if (favoured) return [...namesOf(favoured), ...favoured.flatMap(namesInBrackets)].filter(mayBeCommand);
  const next = site.neighbours.filter(({ earlier }) => earlier[0] === site.statement);
  const advised = [site.statement, ...next].flatMap(commandsAdvised);
  const contrasted = namesUnder(linked(modifiers, "insteadOf", "not"));
  return [...contrasted, ...advised].filter((name) => isKnownCommand(name, site));
}

/** The modifiers that a pattern can express, by what they name. */
function refinementsOf(open: readonly Modifier[], site: Site): Record<Refinement, Modifier[]> {
  const naming = (link: Link, test: (name: string) => boolean): Modifier[] =>
    linked(open, link).filter((each) => !each.clauses[0]?.verbs[0] && namesUnder([each]).some(test));
  return {
    present: naming("with", isFlag),
    absent: naming("without", isFlag),
    unwrapped: naming("without", (name) => isKnownCommand(name, site)),
    exceptions: naming("except", mayBeCommand),
    bare: linked(open, "bare"),
  };
}

type Refinement = "present" | "absent" | "unwrapped" | "exceptions" | "bare";

/** "Never run `x`", "Use `a`, not `b`", "Do not pass `--watch` to `jest`", "Never run `x` without `-n`". */
export function commandBans(order: Order, site: Site): Finding[] {
  if (order.force === "protected") return [];
  const { names, used, basis } = commandsNamed(order, site);
  const limits = limitsOf(order);
  const open = limits.open.filter((modifier) => !used.includes(modifier));
  const refinements = refinementsOf(open, site);
  const { present, absent, unwrapped, exceptions, bare } = refinements;
  const unexplained = open.filter((modifier) => !Object.values(refinements).flat().includes(modifier));
  const ending = [...namesUnder(absent).map((flag) => `!${flag}`), ...(bare.length > 0 ? ["$"] : [])];

  const advised = names.length > 0 ? remediesOf(order, site) : [];

  return names.flatMap((name): Finding[] => {
    if (!unexplained.every((modifier) => isItsWholeJob(name, modifier, order))) return [{ obstacle: "conditional" }];
    if (limits.action === "block" && isPermittedNext(name, site)) return [{ obstacle: "conditional" }];
    const words = name.startsWith("* ") ? name.split(" ") : patternWords(name);
    const wrapped = namesUnder(unwrapped).map((runner) => `${runner} ${name}`);
    const remedies = [...wrapped, ...advised].filter((remedy) => remedy !== name).slice(0, MOST_REMEDIES);
    // No pattern tells `tool <file>` from the `tool subcommand` that is to be used instead.
    const isIndistinct = words?.length === 1 && name.includes(" ") && remedies.map(programOf).includes(programOf(name));
    if (!words || isIndistinct || isSample(name)) return [];
    const variants = present.length > 0 ? namesUnder(present).map((flag) => [...words, flag]) : [words];
    const ban = { action: limits.action, remedies, except: namesUnder(exceptions) };
    return variants.map((variant) => ({
      draft: commandDraft({ ...ban, words: [...variant, ...ending] }, site),
      basis: order.basis ?? basis,
    }));
  });
}
