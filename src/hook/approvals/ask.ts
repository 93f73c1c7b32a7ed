// How a call that needs approval gets it.
import { unique } from "../../base/collections.ts";
import type { Match, Verdict } from "../../engine/verdict.ts";
import type { BeforeTool } from "../../host/events.ts";
import { EMAIL_RULE } from "../../ir/policy.ts";
import { isRuleApproved, issueCode, approvalRequestFor, spendApproval } from "./approvals.ts";
import { codexWillAsk } from "../codex-prompts.ts";
import { PROTOCOLS } from "../protocols.ts";
import type { OpenProject } from "../result.ts";

export type ApprovalRoute =
  { readonly way: "approved" | "by_host" | "by_native_rule" } | { readonly way: "by_code"; readonly code: string };

function questionsIn({ objections }: Verdict): Match[] {
  return objections.filter(({ rule }) => rule.action === "require_approval");
}

function askingRules(verdict: Verdict): string[] {
  return unique(questionsIn(verdict).map(({ rule }) => rule.id));
}

/** What is left once the questions that a person has answered in advance are taken out. */
export function unanswered(verdict: Verdict, root: string): Verdict {
  const answered = new Set(askingRules(verdict).filter((id) => id !== EMAIL_RULE && isRuleApproved(root, id)));
  return { ...verdict, objections: verdict.objections.filter(({ rule }) => !answered.has(rule.id)) };
}

function isCaughtNatively({ call }: BeforeTool, verdict: Verdict, project: OpenProject): boolean {
  const [operation] = call.operations;
  if (operation?.kind !== "shell" || verdict.rewritten || verdict.unresolved.length > 0) return false;
  return codexWillAsk(operation.script, questionsIn(verdict), project);
}

export function ask(event: BeforeTool, verdict: Verdict, project: OpenProject, explanation: string): ApprovalRoute {
  if (PROTOCOLS[event.host].canAsk) return { way: "by_host" };
  if (isCaughtNatively(event, verdict, project)) return { way: "by_native_rule" };
  const question = approvalRequestFor(event, project.root, { rules: askingRules(verdict), explanation });
  return spendApproval(question) ? { way: "approved" } : { way: "by_code", code: issueCode(question) };
}
