// Follows the control flow of a script. In typed text every branch is judged, whether or not its condition could hold.
// A script file often does one of several jobs, so there a branch that its arguments rule out is left out.
import type { BlockNode, FileRedirect, NodeOf, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown, pathsOf } from "../../programs/path-effects.ts";
import { branch, forEachItem, optionally } from "./blocks.ts";
import { writeSteps } from "./cmdlets/content.ts";
import { evaluateAll, type PowerShellFrame } from "./frame.ts";
import { fileShownMissing, shownThrough } from "./limited-access.ts";
import { assuming } from "./narrowing.ts";
import { compare, negate } from "./operators.ts";
import { literalPaths, locationsOf } from "./paths.ts";
import { Scope } from "./scope.ts";
import { FALSE, NULL, outputOf, textsIn, UNKNOWN_VALUE, type Value } from "./values.ts";
import { assignTo } from "./variables.ts";

export function runBody({ body }: Pick<BlockNode, "body">, frame: PowerShellFrame): Value {
  return outputOf(evaluateAll(body, frame));
}

function redirectOutput({ operator }: FileRedirect, target: Value, output: Value, frame: PowerShellFrame): void {
  const { collector, metered } = frame.interpreter;
  const content = /^[1*]?>/.test(operator) ? output : UNKNOWN_VALUE;
  for (const cwd of locationsOf(frame)) {
    for (const step of writeSteps(cwd, literalPaths(target, frame), content, operator.endsWith(">>"))) {
      collector.add(step);
      if (step.kind === "path") metered.noteWrite(step);
    }
  }
}

export function runPipeline(pipeline: NodeOf<"pipeline">, frame: PowerShellFrame): Value {
  const { evaluate } = frame.interpreter;
  const { stages } = pipeline;
  const deciding = frame.deciding === pipeline && stages.length === 1 ? stages[0]?.node : undefined;
  let input: Value | undefined;
  for (const { node, redirects } of stages) {
    const targets = redirects.map(({ target }) => evaluate(target, frame));
    const at = redirects.findIndex(({ operator }) => /^[1*]?>/.test(operator));
    const [outputFile] = locationsOf(frame).flatMap((cwd) => pathsOf(cwd, literalPaths(targets[at], frame)));
    const shown = node === stages[0]?.node ? shownThrough(stages, frame) : undefined;
    const output = evaluate(node, node.kind === "command" ? { ...frame, input, outputFile, deciding, shown } : frame);
    redirects.forEach((redirect, index) => redirectOutput(redirect, targets[index] ?? NULL, output, frame));
    input = at < 0 ? output : NULL;
  }
  return input ?? NULL;
}

/** What follows `&&` is expected to run. The whole succeeds only if all after the last `||` and its fallback do. */
export function runChain(chain: NodeOf<"chain">, frame: PowerShellFrame): Value {
  const { pipelines, operators } = chain;
  const { evaluate } = frame.interpreter;
  const lastOr = operators.lastIndexOf("||");
  const decides = frame.deciding === chain && !operators.includes("&");
  const outputs = pipelines.map((pipeline, at) => {
    const deciding = decides && (lastOr < 0 || at > lastOr + 1) ? pipeline : undefined;
    const inner = { ...frame, deciding, assumesSuccess: frame.assumesSuccess || operators[at] === "&&" };
    return operators[at - 1] === "||" ? optionally(inner, (own) => evaluate(pipeline, own)) : evaluate(pipeline, inner);
  });
  return outputOf(outputs);
}

function mayHold(truth: Value, { source }: PowerShellFrame): boolean {
  return !source.originAt || truth.kind !== "text" || truth.word.text !== FALSE;
}

