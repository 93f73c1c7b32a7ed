// Lists each instruction that gives no rule as advice, with the reason.
import { lookUp } from "../../grammar/sentence/dictionary.ts";
import { OTHER_VERBS } from "../../grammar/sentence/lexicon/content-words.ts";
import type { Tag } from "../../grammar/sentence/tokens.ts";
import { isCommand, isFlag, isPath } from "../../grammar/sentence/shapes.ts";
import { unique } from "../base/collections.ts";
import { joined, quoted } from "../base/text.ts";
import type { Unrecognized } from "../ir/instructions.ts";
import { commands, type Directive, forbids, opensWithOtherVerb } from "./meaning/directive.ts";
import { MAX_SENTENCE_LENGTH, tagged } from "./meaning/tags.ts";
import { isExact, isScoped, isTimed, triggerOf } from "./meaning/triggers.ts";
import { clauseText, isName, linked, only, some, wordsIn, wordsOf } from "./meaning/words.ts";
import { cited, type Statement } from "./outline/statement.ts";
import type { DirectiveResult } from "./rules/extract.ts";
import { hasRule, type SkipReason } from "./rules/extraction.ts";
import { qualifiersOf } from "./rules/qualifiers.ts";

const SKIP_REASONS: Readonly<Record<SkipReason, string>> = {
  conditional: "it holds only in some cases, which a diff does not show",
  untimed: "it does not say when the command is due",
  compound: "a rule holds one command, and not a chain, a pipe or an assignment",
  sample: "its command is a sample, with made-up names",
};

/** Whether a directive tells the reader what to do or avoid. In a heading or a comment, an imperative is a label. */
function instructs(directive: Directive, { layout }: Statement): boolean {
  const { modality, verbs, follows, attachedTo, preferred } = directive;
  // "pure logic, no I/O" is a description.
  const isDescribing = verbs.length === 0 && (follows || attachedTo) && !preferred;
  if (forbids(directive) || modality === "must" || modality === "prefer")
    return !isDescribing && wordsIn(directive).length > 0;
  if (attachedTo || (layout !== "prose" && layout !== "item")) return false;
  return modality === "plain" || (!follows && opensWithOtherVerb(directive));
}

/** Whether a directive is the alternative to a ban in its sentence: "…; use `x` instead". */
function isAlternative(directive: Directive, read: readonly DirectiveResult[]): boolean {
  const isBanned = read.some((each) => forbids(each.directive) && hasRule(each.extractions));
  const saysInstead = linked(directive.modifiers, "instead", "insteadOf", "not").length > 0;
  return (
    isBanned &&
    !forbids(directive) &&
    (saysInstead || some(directive.verbs, "use", "run", "edit", "generate") || directive.modality === "prefer")
  );
}

