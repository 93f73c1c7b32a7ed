// Splits SQL into statements, and tells what each does. It reads tokens and no full grammar, so that it serves every
// database: a word in a string, a comment or a quoted name is never taken for a keyword.

/** MySQL has backslash escapes in strings, and `#` comments. */
export type SqlDialect = "standard" | "mysql";

export interface SqlStatement {
  readonly sql: string;
  /** The verb in lower case, with the kind of object after `drop`, `create` and `alter`: `delete`, `drop table`. */
  readonly operation: string;
  /** It deletes or updates every row, or grants everything on every database. */
  readonly unbounded: boolean;
}

interface Token {
  /** In lower case, unless it is a literal. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const escapedString = (quote: string): string => String.raw`${quote}(?:[^${quote}\\]+|\\[^])*${quote}?`;
/** Besides `;`: a client's own command, such as `\c shop` or `.mode csv`, and the `GO` of SQL Server. */
const SEPARATOR = String.raw`;|\\g\b|\\.*|^\.[a-z].*|^go[ \t\r]*$`;
const BLOCK_COMMENT = String.raw`\/\*[^]*?(?:\*\/|(?![^]))`;
const DOLLAR_STRING = String.raw`\$(?<tag>\w*)\$[^]*?(?:\$\k<tag>\$|(?![^]))`;
const QUOTED_NAME = String.raw`\x60[^\x60]*\x60?|\[[\w ]*\]`;

function tokenPattern(comment: string, literal: string): RegExp {
  const groups = `(?<comment>${comment})|(?<separator>${SEPARATOR})|(?<literal>${literal}|${QUOTED_NAME})`;
  return new RegExp(String.raw`${groups}|[\w$\0\x80-\uffff]+|\S`, "gim");
}

const TOKENS: Readonly<Record<SqlDialect, RegExp>> = {
  standard: tokenPattern(`--.*|${BLOCK_COMMENT}`, `e${escapedString("'")}|'[^']*'?|"[^"]*"?|${DOLLAR_STRING}`),
  // MySQL runs what stands between `/*!` and `*/`.
  mysql: tokenPattern(
    String.raw`--(?!\S).*|#.*|\/\*!\d*|\*\/|${BLOCK_COMMENT}`,
    `${escapedString("'")}|${escapedString('"')}`,
  ),
};

function splitStatements(sql: string, dialect: SqlDialect): Token[][] {
  const statements: Token[][] = [[]];
  for (const { 0: typed, index: start, groups = {} } of sql.matchAll(TOKENS[dialect])) {
    const text = groups.literal ?? typed.toLowerCase();
    if (groups.separator) statements.push([]);
    else if (!groups.comment) statements.at(-1)?.push({ text, start, end: start + typed.length });
  }
  return statements.filter((tokens) => tokens.length > 0);
}

/** The words of a clause that stand outside its brackets. It ends at a bracket that it did not open. */
function outerWords(words: readonly string[]): string[] {
  const outer: string[] = [];
  let depth = 0;
  for (const word of words) {
    if (word === ")" && depth === 0) break;
    if (word === "(" || word === ")") depth += word === "(" ? 1 : -1;
    else if (depth === 0) outer.push(word);
  }
  return outer;
}

const ALWAYS_TRUE = /^(?:true|1|(\d+|'\w*') = \1)(?: returning .*)?$/;

function isUnbounded([verb, ...rest]: readonly string[]): boolean {
  if (verb === "grant") return rest[0] === "all" && rest.join(" ").includes("on * . *");
  if (verb !== "delete" && verb !== "update") return false;
  const outer = outerWords(rest);
  const where = outer.indexOf("where");
  return where < 0 ? !outer.includes("join") : ALWAYS_TRUE.test(outer.slice(where + 1).join(" "));
}

/** What `ALTER TABLE … DROP` can remove without losing data. */
const CONSTRAINTS = ["constraint", "index", "key", "primary", "foreign", "check", "default", "not", "identity"];

function operationOf(words: readonly string[]): string {
  const [verb = "", second = "", ...rest] = words;
  if (verb === "alter" && second === "table") {
    if (rest.some((word, at) => word === "drop" && !CONSTRAINTS.includes(rest[at + 1] ?? ""))) return "drop column";
  }
  const object = second === "or" ? rest[1] : second;
  return ["drop", "create", "alter"].includes(verb) && object ? `${verb} ${object}` : verb;
}

const CHANGES = ["drop", "truncate", "delete", "update", "alter"];
/** In a statement that starts with one of these, a later verb is only named, or is part of that statement. */
const NAMES_VERBS = ["explain", "show", "describe", "help", "grant", "revoke", "create", "alter", "insert", "merge"];
const BEFORE_NO_STATEMENT = ["for", "on", "do", "key", "as", ".", ","];

/** The places where a change starts inside a statement, as in `WITH … DELETE`, `IF … DROP` or `EXPLAIN ANALYZE`. */
function innerStarts(words: readonly string[]): number[] {
  const runsExplained = words[0] === "explain" && words.slice(1, 8).includes("analyze");
  if (NAMES_VERBS.includes(words[0] ?? "") && !runsExplained) return [];
  return words.flatMap((word, at) => {
    const isKeyword = at > 0 && CHANGES.includes(word) && !BEFORE_NO_STATEMENT.includes(words[at - 1] ?? "");
    return isKeyword && !["(", ",", "set", undefined].includes(words[at + 1]) ? at : [];
  });
}

function statementsOf(tokens: readonly Token[], source: string, dialect: SqlDialect): SqlStatement[] {
  const words = tokens.map(({ text }) => text);
  const body = words[0] === "do" ? words.find((word) => word.startsWith("$")) : undefined;
  const sql = source.slice(tokens[0]?.start, tokens.at(-1)?.end);
  const starts = [0, ...innerStarts(words)];
  const own = starts.map((start, at) => {
    const clause = words.slice(start, starts[at + 1]);
    return { sql, operation: operationOf(clause), unbounded: isUnbounded(clause) };
  });
  // PostgreSQL runs the body of `DO $$ … $$` at once. Without its dollar signs it holds no further body.
  return body === undefined ? own : [...own, ...readSql(body.replace(/\$\w*\$/g, " "), dialect)];
}

export function readSql(sql: string, dialect: SqlDialect): SqlStatement[] {
  return splitStatements(sql, dialect).flatMap((tokens) => statementsOf(tokens, sql, dialect));
}
