// Turns a model into a request that a person could type, and evaluates such requests.
import { evalContextOf } from "../engine/context.ts";
import { evaluateOperations } from "../engine/operations.ts";
import type { RuleIndex } from "../engine/rule-index.ts";
import { combine, type Match, type Verdict } from "../engine/verdict.ts";
import type { Request } from "../ir/request.ts";
import type { Rule, RuleKind } from "../ir/rule.ts";
import { mergeSettings } from "../ir/settings.ts";
import { EMPTY_SYSTEM } from "../ir/system.ts";
import { type Model, valueOf } from "./solver/logic/formula.ts";
import { setsOf } from "./solver/sets/rules.ts";
import { fieldsUnder } from "./solver/variables/field.ts";
import { CWD } from "./solver/variables/text.ts";

export const REPLAY_COST = 60;

/** The request that a model stands for, given the kind of the rules that it was found for. */
export function requestOf(kind: RuleKind, model: Model): Request {
  const cwd = valueOf(model, CWD);
  const values = { ...fieldsUnder("context", model), ...(cwd === CWD.initial ? {} : { cwd }) };
  return { ...setsOf({ kind }).witness(model), ...(Object.keys(values).length > 0 ? { context: values } : {}) };
}

const SETTINGS = mergeSettings([]);

/** An index that returns all the rules for any key. It is for a few rules. */
export function ruleIndexFor(rules: readonly Rule[]): RuleIndex {
  return { settings: SETTINGS, rulesAt: () => rules };
}

/** The engine's verdict on a request, on `EMPTY_SYSTEM`. */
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
