// The one definition of what a policy means. `decide`, the hook, a stop and both replays call `evaluate`.
import { groupBy } from "../base/collections.ts";
import { type Action, mostSevere } from "../ir/action.ts";
import type { Outcome } from "../ir/decision.ts";
import type { Effect } from "../ir/effect.ts";
import { isLocalLayer } from "../ir/layer.ts";
import { isNeverLifted } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import type { System } from "../ir/system.ts";
import type { GitChanges } from "../ir/written.ts";
import { type EvalContext, evalContextOf } from "./context.ts";
import { evaluateWorkingDiff, type WorkingDiff } from "./diffs.ts";
import { ownEffects } from "./effects.ts";
import { type LoadedPolicy, withRules } from "./loaded-policy.ts";
import { evaluateOperations } from "./operations.ts";
import { cwdOf, otherPolicies, policiesOfFolders, scopeOf } from "./policy-scope.ts";
import { combine, EMPTY_VERDICT, type Match, outcomeOrError, type Rewritten, type Verdict } from "./verdict.ts";

export interface EvaluateOptions {
  /** Whether the user has asked for the bypass. */
  readonly bypass?: boolean;
  /** Whether `mode: observe` takes effect. It does in the hook, and not in `check`. */
  readonly honoursMode?: boolean;
  /** The diff that a request would commit, or that a run leaves behind, in the project of `context`. */
  readonly diffOf?: (context: EvalContext, effects: readonly Effect[]) => WorkingDiff | undefined;
  /** Replaces `System.originalText`, which decides the lines of a script that are new. */
  readonly originalText?: (system: System, file: string) => string | undefined;
  /** What git knows of the paths in a request's `changed`. */
  readonly git?: GitChanges;
}

/** What all the policies say about one operation of a request. */
export interface OperationVerdict {
  /** For a message: "write", "script". */
  readonly name: string;
  readonly request: Request;
  readonly verdict: Verdict;
}

export interface Assessment {
  readonly outcome: Outcome;
  /** The verdicts of `operations`, combined. */
  readonly verdict: Verdict;
  readonly operations: readonly OperationVerdict[];
  /** The action for what is unresolved: the most severe setting of the policies. */
  readonly whenUnresolved: Action;
  /** The policies that were asked. */
  readonly policies: readonly LoadedPolicy[];
}

/** What the rules say, and in `enforced`, what is left of that under the bypass and `mode: observe`. */
export interface Evaluation extends Assessment {
  readonly enforced: Assessment;
  readonly liftedBy?: "bypass" | "observe";
}

/** Rewrites that pass from one policy to another more often than this are taken for a cycle. */
const MAX_ROUNDS = 4;

const UNTRUSTED_REWRITE =
  "It is only a suggestion, since the policy that asks for it is not committed. Check it, and run that instead.";

/** One pass over the requests. `view` gives the rules of a policy that count in it. */
interface Pass extends Pick<EvaluateOptions, "diffOf" | "originalText" | "git"> {
  readonly policy: LoadedPolicy;
  readonly view: (policy: LoadedPolicy) => LoadedPolicy;
  /** Collects the policies that were asked. */
  readonly asked: Set<LoadedPolicy>;
}

function effectsOf(operations: readonly OperationVerdict[]): Effect[] {
  return operations.flatMap(({ verdict }) => verdict.effects ?? []);
}

function askPolicy(
  pass: Pass,
  subject: LoadedPolicy,
  request: Request,
  ofFolders: readonly LoadedPolicy[],
): OperationVerdict[] {
  const { policy, view, diffOf, originalText } = pass;
  const { ruleIndex, system, error } = view(subject);
  pass.asked.add(subject);
  if (error) return [{ name: "policy", request, verdict: { ...EMPTY_VERDICT, unresolved: [error] } }];

  const cwd = cwdOf(policy, request.context);
  const context: EvalContext = {
    git: pass.git,
    isInScope: policy.policiesAt && scopeOf(policy, subject, cwd, ofFolders),
    ...evalContextOf(
      ruleIndex,
      originalText ? { ...system, originalText: (file) => originalText(system, file) } : system,
      { ...request.context, cwd },
    ),
  };
  // The paths of a diff are relative to the project that was asked.
  const own = subject === policy ? request : { ...request, changed: undefined };
  const operations = evaluateOperations(context, own).map(([name, verdict]) => ({ name, request, verdict }));
  const diff = diffOf?.(context, ownEffects(effectsOf(operations)));
  if (diff) operations.push({ name: "diff", request, verdict: evaluateWorkingDiff(context, diff) });
  return subject === policy
    ? operations
    : operations.map((each) => ({ ...each, verdict: from(subject, each.verdict) }));
}

/** Marks each match of a verdict with the policy that has its rule. */
function from(policy: LoadedPolicy, verdict: Verdict): Verdict {
  const marked = (matches: readonly Match[]): Match[] => matches.map((match) => ({ ...match, policy }));
  const { matches, objections, rewritten } = verdict;
  return {
    ...verdict,
    matches: marked(matches),
    objections: marked(objections),
    rewritten: rewritten && { ...rewritten, steps: marked(rewritten.steps) },
  };
}

/** Of the policies' rewrites of one script: one that is refused, else the first that is trusted, else a suggestion. */
function chosenRewrite(policy: LoadedPolicy, rewrites: readonly Rewritten[]): Rewritten | undefined {
  const isTrusted = ({ rule, policy: owner = policy }: Match): boolean =>
    isLocalLayer(rule.layer) || (owner.mayRewrite?.() ?? true);
  return (
    rewrites.find(({ refusal }) => refusal !== undefined) ??
    rewrites.find(({ steps }) => steps.every(isTrusted)) ??
    (rewrites[0] && { ...rewrites[0], refusal: UNTRUSTED_REWRITE })
  );
}

