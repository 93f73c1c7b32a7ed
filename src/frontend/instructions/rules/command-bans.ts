import { FLAG_OWNERS, GENERAL_TOOLS, JOBS } from "../../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isFlag, mayBeCommand } from "../../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../../grammar/sentence/syntax.ts";
import { commandAntecedent } from "../meaning/antecedents.ts";
import { namesOf, namesWithExamples, pointsBack } from "../meaning/names.ts";
import type { Order } from "../meaning/order.ts";
import { linked, only, phrasesUnder, some, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { commandDraft } from "./command-draft.ts";
import { isKnownCommand, patternWords, programOf } from "./command-text.ts";
import type { Finding, Site } from "./finding.ts";
import { limitsOf } from "./limits.ts";
import { commandsAdvised } from "./remedies.ts";

const namesUnder = (modifiers: readonly Modifier[]): string[] => namesOf(phrasesUnder(modifiers));

/** "to install packages" leaves `pip` no other use. "to parse JSON" leaves `python` many. */
function isItsWholeJob(command: string, modifier: Modifier, { favoured }: Order): boolean {
  if (!["for", "purpose", "when"].includes(modifier.link)) return false;
  const words = wordsUnder([modifier]);
  const own = JOBS.filter(({ programs }) => programs.has(programOf(command))).flatMap(({ stems }) => stems);
  const stems = [...own, ...command.split(" ").slice(1, 2)];
  if (some(words, "narrowing", "code")) return false;
  if (words.some(({ text }) => stems.some((stem) => text.toLowerCase().startsWith(stem)))) return true;
  return favoured !== undefined && modifier.link !== "when" && !GENERAL_TOOLS.has(programOf(command));
}

/** The commands that an order names, and the modifiers that went into them. */
function commandsNamed(order: Order, site: Site): { names: string[]; used: Modifier[]; basis?: Statement } {
  const { verbs, objects, modifiers, favoured = [] } = order;
  const saysRun = some(verbs, "run") || wordsOf(objects).some(({ text }) => /^(command|script)/.test(text));
  const hasRival = namesOf(favoured).some((name) => isKnownCommand(name, site));
  const isMeant = (name: string): boolean =>
    isKnownCommand(name, site) || (saysRun && mayBeCommand(name)) || (hasRival && isCommand(name));
  const means = linked(modifiers, "with", "by").filter((each) => namesUnder([each]).some(isMeant));
  // In "`mv` + `git add`" the second is harmless without the first.
  const alone = objects.filter(({ joiner }) => joiner !== "plus" && joiner !== "next");
  const listed = namesWithExamples(alone, modifiers, () => true);
  const flags = listed.filter((name) => isFlag(name) || name === "--");

  if (flags.length > 0 && !listed.some(isMeant)) {
    const owners = linked(modifiers, "with", "to", "on", "for", "in", "when").filter((each) =>
      namesUnder([each]).some(isMeant),
    );
    const [isCalledFlag, programs] = [some(wordsOf(objects), "tool"), namesUnder(owners).filter(isMeant)];
    const ownersOf = (flag: string): readonly string[] => {
      const known = FLAG_OWNERS.get(flag) ?? (isCalledFlag && /^--\w/.test(flag) ? ["*"] : []);
      return programs.length > 0 ? programs : known;
    };
    return { names: flags.flatMap((flag) => ownersOf(flag).map((owner) => `${owner} ${flag}`)), used: owners };
  }
  if (verbs.length > 0 && !some(verbs, "run", "use")) {
    // "Never install packages with `pip`", "Never commit with `--no-verify`", "Never `git push`"
    const isJob = (name: string): boolean =>
      name.includes(" ") ||
      JOBS.some(({ programs, stems }) => programs.has(name) && stems.some((stem) => verbs[0]?.text.startsWith(stem)));
    const byFlag = linked(modifiers, "with").filter((each) => namesUnder([each]).some(isFlag));
    const git = verbs.filter(({ sense }) => sense === "commit" || sense === "push").map(({ sense }) => `git ${sense}`);
    const flagged = git.flatMap((command) => namesUnder(byFlag).map((flag) => `${command} ${flag}`));
    return { names: [...namesUnder(means).filter(isJob), ...flagged], used: [...means, ...byFlag] };
  }
  if (listed.some(isMeant)) return { names: listed.filter(isMeant), used: [] };
  // "Never run tests with `jest`"
  if (means.length > 0 && only(wordsOf(objects), "verify", "article", "tool")) {
    return { names: namesUnder(means).filter(isMeant), used: means };
  }
  const antecedent = pointsBack(objects) ? commandAntecedent(order, site.statement) : undefined;
  return { names: antecedent?.names.filter(isMeant) ?? [], used: [], basis: antecedent?.basis };
}

function remediesOf({ favoured, modifiers }: Order, site: Site): string[] {
  const { statement, neighbours } = site;
  if (favoured) return namesOf(favoured).filter(mayBeCommand);
  const beside = neighbours.filter((each) => each.earlier[0] === statement || statement.earlier[0] === each);
  const advised = [statement, ...beside].flatMap(commandsAdvised);
  return [...namesUnder(linked(modifiers, "insteadOf", "not")), ...advised].filter((name) =>
    isKnownCommand(name, site),
  );
}

/** "Never run `x`", "Use `a`, not `b`", "Do not pass `--watch` to `jest`", "Never run `x` without `-n`". */
export function commandBans(order: Order, site: Site): Finding[] {
  if (order.force === "protected") return [];
  const { names, used, basis } = commandsNamed(order, site);
  const { action, open } = limitsOf(order);
  const having = (link: Modifier["link"], test: (name: string) => boolean): Modifier[] =>
    linked(open, link).filter((each) => !used.includes(each) && namesUnder([each]).some(test));
  const [present, absent] = [having("with", isFlag), having("without", isFlag)];
  const runners = having("without", (name) => isKnownCommand(name, site)).filter((each) => !each.clauses[0]?.verbs[0]);
  const exceptions = having("except", mayBeCommand);
  const explained = [...used, ...present, ...absent, ...runners, ...exceptions, ...linked(open, "bare")];

  return names.flatMap((name): Finding[] => {
    if (open.some((each) => !explained.includes(each) && !isItsWholeJob(name, each, order))) {
      return [{ obstacle: "conditional" }];
    }
    const own = name.startsWith("* ") ? name.split(" ") : patternWords(name);
    if (!own) return [];
    const lacking = namesUnder(absent).map((flag) => `!${flag}`);
    const end = linked(open, "bare").length > 0 ? ["$"] : [];
    const remedies = [...namesUnder(runners).map((runner) => `${runner} ${name}`), ...remediesOf(order, site)];
    const except = exceptions.length > 0 ? namesUnder(exceptions) : undefined;
    const variants = present.length > 0 ? namesUnder(present).map((flag) => [...own, flag]) : [own];
    return variants.map((words) => ({
      draft: commandDraft(
        { words: [...words, ...lacking, ...end], action, remedies: remedies.filter((each) => each !== name), except },
        site,
      ),
      basis: order.basis ?? basis,
    }));
  });
}
