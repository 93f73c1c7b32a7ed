import { uniqueBy } from "../../base/collections.ts";
import type { Invocation } from "../../ir/invocation.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { CapabilityRule } from "../../kinds/capability/rule.ts";
import type { CommandRule, Rewrite } from "../../kinds/command/rule.ts";
import { viewOf } from "../../patterns/command-view.ts";
import { literalsOf } from "../../patterns/wildcard.ts";
import { certainCarriers, possibleCarriers } from "./capability-commands.ts";
import { mayMatchAfter, namesFlag } from "./overlap.ts";
import type { Overrides } from "./overrides.ts";
import { headLength, MOST_SPELLINGS, spellingsOf, subcommandsAfter, type Words } from "./spellings.ts";
import { NO_SUCH_RULE, SPARED, together, type Translation, untranslated } from "./translate.ts";

/** The rule objects to every command that starts with these words or, if it is closed, consists of them. */
export interface Prefix {
  readonly words: Words;
  readonly closed: boolean;
}

/** What a host's own command rules can say. */
export interface Dialect {
  readonly hasEndAnchor: boolean;
  /** Why the host would take these words for something else, if it would. */
  misreads(words: Words): string | undefined;
}

type IsSpared = (prefix: Invocation) => boolean;

/** Why a pattern's prefixes miss some of the plain commands that it matches. */
function gapOf({ program, operands, flags }: CommandPattern, spellings: readonly Words[]): string | undefined {
  if (![program, ...operands].every(literalsOf)) return "a native rule has no wildcard for one word";
  if (flags.length > 0) return "a native rule sees a flag only in a fixed place";
  if (spellings.length === 0 || spellings.length >= MOST_SPELLINGS) return "not every spelling of it can be listed";
  const endsInOperand = spellings.some((words) => headLength(words) < words.length);
  return endsInOperand ? "an option among its operands gets past a native rule" : undefined;
}

/** Of a command that is partly spared, the subcommands that are not. */
function unspared(words: Words, isSpared: IsSpared): Words[] {
  if (!isSpared(viewOf(words))) return [words];
  return subcommandsAfter(words)
    .flat()
    .flatMap((subcommand) => unspared([...words, subcommand], isSpared));
}

function translatePattern(pattern: CommandPattern, isSpared: IsSpared, dialect: Dialect): Translation<Prefix> {
  const { closed, flags } = pattern;
  if (closed && !dialect.hasEndAnchor) return untranslated("a native rule cannot say that nothing follows");
  if (!closed && flags.some(({ absent }) => absent)) return untranslated("a native rule cannot ask for a missing flag");

  const spellings = spellingsOf(pattern);
  const translateWords = (words: Words): Translation<Prefix> => {
    const misreading = dialect.misreads(words);
    if (misreading) return untranslated(misreading);
    if (!isSpared(viewOf(words))) return { natives: [{ words, closed }] };
    const narrower = closed ? [] : unspared(words, isSpared);
    return { natives: narrower.map((each) => ({ words: each, closed })), gap: SPARED };
  };
  return together([...spellings.map(translateWords), { natives: [], gap: gapOf(pattern, spellings) }]);
}

/** A command in the new form is left alone, unless it also has a flag that the rewrite takes away. */
function mayBeInNewForm({ pattern }: Rewrite, prefix: Invocation): boolean {
  const isKept = prefix.flags.every((flag) => flag.uncertain || pattern.flags.some((each) => namesFlag(each, flag)));
  return isKept && mayMatchAfter(pattern, prefix);
}

/** As much of a rule as prefixes can say without catching a command that the policy lets through. */
export function prefixesOf(
  rule: CommandRule | CapabilityRule,
  overrides: Overrides,
  dialect: Dialect,
): Translation<Prefix> {
  const isCommand = rule.kind === "command";
  const patterns = isCommand ? rule.commands : rule.capabilities.flatMap(certainCarriers);
  const exceptions = isCommand ? rule.except : rule.except.flatMap(possibleCarriers);
  const isSpared: IsSpared = (prefix) =>
    exceptions.some((exception) => mayMatchAfter(exception, prefix)) ||
    (isCommand && rule.rewrite !== undefined && mayBeInNewForm(rule.rewrite, prefix)) ||
    overrides.command(prefix);

  const { natives, gap } = together(patterns.map((pattern) => translatePattern(pattern, isSpared, dialect)));
  if (!isCommand && patterns.length === 0) return untranslated(NO_SUCH_RULE);
  const isCovered = isCommand || rule.capabilities.every((each) => each.name.length === 1 && certainCarriers(each)[0]);
  return {
    natives: uniqueBy(natives, ({ words, closed }) => JSON.stringify([words, closed])),
    gap: gap ?? (isCovered ? undefined : "a native rule cannot tell every use of the capability"),
  };
}
