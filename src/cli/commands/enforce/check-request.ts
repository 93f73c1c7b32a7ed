import { isRecord, unique } from "../../../base/collections.ts";
import { badArguments } from "../../../base/errors.ts";
import { quoted } from "../../../base/text.ts";
import { changedSince, stagedPaths } from "../../../io/changed-paths.ts";
import type { Request } from "../../../ir/request.ts";
import type { CommandCall, Options } from "../../command.ts";

export const REQUEST_OPTIONS = {
  shell: { value: "text", help: "a shell script; it is parsed and never run" },
  path: { value: "path", help: "a file to write" },
  read: { value: "path", help: "a file to read" },
  changed: { value: "path", repeatable: true, help: "a path in the diff to land, relative to the project" },
  staged: { help: "take the diff from git's index" },
  base: {
    value: "ref",
    help: "take the diff from git: all that has changed since the branch left this ref, whose policy holds too",
  },
  ran: { value: "check", repeatable: true, help: "a check that has passed, by its name or as its command" },
  capability: { value: "name", help: "a capability, such as payments.refund" },
  input: { value: "json", help: "the capability's arguments, as an object" },
  context: { value: "key=value", repeatable: true, help: "a fact for conditions, such as branch=main" },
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
  const { shell, path, read, capability, input, context, ran, changed } = call.flags;
  if ([path, read, capability, ...changed].includes("")) throw badArguments("a path or a capability cannot be empty");
  if (input !== undefined && capability === undefined) throw badArguments("--input needs --capability");

  const argv = call.operands.length > 0 ? call.operands : undefined;
  const diff = fromGit || changed.length > 0 ? [...changed, ...(fromGit ?? [])] : undefined;
  const operations = { argv, shell, path, read, changed: diff, capability };
  if (Object.values(operations).every((operation) => operation === undefined)) {
    throw badArguments(
      "say what to check: a command after `--`, or --shell, --path, --read, --changed or --capability",
    );
  }
  return {
    ...operations,
    ran,
    input: inputOf(input),
    context: { cwd: call.cwd, ...Object.fromEntries(context.map(factOf)) },
  };
}
