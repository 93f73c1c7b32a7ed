// Commander takes longer to load than a decision takes to make, so the usual forms of `check` are read without it.
import { type CachedEntry, finishRun } from "../io/cached-run.ts";
import { type Options, SHARED_OPTIONS } from "./command.ts";
import { checkCommand } from "./commands/enforce/check.ts";
import { execute } from "./execute.ts";

export interface Arguments {
  readonly operands: readonly string[];
  readonly given: Readonly<Record<string, unknown>>;
}

/** Parses options, and operands after `--`, as commander would. Returns undefined for any other form. */
export function readPlainArguments(own: Options | undefined, args: readonly string[]): Arguments | undefined {
  const options = new Map(Object.entries<Options[string]>({ ...SHARED_OPTIONS, ...own }));
  const given: Record<string, unknown> = {};
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined && word !== "--"; word = rest.shift()) {
    const equals = word.indexOf("=");
    const name = word.slice("--".length, equals < 0 ? undefined : equals);
    const option = word.startsWith("--") ? options.get(name) : undefined;
    if (!option || (name in given && !("repeatable" in option))) return undefined;
    if (!("value" in option)) {
      if (equals >= 0) return undefined;
      given[name] = true;
      continue;
    }
    const value = equals < 0 ? rest.shift() : word.slice(equals + 1);
    if (value === undefined || "choices" in option || (equals < 0 && value.startsWith("-"))) return undefined;
    given[name] = "repeatable" in option ? [...((given[name] as string[] | undefined) ?? []), value] : value;
  }
  return { operands: rest, given };
}

/** Runs `policy check` without commander. */
export const start: CachedEntry["start"] = async (self, args) => {
  const read = readPlainArguments(checkCommand.options, args);
  if (!read) return undefined;
  const exit = await execute(checkCommand, read.operands, read.given);
  return finishRun(self, { exit, codePath: [exit, ...Object.keys(read.given).toSorted()].join(" ") });
};
