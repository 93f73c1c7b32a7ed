import type { Commit } from "../../controls/secrets/before-commit.lazy.ts";
import { bypassed, evaluateOperations } from "../../engine/decide.ts";
import { evalContextOf } from "../../engine/context.ts";
import { combine, EMPTY_VERDICT, outcomeOf, type Verdict } from "../../engine/verdict.ts";
import { nativePath } from "../../io/native-paths.ts";
import type { Action } from "../../ir/action.ts";
import type { BeforeTool, Reply } from "../../host/events.ts";
import type { Request } from "../../ir/request.ts";
import { ask, unanswered } from "../approvals/ask.ts";
import { commits, plannedCommit } from "../commit.ts";
import { beforeTool } from "../controls.ts";
import { pendingAtCommit } from "../checks/pending.ts";
import { requiresChecks } from "../checks/passed.ts";
import { type OpenProject, isBypassed, objectingRules, refusal, type HookResult, deniedByControl } from "../result.ts";
import { approvalAdvice, blockAdvice, ENDLESS_REWRITES, explain, paragraph, rewriteNotice } from "../wording.ts";

function judgeRequest(request: Request, { policy, root }: OpenProject): { verdict: Verdict; commit?: Commit } {
  const context = evalContextOf(policy.ruleIndex, policy.system, request.context);
  const [[, verdict] = ["", EMPTY_VERDICT]] = evaluateOperations(context, request);
  const { effects = [] } = verdict;
  const commit = plannedCommit(effects, policy.system);
  if (!commit) return { verdict };
  // Checks are required of `git commit`, and not of each step of a merge or a rebase.
  const owes = requiresChecks(policy.ruleIndex) && effects.some(commits);
  return {
    verdict: owes ? combine([verdict, pendingAtCommit(context, root, commit)]) : verdict,
    commit: { staged: commit.staged.map(nativePath), unstaged: commit.unstaged.map(nativePath), copied: commit.copied },
  };
}

function replyTo(event: BeforeTool, verdict: Verdict, project: OpenProject): { reply: Reply; approved?: boolean } {
  const said = (action: Action): string => explain(verdict, action, project.policy);
  const outcome = outcomeOf(verdict, project.settings.unresolved);
  const obstacle = verdict.rewritten?.refusal;
  if (obstacle && !said("block")) return { reply: refusal(paragraph(said("rewrite"), `Nothing was run. ${obstacle}`)) };
  if (outcome === "block") return { reply: refusal(paragraph(said("block"), blockAdvice(verdict, event.call))) };
  if (verdict.endless) return { reply: refusal(ENDLESS_REWRITES) };

  const script = verdict.rewritten?.script;
  const remarks = paragraph(said("rewrite"), script && rewriteNotice(script), said("warn"));
  const passing: Reply = { answer: "pass", message: remarks, script };
  if (outcome !== "require_approval") return { reply: passing };

  const question = said("require_approval");
  const asking = ask(event, verdict, project, question);
  switch (asking.way) {
    case "by_host":
      return { reply: { answer: "ask", message: paragraph(question, remarks), script } };
    case "by_code":
      return { reply: refusal(paragraph(question, approvalAdvice(asking.code))) };
    case "by_native_rule":
      return { reply: passing };
    case "approved":
      return { reply: passing, approved: true };
  }
}

export async function onToolCall(
  event: BeforeTool,
  requests: readonly Request[],
  project: OpenProject,
): Promise<HookResult> {
  const judged = requests.map((request) => judgeRequest(request, project));
  // The controls come before any approval is spent, so that their refusal does not waste it.
  const { veto, unresolved } = await beforeTool(event, project, judged.find(({ commit }) => commit)?.commit);
  const unscanned = unresolved === undefined ? [] : [{ ...EMPTY_VERDICT, unresolved: [unresolved] }];
  const verdict = combine([...judged.map((each) => each.verdict), ...unscanned]);
  const rules = objectingRules(verdict);
  if (veto) return { ...deniedByControl(veto), rules: [veto.rule, ...rules] };

  const action = outcomeOf(verdict, project.settings.unresolved);
  const outcome = verdict.endless && action !== "block" ? "error" : action;
  const waived = isBypassed(project) && outcome !== "error" && outcome !== "allow";
  const standing = waived ? bypassed(verdict) : verdict;
  const open = unanswered(standing, project.root);
  const { reply, approved } = replyTo(event, open, project);

  const wasAnswered = approved || open.objections.length < standing.objections.length;
  const lift = waived ? "bypass" : wasAnswered ? "approval" : undefined;
  return { outcome, rules, reply, liftedBy: reply.answer === "pass" ? lift : undefined };
}