/** Joins the verdicts of several policies on one operation. Each must also accept the script as another rewrote it. */
function joinVerdicts(pass: Pass, request: Request, verdicts: readonly Verdict[], round: number): Verdict {
  const rewritten = chosenRewrite(
    pass.policy,
    verdicts.flatMap((verdict) => verdict.rewritten ?? []),
  );
  const joined = { ...combine(verdicts), rewritten, effects: verdicts[0]?.effects };
  if (verdicts.length === 1 || !rewritten || rewritten.refusal !== undefined || joined.endless) return joined;
  if (round === MAX_ROUNDS) return { ...joined, endless: true };

  const field = request.powershell !== undefined && request.shell === undefined ? "powershell" : "shell";
  const operations = evaluateRequest(pass, { [field]: rewritten.script, context: request.context }, round + 1);
  const again = combine(operations.map(({ verdict }) => verdict));
  return {
    ...combine([joined, again]),
    effects: effectsOf(operations),
    rewritten: { ...rewritten, ...again.rewritten, steps: [...rewritten.steps, ...(again.rewritten?.steps ?? [])] },
  };
}

function evaluateRequest(pass: Pass, request: Request, round = 0): OperationVerdict[] {
  const { policy } = pass;
  const cwd = cwdOf(policy, request.context);
  const own = askPolicy(pass, policy, request, [policy]);
  const effects = effectsOf(own);
  const others = otherPolicies(policy, cwd, effects);
  if (others.length === 0 && !own.some(({ verdict }) => verdict.rewritten)) return own;
  const ofFolders = others.length > 0 ? policiesOfFolders(policy, cwd, effects) : [];
  const all = [...own, ...others.flatMap((other) => askPolicy(pass, other, request, ofFolders))];
  return Array.from(
    groupBy(all, ({ name }) => name),
    ([name, each]) => ({
      name,
      request,
      verdict: joinVerdicts(
        pass,
        request,
        each.map(({ verdict }) => verdict),
        round,
      ),
    }),
  );
}

function assess(
  operations: readonly OperationVerdict[],
  whenUnresolved: Action,
  policies: readonly LoadedPolicy[],
): Assessment {
  const verdict = { effects: ownEffects(effectsOf(operations)), ...combine(operations.map((each) => each.verdict)) };
  return {
    outcome: outcomeOrError(verdict, whenUnresolved),
    verdict,
    operations,
    whenUnresolved,
    policies,
  };
}

function runPass(
  policy: LoadedPolicy,
  requests: readonly Request[],
  options: Pick<Pass, "view" | "diffOf" | "originalText" | "git">,
): Assessment {
  const pass: Pass = { policy, asked: new Set([policy]), ...options };
  const operations = requests.flatMap((request) => evaluateRequest(pass, request));
  const policies = [...pass.asked];
  return assess(
    operations,
    mostSevere(policies.map((each) => pass.view(each).ruleIndex.settings.unresolved)),
    policies,
  );
}

function liftOf({ ruleIndex: { settings } }: LoadedPolicy, options: EvaluateOptions): Evaluation["liftedBy"] {
  if (options.bypass && settings.bypass) return "bypass";
  return options.honoursMode && settings.mode === "observe" ? "observe" : undefined;
}

/**
 * The part of a policy that binds. The bypass leaves the email rule and the `org` layer, and `mode: observe` the local
 * layers.
 */
export function enforcedPart(policy: LoadedPolicy, options: EvaluateOptions): LoadedPolicy {
  const { settings } = policy.ruleIndex;
  switch (liftOf(policy, options)) {
    case "bypass":
      return withRules(policy, (rule) => (isNeverLifted(rule) ? rule : undefined), {
        ...settings,
        unresolved: settings.orgUnresolved,
      });
    case "observe":
      return withRules(policy, (rule) => (isLocalLayer(rule.layer) ? rule : undefined), {
        ...settings,
        unresolved: settings.localUnresolved,
      });
    case undefined:
      return policy;
  }
}

/** The most severe answer that any policy which applies gives to any of the requests. */
export function evaluate(
  policy: LoadedPolicy,
  requests: readonly Request[],
  options: EvaluateOptions = {},
): Evaluation {
  if (policy.conflicts?.length) {
    const error: Assessment = { ...assess([], "block", [policy]), outcome: "error" };
    return { ...error, enforced: error };
  }
  const { diffOf, originalText, git } = options;
  const said = runPass(policy, requests, { diffOf, originalText, git, view: (each) => each });
  const liftedBy = said.policies.map((each) => liftOf(each, options)).find((lift) => lift !== undefined);
  // The bypass waives objections, and an error is not one.
  const stands = !liftedBy || said.outcome === "allow" || (said.outcome === "error" && liftedBy === "bypass");
  if (stands) return { ...said, enforced: said };
  const enforced = runPass(policy, requests, {
    diffOf,
    originalText,
    git,
    view: (each) => enforcedPart(each, options),
  });
  return { ...said, enforced, liftedBy };
}

/** The assessment with one more thing that could not be judged, if there is one. */
export function withUnresolved(assessment: Assessment, cause: string | undefined): Assessment {
  if (cause === undefined) return assessment;
  const { operations, whenUnresolved, policies } = assessment;
  const unresolved = { name: "control", request: {}, verdict: { ...EMPTY_VERDICT, unresolved: [cause] } };
  return assess([...operations, unresolved], whenUnresolved, policies);
}
