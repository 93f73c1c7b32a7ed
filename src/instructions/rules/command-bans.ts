import { isFlag, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier } from "../../../grammar/sentence/syntax.ts";
import { listOf } from "../../base/collections.ts";
import { nameOf, namesInBrackets, namesOf, namesUnder } from "../meaning/names.ts";
import type { Directive } from "../meaning/directive.ts";
import { linked, only, some, wordsUnder } from "../meaning/words.ts";
import { doubtOn, isItsWholeJob, nextSentence, qualifiersOf } from "./account.ts";
import { commandDrafts } from "./command-draft.ts";
import { isKnownCommand, isSample, patternWords, programOf } from "./command-text.ts";
import { commandsNamed } from "./commands-named.ts";
import type { Extraction, SentenceContext } from "./extraction.ts";
import { limitsOf } from "./qualifiers.ts";
import { commandsAdvised } from "./alternatives.ts";

/** Each remedy is tried on each command, and a sentence can list many of both. */
const MOST_REMEDIES = 4;

/** What the sentence, or the next one of its paragraph, says to use instead. */
function remediesOf({ favoured, modifiers }: Directive, site: SentenceContext): string[] {
  if (favoured) return [...namesOf(favoured), ...favoured.flatMap(namesInBrackets)].filter(mayBeCommand);
  const advised = [site.statement, ...listOf(nextSentence(site))].flatMap(commandsAdvised);
  const contrasted = namesUnder(linked(modifiers, "insteadOf", "not"));
  return [...contrasted, ...advised].filter((name) => isKnownCommand(name, site));
}

function isRoot(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  return some(words, "root") && only(words, "root", "article", "file");
}

/** The modifiers that a rule can express, by what they name. */
function refinementsOf(open: readonly Modifier[], site: SentenceContext): Record<Refinement, Modifier[]> {
  const naming = (link: Link, test: (name: string) => boolean): Modifier[] =>
    linked(open, link).filter((each) => !each.clauses[0]?.verbs[0] && namesUnder([each]).some(test));
  return {
    present: naming("with", isFlag),
    absent: naming("without", isFlag),
    unwrapped: naming("without", (name) => isKnownCommand(name, site)),
    exceptions: naming("except", mayBeCommand),
    bare: linked(open, "bare"),
    atRoot: site.folder === "" ? linked(open, "from", "in", "on").filter(isRoot) : [],
  };
}

type Refinement = "present" | "absent" | "unwrapped" | "exceptions" | "bare" | "atRoot";

/** "Never run `x`", "Use `a`, not `b`", "Do not pass `--watch` to `jest`", "Never run `x` without `-n`". */
export function commandBans(order: Directive, site: SentenceContext): Extraction[] {
  if (order.modality === "protected") return [];
  const { names, used, context, unproven = [] } = commandsNamed(order, site);
  const limits = limitsOf(order);
  const open = limits.open.filter((modifier) => !used.includes(modifier));
  const refinements = refinementsOf(open, site);
  const { present, absent, unwrapped, exceptions, bare, atRoot } = refinements;
  const unexplained = open.filter((modifier) => !Object.values(refinements).flat().includes(modifier));
  const ending = [...namesUnder(absent).map((flag) => `!${flag}`), ...(bare.length > 0 ? ["$"] : [])];

  const advised = names.length > 0 ? remediesOf(order, site) : [];

  return names.flatMap((name): Extraction[] => {
    const words = name.startsWith("* ") ? name.split(" ") : patternWords(name);
    const wrapped = namesUnder(unwrapped).map((runner) => `${runner} ${name}`);
    const remedies = [...wrapped, ...advised].filter((remedy) => remedy !== name).slice(0, MOST_REMEDIES);
    // No pattern tells `tool <file>` from the `tool subcommand` that is to be used instead.
    const isIndistinct = words?.length === 1 && name.includes(" ") && remedies.map(programOf).includes(programOf(name));
    if (!words) return [{ skipReason: "compound" }];
    if (isIndistinct || isSample(name)) return [{ skipReason: "sample" }];

    const all = order.objects.filter((phrase) => name.endsWith(nameOf(phrase) ?? "\n")).flatMap(qualifiersOf);
    const isAtRoot = atRoot.length > 0 || (site.folder === "" && some(all, "root"));
    const qualifiers = all.filter(({ sense }) => !(isAtRoot && sense === "root"));
    const modifiers = unexplained.filter((modifier) => !isItsWholeJob(name, modifier));
    const doubt = doubtOn(order, { modifiers, qualifiers, others: unproven }, site);

    const variants = present.length > 0 ? namesUnder(present).map((flag) => [...words, flag]) : [words];
    const ban = { action: limits.action, remedies, except: namesUnder(exceptions), isAtRoot };
    return variants
      .flatMap((variant) => commandDrafts({ ...ban, words: [...variant, ...ending] }, site))
      .map((draft) => ({ draft, context: order.context ?? context, doubt }));
  });
}
