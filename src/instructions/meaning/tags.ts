// What a statement's words tell before it is parsed. Tagging a sentence costs far less than parsing and reading it.
import { tagsOf } from "../../../grammar/sentence/tagger.ts";
import type { Tag } from "../../../grammar/sentence/tokens.ts";
import { oncePerStatement, type Statement } from "../outline/statement.ts";
import { wordingOf } from "./wordings.ts";

/** Longer sentences are not parsed, which bounds the work for one sentence. */
export const MAX_SENTENCE_LENGTH = 1200;

interface TaggedStatement {
  /** The English that was tagged. */
  readonly wording: string;
  /** Empty if the statement is too long to parse. */
  readonly tags: readonly Tag[];
  readonly senses: readonly Tag["sense"][];
  /** The commands, flags, paths and identifiers. */
  readonly names: readonly string[];
}

export const tagged = oncePerStatement((statement: Statement): TaggedStatement => {
  const wording = wordingOf(statement);
  const tags = wording.length > MAX_SENTENCE_LENGTH ? [] : tagsOf(wording);
  const senses: Tag["sense"][] = [];
  const names: string[] = [];
  for (const { sense, text } of tags) {
    if (sense === "code" || sense === "name") names.push(text);
    else if (sense !== "unknown") senses.push(sense);
  }
  return { wording, tags, senses, names };
});

export function hasSense(statement: Statement, wanted: readonly Tag["sense"][]): boolean {
  const { senses } = tagged(statement);
  for (let at = 0; at < wanted.length; at++) if (senses.includes(wanted[at])) return true;
  return false;
}

/** Whether a statement may call for consent: "ask first", "needs approval", "only on request"; not "instructions". */
function mayAsk(statement: Statement): boolean {
  const { tags, senses } = tagged(statement);
  if (senses.includes("only"))
    return senses.includes("ask") || senses.includes("person") || statement.text.includes("request");
  if (!senses.includes("ask")) return false;
  return (
    senses.includes("must") ||
    senses.includes("obtain") ||
    tags.some((tag) => tag.sense === "ask" && tag.class === "Verb")
  );
}

/** A statement for which this is false has no ban of its own. */
export function mayForbid(statement: Statement): boolean {
  return hasSense(statement, ["never", "avoid", "protected", "not", "insteadOf", "prefer"]) || mayAsk(statement);
}
