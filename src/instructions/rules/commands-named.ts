// Finds the commands that a ban names.
import { FLAG_OWNERS, PURPOSES, LISTING_FORMS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand as isSurelyCommand, isFlag, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Modifier } from "../../../grammar/sentence/syntax.ts";
import { quoted } from "../../base/text.ts";
import { commandAntecedent } from "../meaning/antecedents.ts";
import type { Directive } from "../meaning/directive.ts";
import { nameOf, namesInBrackets, namesOf, namesUnder, namesWithExamples, pointsBack } from "../meaning/names.ts";
import { linked, only, phrasesUnder, some, wordsOf, wordsUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { isKnownCommand, isScript, programOf, withProgram } from "./command-text.ts";
import type { SentenceContext } from "./extraction.ts";

export interface CommandsNamed {
  readonly names: readonly string[];
  /** The modifiers that were used to find the names. */
  readonly used: readonly Modifier[];
  readonly dependsOn?: Statement;
  /** Words that make it uncertain whether the names are commands. */
  readonly unproven?: readonly string[];
}

type Test = (name: string) => boolean;

const naming = (modifiers: readonly Modifier[], test: Test): Modifier[] =>
  modifiers.filter((modifier) => namesUnder([modifier]).some(test));

/** Reads "Do not pass `--watch` to `jest`". A flag with no program must be a known one: CSS variables look the same. */
function byFlags(flags: readonly string[], { objects, modifiers }: Directive, isCommand: Test): CommandsNamed {
  // "when running `jest`" names the program; "when giving filters to `jest`" also names a case.
  const namesNoMore = (each: Modifier): boolean =>
    each.link !== "when" || !some(wordsUnder([each]), "unknown", "verify");
  const used = naming(linked(modifiers, "with", "to", "on", "for", "in", "when"), isCommand).filter(namesNoMore);
  const programs = namesUnder(used).filter(isCommand);
  const isCalledFlag = (flag: string): boolean =>
    objects.some((phrase) => nameOf(phrase) === flag && some(phrase.words, "tool")) && /^--\w/.test(flag);
  const ownersOf = (flag: string): readonly string[] =>
    programs.length > 0 ? programs : (FLAG_OWNERS.get(flag) ?? (isCalledFlag(flag) ? ["*"] : []));
  return { names: flags.flatMap((flag) => ownersOf(flag).map((owner) => `${owner} ${flag}`)), used };
}

/** Reads a command named as the means: "Never install packages with `pip`", "Never commit with `--no-verify`". */
function byMeans({ verbs, objects, modifiers }: Directive, isCommand: Test): CommandsNamed {
  const hasPurposeOfVerb = (name: string): boolean =>
    PURPOSES.some(({ programs, stems }) => programs.has(name) && stems.some((stem) => verbs[0]?.text.startsWith(stem)));
  const means = naming(linked(modifiers, "with", "by"), (name) => isCommand(name) || isFlag(name));
  const names = namesUnder(means);
  const git = verbs.filter(({ sense }) => sense === "commit" || sense === "push");
  const flagged = git.flatMap(({ sense }) => names.filter(isFlag).map((flag) => `git ${sense} ${flag}`));
  // "Don't bypass the checks with `--no-verify`". If the object is "hooks", action-bans.ts handles it.
  const known = git.length > 0 || some(wordsOf(objects), "hook") ? [] : names.filter((name) => FLAG_OWNERS.has(name));
  const owned = known.flatMap((flag) => FLAG_OWNERS.get(flag)?.map((owner) => `${owner} ${flag}`) ?? []);
  const programs = names.filter((name) => isCommand(name) && (name.includes(" ") || hasPurposeOfVerb(name)));
  // In "Never confuse it with `git pull`", the command does not perform the verb.
  const isDone = (name: string): boolean =>
    some(verbs, "add", "commit", "stage", "push", "publish") ||
    hasPurposeOfVerb(programOf(name)) ||
    name.includes(verbs[0]?.text ?? "");
  return { names: [...programs.filter(isDone), ...flagged, ...owned], used: means };
}

/** Reads a command named by what it creates: "Never create or drop `git stash` entries". */
function byProducts({ verbs, objects }: Directive): string[] {
  const makers = objects.flatMap(
    ({ words }) => (words.length === 2 && words[1]?.text.endsWith("s") ? words[0] : []) ?? [],
  );
  return some(verbs, "create") ? makers.map(({ text }) => text).filter((name) => LISTING_FORMS.has(name)) : [];
}

/**
 * Reads commands in brackets: "Never publish (`npm publish`)", "Never run commands that lose work (`a`, `b`)". They
 * must repeat the verb, since in "Never commit unformatted code (`cargo fmt`)" the brackets hold the fix.
 */
export function commandsInBrackets(directive: Directive): CommandsNamed | undefined {
  const [activity] = [...directive.verbs, ...wordsOf(directive.objects)];
  const [first] = directive.modifiers;
  const describes = some(directive.verbs, "run", "use") && first?.link === "relative";
  const used = first && (describes || first.link === "in") ? [first] : [];
  const last = [...directive.objects, ...phrasesUnder(used)].at(-1);
  const repeatsActivity = (name: string): boolean =>
    name
      .split(" ")
      .slice(1, 3)
      .includes(activity?.text.toLowerCase() ?? "");
  const isActivity = !some(directive.verbs, "run", "use", "commit", "push", "add", "edit", "generate");
  const names = (last ? namesInBrackets(last) : []).filter(
    (name) => isSurelyCommand(name) && (describes || (isActivity && repeatsActivity(name))),
  );
  return names.length > 0 ? { names, used } : undefined;
}

/** Expands "npm/yarn add" to `npm add` and `yarn add`. */
function withSharedSubcommand(names: readonly string[], { statement }: SentenceContext): string[] {
  const [, ...subcommand] = names.at(-1)?.split(" ") ?? [];
  const isShared = subcommand.length > 0 && names.length > 1 && statement.text.includes(names.join("/"));
  return names.map((name, at) => (isShared && at < names.length - 1 ? [name, ...subcommand].join(" ") : name));
}

export function commandsNamed(directive: Directive, context: SentenceContext): CommandsNamed {
  const bracketed = commandsInBrackets(directive);
  if (bracketed) return bracketed;
  const { verbs, objects, modifiers } = directive;
  const saysRun =
    some(verbs, "run") ||
    [...wordsOf(objects), ...wordsUnder(linked(modifiers, "purpose"))].some(({ text }) =>
      /^(command|script)/.test(text),
    );
  const prefersCommand = namesOf(directive.preferred ?? []).some((name) => isKnownCommand(name, context));
  const isCommand: Test = (name) =>
    isKnownCommand(name, context, prefersCommand) || isScript(name, context) || (saysRun && mayBeCommand(name));
  // In "`mv` + `git add`", only the combination is banned, so the second command is left out.
  const alone = objects.filter(({ joiner }) => joiner !== "plus" && joiner !== "next");
  const listed = withSharedSubcommand(
    namesWithExamples(alone, modifiers, () => true),
    context,
  );
  const [commands, flags] = [listed.filter(isCommand), listed.filter((name) => isFlag(name) || name === "--")];

  if (flags.length > 0 && commands.length === 0) return byFlags(flags, directive, isCommand);
  const makers = byProducts(directive);
  if (makers.length > 0) return { names: makers, used: [] };
  const writesOneOut = some(verbs, "write") && wordsOf(objects).at(-1)?.text === "invocations";
  if (verbs.length > 0 && !some(verbs, "run", "use") && !writesOneOut) return byMeans(directive, isCommand);
  // In "the entry is skipped (no node, no edge)", a plain word in a remark need not mean the program.
  const isRemark = directive.attachedTo && verbs.length === 0 && !directive.preferred;
  const plainWords = isRemark
    ? commands.filter((name) => !name.includes(" ") && !context.statement.text.includes(quoted(name)))
    : [];
  if (plainWords.length > 0) return { names: commands, used: [], unproven: plainWords };
  if (commands.length > 0) return { names: commands.map(withProgram), used: [] };
  // "Use `acme`, not `acme-core`": both may be programs, or libraries.
  const unknown =
    directive.preferred && some(verbs, "use") ? listed.filter((name) => /^[a-z]+(-[a-z]+)+$/.test(name)) : [];
  if (unknown.length > 0) return { names: unknown, used: [], unproven: unknown.map(quoted) };
  // "Never run tests with `jest`"
  const means = naming(linked(modifiers, "with", "by"), isCommand);
  const repeatsVerb = namesUnder(means).some((name) => name.split(" ").includes(verbs[0]?.text ?? ""));
  if (means.length > 0 && (repeatsVerb || only(wordsOf(objects), "verify", "article", "tool"))) {
    return { names: namesUnder(means).filter(isCommand), used: means };
  }
  const antecedent = pointsBack(objects) ? commandAntecedent(directive, context.statement) : undefined;
  return { names: antecedent?.names.filter(isCommand) ?? [], used: [], dependsOn: antecedent?.dependsOn };
}
