// Finds the types of Conventional Commit that a file allows. The list may be a paragraph away from the format.
import { unique } from "../../../base/collections.ts";
import type { Statement } from "../../outline/statement.ts";

const LIST_LABELS = [
  /\b(?:valid|allowed|accepted|supported|permitted|available) (?:commit )?(?:types|prefixes)/,
  /\b(?:types?|prefixes|labels)`?(?: \(\w+\))?:/,
  /\btypes? (?:is |are |must be )?(?:one of|are\b)/,
  /^(?:commit )?types$/,
];
const LIST_LABEL = new RegExp(LIST_LABELS.map(({ source }) => source).join("|"), "i");

/** Words that mark a list as examples. */
export const OPEN_ENDED = /\b(?:common|typical|usual|e\.g|etc|such as|like|examples?|includ\w+)\b|\.\.\.|…/i;

const MAX_ITEMS = 40;

/** The closed list that the statement at `at` gives, in its own words or in the items below it. */
function listAt(statements: readonly Statement[], at: number): string[] {
  const label = statements[at];
  const found = label && LIST_LABEL.exec(label.text);
  if (!found) return [];
  const end = found.index + found[0].length;
  const rest = label.text.slice(end).replace(/\([^()]*\)|\bscopes?\b.*/gi, "");
  if (OPEN_ENDED.test(label.text.slice(0, end) + rest)) return [];
  const items = statements
    .slice(at + 1, at + MAX_ITEMS)
    .filter(({ leads, layout }) => layout !== "prose" && leads.slice(0, 2).includes(label))
    .map(({ text }) => /^`?([a-z]+)/.exec(text)?.[1]);
  const listed = [...(rest.match(/`[^`]+`/g) ?? [rest]), ...items].join(" ");
  const types: string[] = listed.match(/\b(?!or\b|and\b)[a-z][a-z\d]+\b/g) ?? [];
  return types.includes("feat") && types.includes("fix") && types.length > 3 ? types : [];
}

/** The types of the file's closed lists and of its examples. Empty if it has no closed list. */
export function commitTypesIn(statements: readonly Statement[]): string[] {
  const listed = statements.flatMap((_, at) => listAt(statements, at));
  if (listed.length === 0) return [];
  const examples = statements.flatMap(
    ({ text }) => text.match(/(?<=[`"'])(?!type\b)[a-z]+(?=\([\w/-]+\)!?: \w)/g) ?? [],
  );
  return unique([...listed, ...examples]);
}