export function runIf({ clauses }: NodeOf<"if">, frame: PowerShellFrame): Value {
  const tests = clauses.map(({ condition, body }) => {
    const written = condition ? frame.source.text.slice(condition.start, condition.end).toLowerCase() : "";
    frame.interpreter.collector.spend(written.length);
    const truth = condition ? frame.interpreter.evaluate(condition, frame) : UNKNOWN_VALUE;
    const assumesSuccess = frame.assumesSuccess || /^\(\s*test-path\b/.test(written);
    const missingFile = (condition && fileShownMissing(condition, frame)) ?? frame.missingFile;
    return { body, truth, assumesSuccess, missingFile, names: written.match(/(?<=\$)\w+/g) ?? [] };
  });
  const branches = tests
    .filter(({ truth }) => mayHold(truth, frame))
    .map(({ body, truth, assumesSuccess, missingFile, names }) => {
      return (inner: PowerShellFrame) =>
        runBody(body, assuming(truth, names, { ...inner, assumesSuccess, missingFile }));
    });
  const output = branch(frame, clauses.at(-1)?.condition ? [...branches, () => NULL] : branches);
  // After `if (…) { continue }`, the rest of a loop's body runs only where the condition is false.
  const [first] = tests;
  if (first?.body.body.at(-1)?.kind === "jump") assuming(negate(first.truth), first.names, frame);
  return output;
}

/** Goes round a loop once, and once more if that has given a variable or the location another known value. */
export function runLoop({ condition, body }: NodeOf<"loop">, frame: PowerShellFrame): Value {
  const round = (): [Value, boolean] => {
    frame.interpreter.evaluate(condition, frame);
    const scope = new Scope(frame.scope);
    const output = runBody(body, { ...frame, scope });
    const hasMovedOn = scope.names().some((name) => {
      const before = new Set(textsIn(frame.scope.get(name)));
      return before.size > 0 && textsIn(scope.get(name)).some((word) => isKnown(word) && !before.has(word));
    });
    frame.scope.merge([scope, new Scope(frame.scope)]);
    return [output, hasMovedOn];
  };
  const [output, hasMovedOn] = round();
  return hasMovedOn ? outputOf([output, round()[0]]) : output;
}

export function runForeach({ variable, items, body }: NodeOf<"foreach">, frame: PowerShellFrame): Value {
  return forEachItem(runBody({ body: items }, frame), frame, (item, inner) => {
    assignTo(variable, item, inner);
    return runBody(body, inner);
  });
}

export function runSwitch({ subject, options, clauses }: NodeOf<"switch">, frame: PowerShellFrame): Value {
  const { evaluate, invoke } = frame.interpreter;
  const value = evaluate(subject, frame);
  const item = options.some((option) => /^-f/i.test(option)) ? invoke("Get-Content", [{ value }], frame) : value;
  const run = (clause: PowerShellNode, inner: PowerShellFrame): Value =>
    clause.kind === "block" ? runBody(clause, { ...inner, item }) : evaluate(clause, inner);
  const bodies = clauses.flatMap((pattern, at) => {
    const body = at % 2 === 0 ? clauses[at + 1] : undefined;
    if (!body) return [];
    const tested = run(pattern, frame);
    const isPlain = options.length === 0 && pattern.kind === "literal" && !/^default$/i.test(pattern.text);
    const truth = (isPlain && compare("-eq", item, tested)) || UNKNOWN_VALUE;
    return mayHold(truth, frame) ? (inner: PowerShellFrame) => run(body, inner) : [];
  });
  return branch(frame, [...bodies, () => NULL]);
}

/** The body may stop at any point, so a `catch` finds the state from before it or from after it. */
export function runTry({ body, catches, last }: NodeOf<"try">, frame: PowerShellFrame): Value {
  const caught = catches.map((each) => (inner: PowerShellFrame) => runBody(each, { ...inner, item: undefined }));
  const scope = new Scope(frame.scope);
  const output = runBody(body, { ...frame, scope });
  frame.scope.merge(caught.length > 0 ? [scope, new Scope(frame.scope)] : [scope]);
  const recovered = branch(frame, [...caught, () => output]);
  return outputOf([recovered, last ? runBody(last, frame) : NULL]);
}

export function runJump({ keyword, value }: NodeOf<"jump">, frame: PowerShellFrame): Value {
  const result = value ? frame.interpreter.evaluate(value, frame) : NULL;
  const [status = UNKNOWN, another] = textsIn(result);
  const fails = keyword === "throw" || (keyword === "exit" && another === undefined && /^[1-9]\d?$/.test(status));
  if (!fails && (keyword !== "return" || frame.calling.length === 0)) frame.interpreter.mayHaveSucceeded = true;
  return keyword === "return" ? result : NULL;
}
