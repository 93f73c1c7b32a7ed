import { isFlag, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Link, Modifier } from "../../../grammar/sentence/syntax.ts";
import { listOf } from "../../base/collections.ts";
import type { Directive } from "../meaning/directive.ts";
import { nameOf, namesInBrackets, namesOf, namesUnder } from "../meaning/names.ts";
import { linked, only, some, wordsUnder } from "../meaning/words.ts";
import { commandsAdvised } from "./alternatives.ts";
import { commandDrafts } from "./command-draft.ts";
import { isKnownCommand, isSample, patternWords, programOf } from "./command-text.ts";
import { commandsNamed } from "./commands-named.ts";
import type { Extraction, SentenceContext } from "./extraction.ts";
import { doubtAbout, isMainPurpose, nextSentence, qualifiersOf, restrictiveWords } from "./qualifiers.ts";

/** Bounds the work, since each alternative is tried on each banned command. */
const MAX_ALTERNATIVES = 4;

/** The commands that the sentence, or the next one, says to use instead. */
function alternativesOf({ preferred, modifiers }: Directive, context: SentenceContext): string[] {
  if (preferred) return [...namesOf(preferred), ...preferred.flatMap(namesInBrackets)].filter(mayBeCommand);
  const advised = [context.statement, ...listOf(nextSentence(context))].flatMap(commandsAdvised);
  const contrasted = namesUnder(linked(modifiers, "insteadOf", "not"));
  return [...contrasted, ...advised].filter((name) => isKnownCommand(name, context));
}

function isRoot(modifier: Modifier): boolean {
  const words = wordsUnder([modifier]);
  return some(words, "root") && only(words, "root", "article", "file");
}

/** Sorts the modifiers that a command rule can express by their effect on it. */
function refinementsOf(remaining: readonly Modifier[], context: SentenceContext): Record<Refinement, Modifier[]> {
  const naming = (link: Link, test: (name: string) => boolean): Modifier[] =>
    linked(remaining, link).filter((each) => !each.clauses[0]?.verbs[0] && namesUnder([each]).some(test));
  return {
    present: naming("with", isFlag),
    absent: naming("without", isFlag),
    unwrapped: naming("without", (name) => isKnownCommand(name, context)),
    exceptions: naming("except", mayBeCommand),
    bare: linked(remaining, "bare"),
    atRoot: context.folder === "" ? linked(remaining, "from", "in", "on").filter(isRoot) : [],
  };
}

type Refinement = "present" | "absent" | "unwrapped" | "exceptions" | "bare" | "atRoot";

/** Extracts command bans: "Never run `x`", "Use `a`, not `b`", "Do not pass `--watch` to `jest`". */
export function commandBans(directive: Directive, context: SentenceContext): Extraction[] {
  if (directive.modality === "protected") return [];
  const { names, used, dependsOn, unproven = [] } = commandsNamed(directive, context);
  if (names.length === 0) return [];
  const qualifiers = qualifiersOf(directive);
  const remaining = qualifiers.remaining.filter((modifier) => !used.includes(modifier));
  const refinements = refinementsOf(remaining, context);
  const { present, absent, unwrapped, exceptions, bare, atRoot } = refinements;
  const unexplained = remaining.filter((modifier) => !Object.values(refinements).flat().includes(modifier));
  const ending = [...namesUnder(absent).map((flag) => `!${flag}`), ...(bare.length > 0 ? ["$"] : [])];
  const advised = alternativesOf(directive, context);

  return names.flatMap((name): Extraction[] => {
    const words = name.startsWith("* ") ? name.split(" ") : patternWords(name);
    const wrapped = namesUnder(unwrapped).map((runner) => `${runner} ${name}`);
    const alternatives = [...wrapped, ...advised]
      .filter((alternative) => alternative !== name)
      .slice(0, MAX_ALTERNATIVES);
    // No pattern can distinguish a banned `tool <file>` from a recommended `tool subcommand`.
    const isIndistinct =
      words?.length === 1 && name.includes(" ") && alternatives.map(programOf).includes(programOf(name));
    if (!words) return [{ skipReason: "compound" }];
    if (isIndistinct || isSample(name)) return [{ skipReason: "sample" }];

    const all = directive.objects.filter((phrase) => name.endsWith(nameOf(phrase) ?? "\n")).flatMap(restrictiveWords);
    const isAtRoot = atRoot.length > 0 || (context.folder === "" && some(all, "root"));
    const restrictive = all.filter(({ sense }) => !(isAtRoot && sense === "root"));
    const modifiers = unexplained.filter((modifier) => !isMainPurpose(name, modifier));
    const doubt = doubtAbout(directive, { modifiers, restrictive, others: unproven }, context);

    const variants = present.length > 0 ? namesUnder(present).map((flag) => [...words, flag]) : [words];
    const ban = { action: qualifiers.action, alternatives, except: namesUnder(exceptions), isAtRoot };
    return variants
      .flatMap((variant) => commandDrafts({ ...ban, words: [...variant, ...ending] }, context))
      .map((draft) => ({ draft, dependsOn: directive.dependsOn ?? dependsOn, doubt }));
  });
}
