// A tool call is evaluated, put to the runtime controls, and then refused, asked about or passed.
import { type Assessment, evaluate, withUnresolved } from "../../engine/evaluate.ts";
import { policiesOfFolders } from "../../engine/policy-scope.ts";
import { objectingRules, outcomeOf } from "../../engine/verdict.ts";
import type { BeforeTool, Reply } from "../../host/events.ts";
import { portablePath } from "../../io/files.ts";
import type { Action } from "../../ir/action.ts";
import type { Request } from "../../ir/request.ts";
import type { OpenPolicy } from "../../workspace/load/open-policy.ts";
import { withoutApproved } from "../approvals/approvals.ts";
import { ask } from "../approvals/ask.ts";
import { enforcedChecksRunBy } from "../checks/passed.ts";
import { diffAtCommit } from "../checks/pending.ts";
import { recordWrites } from "../checks/writes.ts";
import { plannedCommit } from "../commit.ts";
import { budgetDenial, scanForSecrets } from "../controls.ts";
import { deniedByControl, hookOptions, type HookResult, refusal } from "../result.ts";
import { textAtPrompt } from "../runs.lazy.ts";
import {
  approvalAdvice,
  blockAdvice,
  ENDLESS_REWRITES,
  explain,
  hiddenCheckAdvice,
  paragraph,
  rewriteNotice,
} from "../wording.ts";

/** `advice` is for an agent whose call goes ahead. */
function replyTo(
  event: BeforeTool,
  assessment: Assessment,
  policy: OpenPolicy,
  advice: string,
): { reply: Reply; approved?: boolean } {
  const { verdict, whenUnresolved } = assessment;
  const said = (action: Action): string => explain(assessment, action, policy);
  const outcome = outcomeOf(verdict, whenUnresolved);
  const unsafe = verdict.rewritten?.refusal;
  if (unsafe && !said("block")) return { reply: refusal(paragraph(said("rewrite"), `Nothing was run. ${unsafe}`)) };
  if (outcome === "block") return { reply: refusal(paragraph(said("block"), blockAdvice(verdict, event.call))) };
  if (verdict.endless) return { reply: refusal(ENDLESS_REWRITES) };

  const script = verdict.rewritten?.script;
  const remarks = paragraph(said("rewrite"), script && rewriteNotice(script), said("warn"), advice);
  const passing: Reply = { answer: "pass", message: remarks, script };
  if (outcome !== "require_approval") return { reply: passing };

  const question = said("require_approval");
  const route = ask(event, verdict, policy.root, question);
  switch (route.way) {
    case "by_host":
      return { reply: { answer: "ask", message: paragraph(question, remarks), script } };
    case "by_code":
      return { reply: refusal(paragraph(question, approvalAdvice(route.code))) };
    case "approved":
      return { reply: passing, approved: true };
  }
}

export async function onToolCall(
  event: BeforeTool,
  requests: readonly Request[],
  policy: OpenPolicy,
): Promise<HookResult> {
  const evaluation = evaluate(policy, requests, {
    ...hookOptions(),
    diffOf: (context, effects) => diffAtCommit(context, effects, policy.system),
    originalText: (system, file) => textAtPrompt(system, file, event),
  });
  const { effects = [] } = evaluation.enforced.verdict;
  const policies = policiesOfFolders(policy, portablePath(event.cwd), effects);
  const rules = objectingRules(evaluation.verdict);

  // The controls come before any approval is spent, so that their refusal does not waste it.
  const overBudget = budgetDenial(event, policies);
  const { denial, unresolved } = overBudget
    ? { denial: overBudget }
    : await scanForSecrets(event, policy, plannedCommit(effects, policy.system));
  if (denial) return { ...deniedByControl(denial), rules: [denial.rule, ...rules] };

  const [said, enforced] = [withUnresolved(evaluation, unresolved), withUnresolved(evaluation.enforced, unresolved)];
  const open = withoutApproved(enforced.verdict, policy.root);
  // The agent is told at once if the script runs a required check in a way that will not count, such as through a pipe.
  const advice = hiddenCheckAdvice(enforcedChecksRunBy(policies, effects, "hidden"), requests);
  const { reply, approved } = replyTo(event, { ...enforced, verdict: open }, policy, advice);
  if (reply.answer !== "refuse") recordWrites(event, effects);

  const wasApproved = approved || open.objections.length < enforced.verdict.objections.length;
  const liftedBy = evaluation.liftedBy ?? (wasApproved ? "approval" : undefined);
  return {
    outcome: said.outcome,
    rules,
    reply,
    liftedBy: reply.answer === "pass" ? liftedBy : undefined,
    policies: evaluation.policies,
  };
}
