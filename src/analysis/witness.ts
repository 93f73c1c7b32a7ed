// From a model to a request that a person could type, and from there back through the engine.
import { isRecord, listOf, unique } from "../base/collections.ts";
import { pathWithin, segmentsOf } from "../base/paths.ts";
import { evaluateOperations } from "../engine/operations.ts";
import type { RuleIndex } from "../engine/rule-index.ts";
import { evalContextOf } from "../engine/context.ts";
import { combine, type Match, type Verdict } from "../engine/verdict.ts";
import type { Request } from "../ir/request.ts";
import type { Rule, RuleKind } from "../ir/rule.ts";
import { mergeSettings } from "../ir/settings.ts";
import { EMPTY_SYSTEM } from "../ir/system.ts";
import { type Model, valueOf } from "./solver/logic/formula.ts";
import { COMMAND } from "./solver/variables/command.ts";
import { ACCESS, CAPABILITY, CWD, PATH } from "./solver/variables/text.ts";

type Fields = Record<string, unknown>;

export const REPLAY_COST = 60;

function withField(fields: unknown, [key, ...deeper]: readonly string[], value: unknown): unknown {
  if (key === undefined) return isRecord(value) && isRecord(fields) ? fields : value;
  const own = isRecord(fields) ? fields : {};
  return { ...own, [key]: withField(Object.hasOwn(own, key) ? own[key] : undefined, deeper, value) };
}

function fieldsUnder(root: "input" | "context", model: Model): Fields {
  const set = [...model].filter(([name, { value }]) => name.startsWith(`${root}.`) && value !== undefined);
  return set.reduce<Fields>(
    (fields, [name, { value }]) => withField(fields, name.split(".").slice(1), value) as Fields,
    {},
  );
}

/** A command's inputs come from its words. */
function wordsFor({ argv, url, host, name, branch }: Fields, words: readonly string[]): string[] {
  const address = url ?? (typeof host === "string" ? `https://${host}/` : undefined);
  const lacksRemote = words.findLast((word) => !word.startsWith("-")) === "push";
  const remote = branch !== undefined && lacksRemote ? "origin" : undefined;
  const needed = [...listOf(argv), address, name, remote, branch].filter((word) => typeof word === "string");
  return [...words, ...unique(needed).filter((word) => !words.includes(word))];
}

/** As it would be typed in `cwd`, on any machine. */
function typedPath(path: string, cwd: string): string {
  const inHome = pathWithin(EMPTY_SYSTEM.home, path);
  if (inHome !== undefined) return `~/${inHome}`;
  if (path.startsWith("/")) return path;
  const below = pathWithin(cwd, path);
  if (below !== undefined) return below || ".";
  const up = "../".repeat(segmentsOf(cwd).length);
  return cwd.startsWith("/") ? `${EMPTY_SYSTEM.root}/${path}` : up + path.replace(/^~\//, "./$&");
}

function operationOf(kind: RuleKind, model: Model): Request {
  const [path, input] = [valueOf(model, PATH), fieldsUnder("input", model)];
  if (kind === "command") return { argv: wordsFor(input, valueOf(model, COMMAND).argv) };
  if (kind === "capability") return { capability: valueOf(model, CAPABILITY), input };
  const access = kind === "protected_path" ? valueOf(model, ACCESS) : "commit";
  if (access === "commit") return { changed: [path] };
  return { [access === "read" ? "read" : "path"]: typedPath(path, valueOf(model, CWD)) };
}

/** The request that a model stands for, to rules of this kind. */
export function requestOf(kind: RuleKind, model: Model): Request {
  const cwd = valueOf(model, CWD);
  const values = { ...fieldsUnder("context", model), ...(cwd === CWD.initial ? {} : { cwd }) };
  return { ...operationOf(kind, model), ...(Object.keys(values).length > 0 ? { context: values } : {}) };
}

const SETTINGS = mergeSettings([]);

/** For a few rules, which need no index. */
export function ruleIndexFor(rules: readonly Rule[]): RuleIndex {
  return { settings: SETTINGS, rulesAt: () => rules };
}

/** What `decide` bases its answer on, on a machine with nothing on it. */
export function replay(ruleIndex: RuleIndex, request: Request): Verdict {
  const operations = evaluateOperations(evalContextOf(ruleIndex, EMPTY_SYSTEM, request.context), request);
  return combine(operations.map(([, verdict]) => verdict));
}

/** The matches on the request itself, and not on a command that it wraps or is rewritten to. */
export function directMatches(rules: readonly Rule[], request: Request): Match[] {
  const typed = request.argv?.join("\0");
  const { matches } = replay(ruleIndexFor(rules), request);
  return matches.filter(({ command }) => command?.invocation.argv.join("\0") === typed);
}
