import { lookUp } from "../../../grammar/sentence/dictionary.ts";
import { isCommand, isPath } from "../../../grammar/sentence/shapes.ts";
import type { Unrecognized } from "../../ir/instructions.ts";
import { bansIn } from "./meaning/government.ts";
import type { Order } from "./meaning/order.ts";
import { LONGEST_SENTENCE, understand } from "./meaning/utterance.ts";
import { wordingOf } from "./meaning/wording.ts";
import { isName, some, wordsIn } from "./meaning/words.ts";
import { cited, type Statement } from "./outline/statement.ts";
import type { Finding, Obstacle } from "./rules/finding.ts";

const REASONS: Readonly<Record<Obstacle, string>> = {
  conditional: "it holds only in some cases, which a command or a path does not show",
  content: "it is about code or what a file holds",
  unnamed: "it names no command or path",
  untimed: "it does not say when the command is due",
};

/** The orders that their author means to be kept: "never", "ask first", "always", "must". */
function firmOrders(statement: Statement): Order[] {
  const { segments, orders } = understand(statement);
  const bans = segments.flatMap(bansIn).filter(({ force, favoured }) => force !== "avoid" && !favoured);
  const opensWithNo = ({ verbs, follows, host }: Order): boolean => verbs.length > 0 || !(follows || host);
  const firm = [...bans, ...orders.filter(({ force }) => force === "must")];
  return firm.filter((order) => opensWithNo(order) && wordsIn(order).length > 0);
}

function suggestionFor(order: Order, obstacle: Obstacle): string | undefined {
  const names = wordsIn(order)
    .filter(isName)
    .map(({ text }) => text);
  const [command, path] = [names.find(isCommand), names.find(isPath)];
  if (obstacle === "content") return undefined;
  if (order.force === "must") {
    const isCheck = some(order.verbs, "run", "pass") || obstacle === "untimed";
    return isCheck ? `Run \`${command ?? "<command>"}\` before committing.` : undefined;
  }
  const stance = (verb: string, gerund: string): string =>
    obstacle === "conditional" || order.force === "ask" ? `Ask before ${gerund}` : `Never ${verb}`;
  if (command || some(order.verbs, "run")) return `${stance("run", "running")} \`${command ?? "<command>"}\`.`;
  if (!path && !some(wordsIn(order), "file", "generate")) return undefined;
  if (some(order.verbs, "commit")) return `${stance("commit", "committing")} \`${path ?? "<path>"}\`.`;
  return some(order.verbs, "edit") ? `${stance("edit", "editing")} \`${path ?? "<path>"}\`.` : undefined;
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

/** Says why a statement gave no rule, if it is a firm one. */
export function whyUnrecognized(statement: Statement, findings: readonly Finding[]): Unrecognized | undefined {
  if (["heading", "comment", "line"].includes(statement.layout)) return undefined;
  if (wordingOf(statement).length > LONGEST_SENTENCE && soundsFirm(statement.text)) {
    return { sentence: cited(statement), reason: `it is over ${LONGEST_SENTENCE} characters long, and must be split` };
  }
  const [order] = firmOrders(statement);
  if (!order) return undefined;
  const obstacle = findings[0]?.obstacle ?? (wordsIn(order).some(isName) ? "content" : "unnamed");
  const suggestion = suggestionFor(order, obstacle);
  return { sentence: cited(statement, order.basis), reason: REASONS[obstacle], ...(suggestion && { suggestion }) };
}
