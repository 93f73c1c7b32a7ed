// Database clients, and the statements that they are given.
import { listOf, uniqueBy } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { capability, isKnown, pathsOf } from "../path-effects.ts";
import type { Argument, Behaviour, ProgramCall, ProgramStep } from "../program.ts";
import { type SqlDialect, readSql } from "../sql.lazy.ts";

interface SqlSources {
  readonly dialect?: SqlDialect;
  /** The options whose values are SQL. */
  readonly flags?: readonly string[];
  /** The operands from this place on are SQL. */
  readonly firstOperand?: number;
}

/** A file that git tracks is the project's own way of doing things, and is not looked into. */
function textOfFile({ system, cwd }: ProgramCall, path: string): string {
  const text = system.readText(path) ?? UNKNOWN;
  const isUnread = text === UNKNOWN || text.length > LIMITS.scriptBytes || system.gitStatus(cwd.path).isTracked(path);
  return isUnread ? UNKNOWN : text;
}

/** A client that is given no statements by its arguments reads its input. */
function textsGiven(call: ProgramCall, given: readonly Argument[]): string[] {
  // `--file -` is the input.
  const named = call.valuesOf("--file").filter(({ text }) => text !== "-");
  const files = named.map((file) => ({ text: UNKNOWN, files: () => pathsOf(call.cwd, [file]) }));
  const sources: readonly Argument[] = [...given, ...files];
  const texts = (sources.length > 0 ? sources : listOf(call.input ?? [])).flatMap(
    (source) => source.files?.().map((path) => textOfFile(call, path)) ?? source.text,
  );
  for (const text of texts) call.spend(text.length);
  return texts;
}

/** One `db.query` for each statement, or one with no inputs if the statements are not known. */
function queryEffects(call: ProgramCall, texts: readonly string[], dialect: SqlDialect): ProgramStep[] {
  if (call.has("--help", "--version", "--dry-run")) return [];
  const statements = texts.flatMap((text) => readSql(text, dialect));
  if (statements.length === 0) return [capability("db.query")];
  return statements.map(({ sql, operation, unbounded }) =>
    capability("db.query", { ...(isKnown(sql) && { sql }), ...(isKnown(operation) && { operation, unbounded }) }),
  );
}

export function sqlClient({ dialect = "standard", flags = [], firstOperand = Infinity }: SqlSources): Behaviour {
  return (call) => {
    const given = [...call.valuesOf(...flags), ...call.operands.slice(firstOperand)];
    return queryEffects(call, textsGiven(call, given), dialect);
  };
}

/** A database in memory holds nothing that was there before. */
export function sqlite(call: ProgramCall): ProgramStep[] {
  const [database, ...statements] = call.operands;
  if (database?.text === ":memory:") return [];
  const first = call.valuesOf("-cmd").map(({ text }) => text);
  return queryEffects(call, [...first, ...textsGiven(call, [...call.valuesOf("-c", "-s"), ...statements])], "standard");
}

interface DatabaseCommand {
  readonly operation: string;
  readonly unbounded: boolean;
}

function commandEffects(commands: readonly DatabaseCommand[]): ProgramStep[] {
  const distinct = uniqueBy(commands, ({ operation, unbounded }) => `${operation} ${unbounded}`);
  return distinct.map((command) => capability("db.command", isKnown(command.operation) ? { ...command } : {}));
}

/** The first operand is the command. Without one, each line of the input starts with one. */
export function redisClient(call: ProgramCall): ProgramStep[] {
  // `--cluster call HOST:PORT COMMAND` runs the command on each node.
  const operands = call.operands.slice(call.has("--cluster") ? 2 : 0);
  const lines = textsGiven(call, operands.slice(0, 1)).flatMap((text) => text.split("\n"));
  const names = call.has("--help") ? [] : lines.flatMap((line) => /[^\s"']+/.exec(line)?.[0].toLowerCase() ?? []);
  return commandEffects(names.map((operation) => ({ operation, unbounded: false })));
}

const JS_STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|`[^`]*`?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
/** A call of a method with what shows that its filter is empty, or the first key of a command document. */
const MONGO_CALL = /\.(?:run|admin)Command\( ?\{ ?(\w+)|\. ?(\w+) ?\((?=( ?(?:\{ ?\} ?[,)]|\)))?)/g;
const CHANGES_MANY = ["deletemany", "updatemany", "remove"];

export function mongoShell(call: ProgramCall): ProgramStep[] {
  const code = textsGiven(call, call.valuesOf("--eval")).join("\n");
  const calls = code.replace(JS_STRING_OR_COMMENT, "''").replace(/\s+/g, " ").matchAll(MONGO_CALL);
  return commandEffects(
    Array.from(calls, ([, command, method, emptyFilter]) => {
      const operation = (command ?? method ?? "").toLowerCase();
      return { operation, unbounded: emptyFilter !== undefined && CHANGES_MANY.includes(operation) };
    }),
  );
}