function reasonFor({ directive, extractions }: DirectiveResult, statement: Statement, isPart: boolean): string {
  const skipReason = extractions.find((each) => each.skipReason)?.skipReason;
  if (skipReason) return SKIP_REASONS[skipReason];
  const inText = isPart ? [] : (statement.text.match(/`[^`]+`/g) ?? []).map((code) => code.slice(1, -1));
  const inDirective = wordsIn(directive)
    .filter(isName)
    .map(({ text }) => text);
  return reasonFromNames(unique([...inDirective, ...inText]), forbids(directive));
}

function reasonFromNames(names: readonly string[], isBan: boolean): string {
  const known = names.find((name) => isCommand(name) || isPath(name) || isFlag(name));
  if (known && isBan) return `the grammar cannot tell what it forbids about ${quoted(known)}`;
  if (known) return `it does not forbid ${quoted(known)}, or say when that is due`;
  if (names.length === 0) return "it names no command or path";
  return `the grammar does not know ${joined(names.slice(0, 3).map(quoted), "or")} as a command or a path`;
}

const OPENINGS = { block: "Never", warn: "Avoid", require_approval: "Ask before" };
const GERUNDS = { run: "running", edit: "editing", commit: "committing" };

/** Rewords an instruction with a placeholder for the name that it lacks, if that keeps its meaning. */
function suggestionFor(directive: Directive): string | undefined {
  const { verbs, objects, modifiers } = directive;
  const nouns = wordsOf(objects);
  if (wordsIn(directive).some(isName) || verbs.length !== 1 || directive.overflow) return undefined;
  if (commands(directive)) {
    const [time, ...others] = modifiers.map((each) => (each.link === "before" ? triggerOf(each) : undefined));
    const isOnEveryChange = !!time && time !== "unknowable" && isTimed(time) && isExact(time) && !isScoped(time);
    return some(verbs, "run") && isOnEveryChange && others.length === 0
      ? "Run `<command>` before committing."
      : undefined;
  }
  const verb = (["run", "edit", "commit"] as const).find((sense) => some(verbs, sense));
  const { action, remaining } = qualifiersOf(directive);
  if (!forbids(directive) || !verb || remaining.length > 0) return undefined;
  const isFiles = some(nouns, "file", "generate", "artifact") && only(nouns, "article", "file", "generate", "artifact");
  if (verb !== "run" && !isFiles) return undefined;
  return `${OPENINGS[action]} ${action === "block" ? verb : GERUNDS[verb]} \`<${verb === "run" ? "command" : "path"}>\`.`;
}

const MAX_MOOD_WORDS = 4;

/** Whether a sentence that is too long to parse has a word such as "never" or "must". */
function soundsFirm(text: string): boolean {
  const words = text.replaceAll("’", "'").split(/[^\p{L}'-]+/u);
  return words.some((word, at) => {
    const sense = lookUp(words.slice(at, at + MAX_MOOD_WORDS))?.tag.sense;
    return sense === "must" || (sense === "never" && word.toLowerCase() !== "no");
  });
}

/** Whether a word is the verb of an imperative, to judge by the words before it. */
function opensImperative(tag: Tag, at: number, tags: readonly Tag[]): boolean {
  const previous = tags[at - 1];
  if (previous === undefined || previous.class === "Separator") {
    const next = tags[at + 1];
    const hasObject = next !== undefined && !["Separator", "Be", "Verb", "Mood"].includes(next.class);
    return tag.class === "Verb" ? tag.form === "plain" : hasObject && OTHER_VERBS.has(tag.text.toLowerCase());
  }
  return tag.class === "Verb" && tag.form === "plain" && ["comma", "next", "reader"].includes(previous.sense ?? "");
}

/** `whyUnrecognized` for a statement that was not parsed. It has no ban, and its tags show whether it instructs. */
function adviceFromTags(statement: Statement): Unrecognized | undefined {
  const { tags, senses, names } = tagged(statement);
  const isRunningText = statement.layout === "prose" || statement.layout === "item";
  const isFirm = tags.length > 1 && senses.includes("must");
  if (!isFirm && !(isRunningText && tags.some(opensImperative))) return undefined;
  const isUntimed = senses.includes("run") && names.some(isCommand);
  return {
    sentence: cited(statement),
    reason: isUntimed ? SKIP_REASONS.untimed : reasonFromNames(unique(names), false),
  };
}

/** Says why a statement, or a part of it, gave no rule, if it is an instruction. */
export function whyUnrecognized(statement: Statement, read?: readonly DirectiveResult[]): Unrecognized | undefined {
  if (tagged(statement).wording.length > MAX_SENTENCE_LENGTH && soundsFirm(statement.text)) {
    return {
      sentence: cited(statement),
      reason: `it is over ${MAX_SENTENCE_LENGTH} characters long, and must be split`,
    };
  }
  if (!read) return adviceFromTags(statement);
  const isPart = read.some(({ extractions }) => hasRule(extractions));
  const withoutRule = read.filter(
    ({ directive, extractions }) =>
      !hasRule(extractions) && instructs(directive, statement) && !isAlternative(directive, read),
  );
  const first = withoutRule.find(({ directive }) => forbids(directive)) ?? withoutRule[0];
  if (!first) return undefined;
  const suggestion = !isPart && withoutRule.length === 1 ? suggestionFor(first.directive) : undefined;
  return {
    sentence: cited(statement, first.directive.dependsOn),
    reason: reasonFor(first, statement, isPart),
    ...(isPart && { part: withoutRule.map(({ directive }) => clauseText(directive)).join("; ") }),
    ...(suggestion && { suggestion }),
  };
}
