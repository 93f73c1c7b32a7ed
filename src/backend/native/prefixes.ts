import { uniqueBy } from "../../base/collections.ts";
import type { Invocation } from "../../ir/invocation.ts";
import { isPresetLayer } from "../../ir/layer.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule, Rewrite } from "../../kinds/command/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { literalsOf } from "../../patterns/wildcard.ts";
import { commandsCertainlyWith, commandsPossiblyWith } from "./capability-commands.ts";
import { mayMatchAfter, namesFlag } from "./overlap.ts";
import type { Overrides } from "./overrides.ts";
import { headLength, MAX_SPELLINGS, spellingsOf, subcommandsAfter, type Words } from "./spellings.ts";
import { NO_SUCH_RULE, OVERLAPS_EXCEPTION, mergeTranslations, type Translation, untranslated } from "./translate.ts";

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
