// How a call that needs approval gets it.
import type { Verdict } from "../engine/verdict.ts";
import type { BeforeTool } from "../ir/hook-event.ts";
import { EMAIL_RULE } from "../ir/policy.ts";
import { isRuleApproved, issueCode, questionAbout, spendApproval } from "./approvals.ts";
import { codexWillAsk } from "./codex-prompts.ts";
import { PROTOCOLS } from "./protocols.ts";
import type { OpenProject } from "./ruling.ts";

export type Asking =
  { readonly way: "approved" | "by_host" | "by_native_rule" } | { readonly way: "by_code"; readonly code: string };

/** What is left once the questions that a person has answered in advance are taken out. */
export function unanswered(verdict: Verdict, root: string): Verdict {
  const asking = new Set(verdict.objections.flatMap(({ rule }) => (rule.action === "require_approval" ? rule.id : [])));
  const answered = new Set([...asking].filter((id) => id !== EMAIL_RULE && isRuleApproved(root, id)));
  return { ...verdict, objections: verdict.objections.filter(({ rule }) => !answered.has(rule.id)) };
}

function isCaughtNatively({ call }: BeforeTool, verdict: Verdict, project: OpenProject): boolean {
  const [deed] = call.deeds;
  if (deed?.kind !== "shell" || verdict.rewritten || verdict.unresolved.length > 0) return false;
  const questions = verdict.objections.filter(({ rule }) => rule.action === "require_approval");
  return codexWillAsk(deed.script, questions, project);
}

export function ask(event: BeforeTool, verdict: Verdict, project: OpenProject, explanation: string): Asking {
  if (PROTOCOLS[event.host].canAsk) return { way: "by_host" };
  if (isCaughtNatively(event, verdict, project)) return { way: "by_native_rule" };
  const question = questionAbout(event, project.root, explanation);
  return spendApproval(question) ? { way: "approved" } : { way: "by_code", code: issueCode(question) };
}
