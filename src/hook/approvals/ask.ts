// How a call that needs approval gets it.
import { HOSTS } from "../../../targets/index.ts";
import { objectingRules, type Verdict } from "../../engine/verdict.ts";
import type { BeforeTool } from "../../host/events.ts";
import { approvalRequestFor, issueCode, spendApproval } from "./approvals.ts";

export type ApprovalRoute =
  { readonly way: "approved" | "by_host" } | { readonly way: "by_code"; readonly code: string };

export function ask(event: BeforeTool, verdict: Verdict, root: string, explanation: string): ApprovalRoute {
  if (HOSTS[event.host].canAsk) return { way: "by_host" };
  const objections = verdict.objections.filter(({ rule }) => rule.action === "require_approval");
  const request = approvalRequestFor(event, root, { rules: objectingRules({ ...verdict, objections }), explanation });
  return spendApproval(request, event) ? { way: "approved" } : { way: "by_code", code: issueCode(request) };
}
