// Computes the values of expressions that are built from literals and from names that hold them.
import { append, uniqueBy } from "../../../base/collections.ts";
import { LIMITS } from "../../../base/limits.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import type { CallExpression, CodeExpression, CodeSummary } from "./syntax.ts";

/** A module, a function, or an object that is known by its type: a `pathlib.Path`, an open `file` or a `str`. */
export interface Reference {
  readonly name: string;
  /** For an object or its method: the object's path or text, which a call takes as its first argument. */
  readonly self?: string;
}

export type CodeValue = string | readonly string[] | Reference;

export interface ResolvedCall {
  readonly name: string;
  readonly args: readonly CodeValue[];
  readonly options: ReadonlyMap<string, CodeValue>;
}

export const OPENS_FILE = /^(?:(?:builtins\.|io\.|codecs\.|gzip\.|fs\.|pathlib\.Path\.)?open)$/;
const CHANGES_LIST = /^(?:append|extend|insert|remove|pop|push|unshift|shift|splice)$/;

/** No more than these many elements of a list, or calls of a function, are followed. */
const MAX_ROUNDS = 64;

export function isList(value: CodeValue | undefined): value is readonly string[] {
  return Array.isArray(value);
}

/** The text of a string or of a path. */
export function stringOf(value: CodeValue | undefined): string {
  if (typeof value === "string") return value;
  return !isList(value) && value?.name === "pathlib.Path" ? (value.self ?? UNKNOWN) : UNKNOWN;
}

export function modeOf(call: ResolvedCall): string {
  return stringOf(call.args[1] ?? call.options.get("mode") ?? "r");
}

/** One name for the variants of a function: `fs.rm` for `rmSync` of `node:fs`, and for `rm` of `fs/promises`. */
function canonicalName(name: string): string {
  return name.replace(/^node:|[./]promises\b|\.default\b|(?<=^fs)-extra|Sync$/g, "").replace(/^Path\b/, "pathlib.Path");
}

/** An absolute part discards those before it. */
function joinPaths(parts: readonly string[]): string {
  return parts.reduce((path, part) => (part.startsWith("/") ? part : `${path}/${part}`), ".");
}

