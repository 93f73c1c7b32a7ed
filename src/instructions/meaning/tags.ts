// What a statement's words tell before it is parsed. Tagging a sentence costs far less than parsing and reading it.
import { tagsOf } from "../../../grammar/sentence/tagger.ts";
import type { Tag } from "../../../grammar/sentence/tokens.ts";
import { weaklyMemoised } from "../../base/collections.ts";
import type { Statement } from "../outline/statement.ts";
import { wordingOf } from "./wordings.ts";

/** Longer sentences are not parsed, which bounds the work for one sentence. */
export const MAX_SENTENCE_LENGTH = 1200;

interface TaggedStatement {
  /** The English that was tagged. */
  readonly wording: string;
  /** Empty if the statement is too long to parse. */
  readonly tags: readonly Tag[];
  readonly senses: ReadonlySet<Tag["sense"]>;
  /** The commands, flags, paths and identifiers. */
  readonly names: readonly string[];
}

export const tagged = weaklyMemoised((statement: Statement): TaggedStatement => {
  const wording = wordingOf(statement);
  const tags = wording.length > MAX_SENTENCE_LENGTH ? [] : tagsOf(wording);
  const [senses, names] = [new Set<Tag["sense"]>(), [] as string[]];
  for (const { sense, text } of tags) {
    if (sense === "code" || sense === "name") names.push(text);
    else if (sense !== "unknown") senses.add(sense);
  }
  return { wording, tags, senses, names };
});

export function hasSense(statement: Statement, wanted: readonly Tag["sense"][]): boolean {
  const { senses } = tagged(statement);
  for (let at = 0; at < wanted.length; at++) if (senses.has(wanted[at])) return true;
  return false;
}

/** Whether a statement may call for consent: "ask first", "needs approval", "only on request"; not "instructions". */
function mayAsk(statement: Statement): boolean {
  const { tags, senses } = tagged(statement);
  if (senses.has("only")) return senses.has("ask") || senses.has("person") || statement.text.includes("request");
  if (!senses.has("ask")) return false;
  return senses.has("must") || senses.has("obtain") || tags.some((tag) => tag.sense === "ask" && tag.class === "Verb");
}

/** A statement for which this is false has no ban of its own. */
export function mayForbid(statement: Statement): boolean {
  return hasSense(statement, ["never", "avoid", "protected", "not", "insteadOf", "prefer"]) || mayAsk(statement);
}
