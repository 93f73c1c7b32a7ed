// Translates a rule about commands for the hosts that compare only the first words of a command.
import { unique, uniqueBy } from "../../base/collections.ts";
import type { Invocation } from "../../ir/invocation.ts";
import { isPresetLayer } from "../../ir/layer.ts";
import type { CommandPattern, FlagPattern, WordPattern } from "../../ir/patterns.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule, Rewrite } from "../../kinds/command/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { matchCommand } from "../../patterns/command.ts";
import { literalsOf, matchesWord } from "../../patterns/wildcard.ts";
import { readCommand } from "../../programs/read-invocation.ts";
import { commandsCertainlyWith, commandsPossiblyWith } from "./capability-commands.ts";
import { mayMatchAfter, namesFlag } from "./overlap.ts";
import type { Overrides } from "./overrides.ts";
import { mergeTranslations, NO_SUCH_RULE, OVERLAPS_EXCEPTION, type Translation, untranslated } from "./translate.ts";

export type Words = readonly string[];

/** The limit for one pattern. Further spellings are left to the hook. */
const MAX_SPELLINGS = 256;
const MAX_REORDERED_FLAGS = 3;

function literalAlternatives(word: WordPattern): string[] {
  return word.filter((alternative) => alternative.length === 1).flat();
}

/** Every start followed by each of its continuations, up to the limit. */
function extended(starts: readonly Words[], next: (start: Words) => readonly Words[]): Words[] {
  const longer: Words[] = [];
  for (const start of starts) {
    if (longer.length < MAX_SPELLINGS) for (const more of next(start)) longer.push([...start, ...more]);
  }
  return longer.slice(0, MAX_SPELLINGS);
}

/** The subcommands that the program table knows to follow these words, each by all its names. */
function subcommandsAfter(words: Words): string[][] {
  const { entries } = readCommand(words);
  const commands = entries.length === words.length ? entries.at(-1)?.program.commands : undefined;
  return Object.keys(commands ?? {}).map((names) => names.split("|"));
}

/**
 * How many of the words name the program and its subcommands. A first operand of unknown role counts as a subcommand.
 */
function headLength(words: Words): number {
  const { entries, usage } = readCommand(words);
  const { commands, does } = entries.at(-1)?.program ?? {};
  const hasSubcommand = commands !== undefined || (entries.length < 2 && usage.slots.length === 0 && !does);
  return Math.min(words.length, Math.max(entries.length, 1) + Number(hasSubcommand));
}

function operandSpellings(word: WordPattern, before: Words): Words[] {
  const known = subcommandsAfter(before).filter((names) => names.some((name) => matchesWord(word, name)));
  return unique([...literalAlternatives(word), ...known.flat()]).map((spelling) => [spelling]);
}

function flagSpellings({ name, value }: FlagPattern, head: Words): Words[] {
  const synonyms = (flag: string): Words => viewOf([...head, flag]).flags[0]?.spellings ?? [];
  const names = unique(literalAlternatives(name).flatMap((flag) => [flag, ...synonyms(flag)]));
  if (!value) return names.map((flag) => [flag]);
  return literalAlternatives(value).flatMap((text) =>
    names.flatMap((flag) => [[flag, text], ...(flag.length > 2 ? [[`${flag}=${text}`]] : [])]),
  );
}

function permutations<T>(items: readonly T[]): (readonly T[])[] {
  if (items.length < 2 || items.length > MAX_REORDERED_FLAGS) return [items];
  return items.flatMap((item, place) => permutations(items.toSpliced(place, 1)).map((rest) => [item, ...rest]));
}

function asCluster(flags: Words): Words[] {
  const areLetters = flags.length > 1 && flags.every((flag) => /^-\w$/.test(flag));
  return areLetters ? [[`-${flags.map((flag) => flag.slice(1)).join("")}`]] : [];
}

/** Inserts the flags as one run, in every order, either straight after the subcommand or at the end. */
function withFlags(words: Words, flags: readonly FlagPattern[]): Words[] {
  const head = words.slice(0, headLength(words));
  const runs = permutations(flags.map((flag) => flagSpellings(flag, head))).flatMap((order) =>
    order.reduce<Words[]>((starts, spellings) => extended(starts, () => spellings), [[]]),
  );
  const written = flags.find(({ beforeOperand }) => beforeOperand !== undefined)?.beforeOperand;
  const places = unique([written === undefined ? head.length : written + 1, words.length]);
  return places.flatMap((place) =>
    [...runs.flatMap(asCluster), ...runs].map((run) => words.toSpliced(place, 0, ...run)),
  );
}

/** The shortest commands that the pattern certainly matches. */
function spellingsOf(pattern: CommandPattern): Words[] {
  const programs = literalAlternatives(pattern.program).map((program) => [program]);
  const plain = pattern.operands.reduce<Words[]>(
    (starts, word) => extended(starts, (start) => operandSpellings(word, start)),
    programs,
  );
  const flags = pattern.flags.filter(({ absent }) => !absent);
  const guesses = flags.length === 0 ? plain : extended([[]], () => plain.flatMap((words) => withFlags(words, flags)));
  return uniqueBy(guesses, (words) => words.join("\0")).filter(
    (words) => matchCommand(pattern, viewOf(words))?.certain,
  );
}