/** What a call returns, for the functions that only build a path, a module or a list of words. */
function resultOf(call: ResolvedCall, home: string): CodeValue {
  const { name } = call;
  const texts = call.args.map(stringOf);
  const [first = UNKNOWN] = texts;
  const path = (self: string): Reference => ({ name: "pathlib.Path", self });
  if (OPENS_FILE.test(name)) return { name: modeOf(call).includes("a") ? "appended file" : "file", self: first };
  switch (name) {
    case "require":
    case "__import__":
      return { name: first };
    case "str":
      return first;
    case "pathlib.Path":
    case "pathlib.Path.joinpath":
    case "pathlib.Path.resolve":
    case "pathlib.Path.absolute":
    case "pathlib.Path.cwd":
      return path(joinPaths(texts));
    case "os.path.join":
    case "os.path.abspath":
    case "os.getcwd":
    case "path.resolve":
    case "process.cwd":
      return joinPaths(texts);
    case "path.join":
      return texts.join("/");
    case "pathlib.Path.home":
    case "os.homedir":
      return path(home);
    case "pathlib.Path.expanduser":
    case "os.path.expanduser":
      return path(first.replace(/^(?:\.\/)?~(?=\/|$)/, () => home));
    case "shlex.split":
    case "str.split":
      return /["'\\]/.test(first) || (texts[1] ?? " ") !== " " ? UNKNOWN : first.trim().split(/\s+/);
    default:
      return UNKNOWN;
  }
}

function concatenated(values: readonly CodeValue[]): CodeValue {
  const joined = values.some(isList)
    ? values.flatMap((value) => (isList(value) ? value : UNKNOWN))
    : values.map(stringOf).join("");
  return joined.length > LIMITS.scriptBytes / (isList(joined) ? 100 : 1) ? UNKNOWN : joined;
}

interface Round {
  readonly calls: readonly ResolvedCall[];
  /** A loop has a further element, or a function a further call. */
  readonly hasNext: boolean;
}

interface NameUses {
  /** The names on which a method that changes a list is called. */
  readonly changedLists: ReadonlySet<string>;
  readonly callsByName: ReadonlyMap<string, readonly CallExpression[]>;
}

function nameUsesIn(calls: readonly CallExpression[]): NameUses {
  const changedLists = new Set<string>();
  const callsByName = new Map<string, CallExpression[]>();
  for (const call of calls) {
    const { callee } = call;
    if (callee.kind === "name") append(callsByName, callee.name, call);
    if (callee.kind === "member" && callee.object.kind === "name" && CHANGES_LIST.test(callee.name))
      changedLists.add(callee.object.name);
  }
  return { changedLists, callsByName };
}

/** In round `n`, a loop's variable is the `n`th element, and a parameter is the argument of the `n`th call. */
function resolveRound({ calls, bindings }: CodeSummary, uses: NameUses, home: string, round: number): Round {
  const { changedLists, callsByName } = uses;
  const values = new Map<CodeExpression, CodeValue>();
  let hasNext = false;

  function inThisRound<T>(choices: readonly T[]): T | undefined {
    hasNext ||= choices.length > round + 1;
    return choices[Math.min(round, choices.length - 1)];
  }

  /** A name has the last value that it was given. A function may also use one that is given only after it. */
  function valueOfName(name: string, assigned: number): CodeValue {
    const bound = bindings.get(name);
    if (!bound) return { name };
    const last = assigned > 0 || bound.length === 1 ? bound[Math.max(assigned - 1, 0)] : undefined;
    const value = last ? valueOf(last) : UNKNOWN;
    return isList(value) && changedLists.has(name) ? UNKNOWN : value;
  }

  function resolve({ callee, args, options }: CallExpression): ResolvedCall {
    const target = valueOf(callee);
    const { name, self }: Reference = typeof target === "string" || isList(target) ? { name: "" } : target;
    return {
      name: canonicalName(name),
      args: [...(self === undefined ? [] : [self]), ...args.map(valueOf)],
      options: new Map([...(options ?? [])].map(([key, option]) => [key, valueOf(option)])),
    };
  }

  function compute(expression: CodeExpression): CodeValue {
    switch (expression.kind) {
      case "string":
        return expression.text;
      case "name":
        return valueOfName(expression.name, expression.assigned);
      case "element": {
        const list = valueOf(expression.list);
        return (isList(list) ? inThisRound(list) : undefined) ?? UNKNOWN;
      }
      case "parameter": {
        const argument = inThisRound(callsByName.get(expression.owner) ?? [])?.args[expression.index];
        return argument ? valueOf(argument) : UNKNOWN;
      }
      case "import":
        return { name: expression.name };
      case "member": {
        const object = valueOf(expression.object);
        if (typeof object === "string") return { name: `str.${expression.name}`, self: object };
        return isList(object) ? UNKNOWN : { ...object, name: `${object.name}.${expression.name}` };
      }
      case "list":
        return expression.items.map((item) => stringOf(valueOf(item)));
      case "concat":
        return concatenated(expression.items.map(valueOf));
      case "call":
        return resultOf(resolve(expression), home);
    }
  }

  function valueOf(expression: CodeExpression): CodeValue {
    if (!values.has(expression)) {
      // An expression that depends on itself is unknown.
      values.set(expression, UNKNOWN);
      values.set(expression, compute(expression));
    }
    return values.get(expression) ?? UNKNOWN;
  }

  const resolved = calls.map(resolve);
  return { calls: resolved, hasNext };
}

/** Each call of the code, with its function's full name, once for each set of values that its arguments have. */
export function resolveCalls(summary: CodeSummary, home: string): ResolvedCall[] {
  const uses = nameUsesIn(summary.calls);
  const rounds = [resolveRound(summary, uses, home, 0)];
  while (rounds.at(-1)?.hasNext && rounds.length < MAX_ROUNDS)
    rounds.push(resolveRound(summary, uses, home, rounds.length));
  return summary.calls.flatMap((_, at) => {
    const variants = rounds.flatMap(({ calls }) => calls[at] ?? []);
    if (variants.length === 1) return variants;
    return uniqueBy(variants, ({ name, args, options }) => JSON.stringify([name, args, ...options]));
  });
}
