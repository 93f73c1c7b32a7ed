import { isRecord, once, unique } from "../../../base/collections.ts";
import { badArguments } from "../../../base/errors.ts";
import { joined, parseJson, quoted } from "../../../base/text.ts";
import { changedSince, mergeBaseWith, stagedPaths } from "../../../io/changed-paths.ts";
import { commitsSince, committedOnBranch, isTopicBranch, readChanges } from "../../../io/git-changes.lazy.ts";
import { OPERATIONS, type Request, REQUEST_FIELDS, requestField, type RequestField } from "../../../ir/request.ts";
import type { GitChanges } from "../../../ir/written.ts";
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

const ENV = "env.";

function inputOf(text: string | undefined): Request["input"] {
  const input = text === undefined ? {} : parseJson(text);
  if (!isRecord(input)) throw badArguments('--input takes a JSON object, such as `{"amount": 5}`');
  return input;
}

function factOf(pair: string): [string, unknown] {
  const [, key, text] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (key === undefined || text === undefined) throw badArguments(`--context takes KEY=VALUE, not ${quoted(pair)}`);
  return [key, TEXT_FACTS.includes(key) || key.startsWith(ENV) ? text : (parseJson(text) ?? text)];
}

/** `env.NAME=value` sets one variable of `context.env`. */
function contextOf(pairs: readonly string[]): Request["context"] {
  const facts = pairs.map(factOf);
  const variables = facts.flatMap(([key, value]) => (key.startsWith(ENV) ? [[key.slice(ENV.length), value]] : []));
  const others = Object.fromEntries(facts.filter(([key]) => !key.startsWith(ENV)));
  return variables.length > 0 ? { ...others, env: Object.fromEntries(variables) } : others;
}

/** Undefined unless a flag asks for git's diff. */
export function changedInGit({ root, flags: { staged, base } }: RequestCall): GitChanges | undefined {
  if (!staged && base === undefined) return undefined;
  const inIndex = new Set(staged ? stagedPaths(root) : []);
  const start = base === undefined ? undefined : mergeBaseWith(root, base);
  const paths = unique([...inIndex, ...(start === undefined ? [] : changedSince(root, start))]);
  const changes = once(() =>
    readChanges({ root, paths, base: start ?? "HEAD", isStaged: (path) => inIndex.has(path) }),
  );
  return {
    paths,
    moment: start === undefined ? "commit" : undefined,
    changeOf: (path) => changes().changeOf(path),
    revisionsOf: (wanted) => changes().revisionsOf(wanted),
    changedOnBranch: () => (start === undefined ? committedOnBranch(root) : []),
    commits: once(() => (start === undefined ? [] : commitsSince(root, start))),
    isTopicBranch: (name) => base !== undefined && isTopicBranch(name, base),
  };
}

export function requestOf(call: RequestCall, fromGit: readonly string[] | undefined): Request {
  const { flags, operands, cwd } = call;
  const { capability, input, context, changed } = flags;
  if (FLAGGED.some(({ type, option }) => type === "name" && flags[option] === "") || changed.includes("")) {
    throw badArguments("a path or a capability cannot be empty");
  }
  // Quoted whole, a command would be the name of one program, which no rule matches.
  if (operands.length === 1 && /^[\w.-]+ /.test(operands[0] ?? "")) {
    throw badArguments("after `--`, a command is given word by word; give a command in quotes to --shell");
  }
  if (input !== undefined && capability === undefined) throw badArguments("--input needs --capability");

  const request: Request = {
    ...Object.fromEntries(FLAGGED.map(({ name, option }) => [name, flags[option]])),
    argv: operands.length > 0 ? operands : undefined,
    changed: fromGit || changed.length > 0 ? [...changed, ...(fromGit ?? [])] : undefined,
    input: inputOf(input),
    context: { cwd, ...contextOf(context) },
  };
  for (const { name, option } of FLAGGED) {
    const needs = requestField(name)?.needs;
    if (needs && flags[option] !== undefined && request[needs] === undefined)
      throw badArguments(`--${option} needs --${needs}`);
  }
  if (OPERATIONS.every((name) => request[name] === undefined)) {
    const options = FLAGGED.flatMap(({ name, option }) => (requestField(name)?.isOperation ? `--${option}` : []));
    throw badArguments(`say what to check: a command after \`--\`, or ${joined(options, "or")}`);
  }
  return request;
}
