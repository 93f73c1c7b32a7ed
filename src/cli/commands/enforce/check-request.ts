import { isRecord, unique } from "../../../base/collections.ts";
import { badArguments } from "../../../base/errors.ts";
import { joined, quoted } from "../../../base/text.ts";
import { changedSince, stagedPaths } from "../../../io/changed-paths.ts";
import { OPERATIONS, type Request, REQUEST_FIELDS, requestField, type RequestField } from "../../../ir/request.ts";
import type { CommandCall, Options } from "../../command.ts";

type Dashed<Name> = Name extends `${infer A}_${infer B}` ? `${A}-${B}` : Name;
type Fields = typeof REQUEST_FIELDS;
type FieldOptions = { [Name in Exclude<keyof Fields, "argv"> as Dashed<Name>]: Fields[Name]["flag"] };

const FLAGGED = Object.entries<RequestField>(REQUEST_FIELDS).flatMap(([name, { flag, type }]) =>
  flag ? { name, type, flag, option: name.replaceAll("_", "-") as keyof FieldOptions } : [],
);

export const REQUEST_OPTIONS = {
  ...(Object.fromEntries(FLAGGED.map(({ option, flag }) => [option, flag])) as FieldOptions),
  staged: { help: "take the diff from git's index" },
  base: {
    value: "ref",
    help: "take the diff from git: all that has changed since the branch left this ref, whose policy holds too",
  },
} as const satisfies Options;

type RequestCall = CommandCall<typeof REQUEST_OPTIONS>;

/** These are text even where they look like a number, as a branch named `2.0` does. */
const TEXT_FACTS = ["branch", "host", "cwd", "date"];

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function inputOf(text: string | undefined): Request["input"] {
  const input = text === undefined ? {} : parseJson(text);
  if (!isRecord(input)) throw badArguments('--input takes a JSON object, such as `{"amount": 5}`');
  return input;
}

function factOf(pair: string): [string, unknown] {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (key === undefined || text === undefined) throw badArguments(`--context takes KEY=VALUE, not ${quoted(pair)}`);
  return [key, TEXT_FACTS.includes(key) ? text : (parseJson(text) ?? text)];
}

/** Undefined unless a flag asks for git's diff. */
export function changedInGit({ root, flags: { staged, base } }: RequestCall): string[] | undefined {
  if (!staged && base === undefined) return undefined;
  return unique([...(staged ? stagedPaths(root) : []), ...(base === undefined ? [] : changedSince(root, base))]);
}

export function requestOf(call: RequestCall, fromGit: readonly string[] | undefined): Request {
  const { flags, operands, cwd } = call;
  const { capability, input, context, changed } = flags;
  if (FLAGGED.some(({ type, option }) => type === "name" && flags[option] === "") || changed.includes("")) {
    throw badArguments("a path or a capability cannot be empty");
  }
  if (input !== undefined && capability === undefined) throw badArguments("--input needs --capability");

  const request: Request = {
    ...Object.fromEntries(FLAGGED.map(({ name, option }) => [name, flags[option]])),
    argv: operands.length > 0 ? operands : undefined,
    changed: fromGit || changed.length > 0 ? [...changed, ...(fromGit ?? [])] : undefined,
    input: inputOf(input),
    context: { cwd, ...Object.fromEntries(context.map(factOf)) },
  };
  if (OPERATIONS.every((name) => request[name] === undefined)) {
    const options = FLAGGED.flatMap(({ name, option }) => (requestField(name)?.isOperation ? `--${option}` : []));
    throw badArguments(`say what to check: a command after \`--\`, or ${joined(options, "or")}`);
  }
  return request;
}
