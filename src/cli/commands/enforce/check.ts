import path from "node:path";
import { EXIT, type ExitCode } from "../../../base/failure.ts";
import { decide } from "../../../engine/decide.ts";
import { wantsBypass } from "../../../io/bypass.ts";
import type { Outcome } from "../../../ir/decision.ts";
import { POLICY_DOCUMENT } from "../../../ir/files.ts";
import { openPolicy } from "../../../workspace/open-policy.ts";
import { missingDocument } from "../../../workspace/policy-bytes.ts";
import { defineCommand } from "../../command.ts";
import { showDecision } from "../../show/decision.ts";
import { REQUEST_OPTIONS, requestOf } from "./check-request.ts";

const EXITS: Readonly<Record<Outcome, ExitCode>> = {
  allow: EXIT.fine,
  warn: EXIT.fine,
  rewrite: EXIT.fine,
  require_approval: EXIT.needsApproval,
  block: EXIT.blocked,
  error: EXIT.cannotAnswer,
};

export const checkCommand = defineCommand({
  name: "check",
  operands: "[argv...]",
  needsDashes: true,
  summary: "ask what the policy says about a command (after --), a path, a diff or a capability",
  options: { ...REQUEST_OPTIONS, "no-bypass": { help: "ignore AGENTKIT_POLICY_BYPASS" } },
  run(call) {
    const request = requestOf(call);
    const policy = openPolicy(call.root);
    if (!policy.hasDocument) throw missingDocument(call.root);
    const decision = decide(policy, request, { bypass: wantsBypass() && !call.flags["no-bypass"] });
    return {
      data: { document: path.join(call.root, POLICY_DOCUMENT), decision },
      text: () => showDecision(decision),
      exit: EXITS[decision.outcome],
    };
  },
});