/** Matches every command that starts with `words`. If `closed`, it matches only the command that has no more words. */
export interface Prefix {
  readonly words: Words;
  readonly closed: boolean;
}

/** What a host's native command rules can express. */
export interface Dialect {
  readonly hasEndAnchor: boolean;
  /** Why the host cannot have a rule for these words, or undefined if it can. */
  whyUnsupported(words: Words): string | undefined;
}

type OverlapsException = (prefix: Invocation) => boolean;

/** Why a pattern's prefixes miss some of the plain commands that it matches. */
function gapOf({ program, operands, flags }: CommandPattern, spellings: readonly Words[]): string | undefined {
  if (![program, ...operands].every(literalsOf)) return "a native rule has no wildcard for one word";
  if (flags.length > 0) return "a native rule sees a flag only in a fixed place";
  if (spellings.length === 0 || spellings.length >= MAX_SPELLINGS) return "not every spelling of it can be listed";
  const endsInOperand = spellings.some((words) => headLength(words) < words.length);
  return endsInOperand ? "an option among its operands gets past a native rule" : undefined;
}

/** The prefix itself, or else those of its subcommands that overlap no exception. */
function withoutExceptions(words: Words, overlapsException: OverlapsException): Words[] {
  if (!overlapsException(viewOf(words))) return [words];
  return subcommandsAfter(words)
    .flat()
    .flatMap((subcommand) => withoutExceptions([...words, subcommand], overlapsException));
}

function translatePattern(
  pattern: CommandPattern,
  overlapsException: OverlapsException,
  dialect: Dialect,
): Translation<Prefix> {
  const { closed, flags } = pattern;
  if (closed && !dialect.hasEndAnchor) return untranslated("a native rule cannot say that nothing follows");
  if (!closed && flags.some(({ absent }) => absent)) return untranslated("a native rule cannot ask for a missing flag");

  const spellings = spellingsOf(pattern);
  const translateWords = (words: Words): Translation<Prefix> => {
    const unsupported = dialect.whyUnsupported(words);
    if (unsupported) return untranslated(unsupported);
    if (!overlapsException(viewOf(words))) return { nativeRules: [{ words, closed }] };
    const narrower = closed ? [] : withoutExceptions(words, overlapsException);
    return { nativeRules: narrower.map((each) => ({ words: each, closed })), gap: OVERLAPS_EXCEPTION };
  };
  return mergeTranslations([...spellings.map(translateWords), { nativeRules: [], gap: gapOf(pattern, spellings) }]);
}

/** Whether the prefix may match an already rewritten command. It cannot if it has a flag that the rewrite removes. */
function mayBeInNewForm({ pattern }: Rewrite, prefix: Invocation): boolean {
  const isKept = prefix.flags.every((flag) => flag.uncertain || pattern.flags.some((each) => namesFlag(each, flag)));
  return isKept && mayMatchAfter(pattern, prefix);
}

function isAboutHelp({ operands, flags }: CommandPattern): boolean {
  const names = flags.flatMap(({ name }) => literalsOf(name) ?? "");
  return operands.length === 0 && names.length > 0 && names.every((name) => /^--?(?:h|help|version)$/.test(name));
}

/** The prefixes that cover as much of a rule as possible without matching a command that the policy allows. */
export function prefixesOf(
  rule: CommandRule | CapabilityRule,
  overrides: Overrides,
  dialect: Dialect,
): Translation<Prefix> {
  const isCommand = rule.kind === "command";
  const patterns = isCommand ? rule.commands : rule.capabilities.flatMap(commandsCertainlyWith);
  const all = isCommand ? rule.except : rule.except.flatMap(commandsPossiblyWith);
  // The presets spare `--help` throughout. To keep that exception would leave them with no native rule at all.
  const mayAskAboutHelp = isPresetLayer(rule.layer) && rule.action === "require_approval";
  const exceptions = all.filter((exception) => !(mayAskAboutHelp && isAboutHelp(exception)));
  const overlapsException: OverlapsException = (prefix) =>
    exceptions.some((exception) => mayMatchAfter(exception, prefix)) ||
    (isCommand && rule.rewrite !== undefined && mayBeInNewForm(rule.rewrite, prefix)) ||
    overrides.command(prefix);

  const { nativeRules, gap } = mergeTranslations(
    patterns.map((pattern) => translatePattern(pattern, overlapsException, dialect)),
  );
  if (!isCommand && patterns.length === 0) return untranslated(NO_SUCH_RULE);
  const isCovered =
    isCommand || rule.capabilities.every((each) => each.name.length === 1 && commandsCertainlyWith(each)[0]);
  return {
    nativeRules: uniqueBy(nativeRules, ({ words, closed }) => JSON.stringify([words, closed])),
    gap: gap ?? (isCovered ? undefined : "a native rule cannot tell every use of the capability"),
    stricter: exceptions.length < all.length ? "a native rule also asks about the command with `--help`" : undefined,
  };
}
