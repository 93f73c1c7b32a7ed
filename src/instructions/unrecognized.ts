// No instruction is passed over in silence: one that gives no rule is listed as advice, with the reason.
import { lookUp } from "../../grammar/sentence/dictionary.ts";
import { isCommand, isFlag, isPath } from "../../grammar/sentence/shapes.ts";
import { unique } from "../base/collections.ts";
import { joined, quoted } from "../base/text.ts";
import type { Unrecognized } from "../ir/instructions.ts";
import { conditionOf, isExact, isScoped, isTimed } from "./meaning/triggers.ts";
import { commands, forbids, opensWithOtherVerb, type Directive } from "./meaning/directive.ts";
import { LONGEST_SENTENCE } from "./meaning/parsed-statement.ts";
import { wordingOf } from "./meaning/wording.ts";
import { isName, linked, only, some, speltClause, wordsIn, wordsOf } from "./meaning/words.ts";
import { cited, type Statement } from "./outline/statement.ts";
import { hasRule, type SkipReason } from "./rules/extraction.ts";
import type { ReadOrder } from "./rules/extract.ts";
import { limitsOf } from "./rules/qualifiers.ts";

const SKIP_REASONS: Readonly<Record<SkipReason, string>> = {
  conditional: "it holds only in some cases, which a diff does not show",
  untimed: "it does not say when the command is due",
  compound: "a rule holds one command, and not a chain, a pipe or an assignment",
  sample: "its command is a sample, with made-up names",
};

/** Whether an order tells the reader what to do or to avoid. Outside prose, a plain verb only labels what follows. */
function instructs(order: Directive, { layout }: Statement): boolean {
  const { modality, verbs, follows, attachedTo, favoured } = order;
  // "pure logic, no I/O" describes.
  const isDescribing = verbs.length === 0 && (follows || attachedTo) && !favoured;
  if (forbids(order) || modality === "must" || modality === "prefer") return !isDescribing && wordsIn(order).length > 0;
  if (attachedTo || (layout !== "prose" && layout !== "item")) return false;
  return modality === "plain" || (!follows && opensWithOtherVerb(order));
}

/** "…; use `x` instead" belongs to the ban beside it. */
function isRemedy(order: Directive, read: readonly ReadOrder[]): boolean {
  const isBanned = read.some((each) => forbids(each.order) && hasRule(each.findings));
  const saysInstead = linked(order.modifiers, "instead", "insteadOf", "not").length > 0;
  return (
    isBanned &&
    !forbids(order) &&
    (saysInstead || some(order.verbs, "use", "run", "edit", "generate") || order.modality === "prefer")
  );
}

function reasonFor({ order, findings }: ReadOrder, statement: Statement, isPart: boolean): string {
  const skipReason = findings.find((each) => each.skipReason)?.skipReason;
  if (skipReason) return SKIP_REASONS[skipReason];
  const inText = isPart ? [] : [...statement.text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
  const names = unique([
    ...wordsIn(order)
      .filter(isName)
      .map(({ text }) => text),
    ...inText,
  ]);
  const [known] = names.filter((name) => isCommand(name) || isPath(name) || isFlag(name));
  if (known && forbids(order)) return `the grammar cannot tell what it forbids about ${quoted(known)}`;
  if (known) return `it does not forbid ${quoted(known)}, or say when that is due`;
  if (names.length === 0) return "it names no command or path";
  return `the grammar does not know ${joined(names.slice(0, 3).map(quoted), "or")} as a command or a path`;
}

const STANCES = { block: "Never", warn: "Avoid", require_approval: "Ask before" };
const GERUNDS = { run: "running", edit: "editing", commit: "committing" };

/** The same instruction with a place for the name that it lacks. Any other change could change its meaning. */
function suggestionFor(order: Directive): string | undefined {
  const { verbs, objects, modifiers } = order;
  const nouns = wordsOf(objects);
  if (wordsIn(order).some(isName) || verbs.length !== 1 || order.overflow) return undefined;
  if (commands(order)) {
    const [time, ...others] = modifiers.map((each) => (each.link === "before" ? conditionOf(each) : undefined));
    const isOnEveryChange = !!time && time !== "unknowable" && isTimed(time) && isExact(time) && !isScoped(time);
    return some(verbs, "run") && isOnEveryChange && others.length === 0
      ? "Run `<command>` before committing."
      : undefined;
  }
  const verb = (["run", "edit", "commit"] as const).find((sense) => some(verbs, sense));
  const { action, open } = limitsOf(order);
  if (!forbids(order) || !verb || open.length > 0) return undefined;
  const isFiles = some(nouns, "file", "generate", "artifact") && only(nouns, "article", "file", "generate", "artifact");
  if (verb !== "run" && !isFiles) return undefined;
  return `${STANCES[action]} ${action === "block" ? verb : GERUNDS[verb]} \`<${verb === "run" ? "command" : "path"}>\`.`;
}

const LONGEST_MOOD = 4;

/** For a sentence that was too long to parse, a word such as "never" is all that there is to go by. */
function soundsFirm(text: string): boolean {
  const words = text.replaceAll("’", "'").split(/[^\p{L}'-]+/u);
  return words.some((word, at) => {
    const sense = lookUp(words.slice(at, at + LONGEST_MOOD))?.tag.sense;
    return sense === "must" || (sense === "never" && word.toLowerCase() !== "no");
  });
}

/** Says why a statement, or a part of it, gave no rule, if it is an instruction. */
export function whyUnrecognized(statement: Statement, read: readonly ReadOrder[]): Unrecognized | undefined {
  if (wordingOf(statement).length > LONGEST_SENTENCE && soundsFirm(statement.text)) {
    return { sentence: cited(statement), reason: `it is over ${LONGEST_SENTENCE} characters long, and must be split` };
  }
  const isPart = read.some(({ findings }) => hasRule(findings));
  const unserved = read.filter(
    ({ order, findings }) => !hasRule(findings) && instructs(order, statement) && !isRemedy(order, read),
  );
  const first = unserved.find(({ order }) => forbids(order)) ?? unserved[0];
  if (!first) return undefined;
  const suggestion = !isPart && unserved.length === 1 ? suggestionFor(first.order) : undefined;
  return {
    sentence: cited(statement, first.order.context),
    reason: reasonFor(first, statement, isPart),
    ...(isPart && { part: unserved.map(({ order }) => speltClause(order)).join("; ") }),
    ...(suggestion && { suggestion }),
  };
}
