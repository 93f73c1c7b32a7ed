import path from "node:path";
import { badArguments, EXIT, type ExitCode } from "../../../base/errors.ts";
import { decide } from "../../../engine/decide.ts";
import { traceOf } from "../../../engine/trace.lazy.ts";
import { wantsBypass } from "../../../io/processes.ts";
import type { Outcome } from "../../../ir/decision.ts";
import { POLICY_DOCUMENT } from "../../../ir/files.ts";
import { withApplicablePolicies } from "../../../workspace/load/applicable-policies.ts";
import { openPolicy } from "../../../workspace/load/open-policy.ts";
import { missingDocument } from "../../../workspace/load/policy-bytes.ts";
import { checkChange } from "../../../workspace/commands/review-change.lazy.ts";
import { unsyncedNotice } from "../../../workspace/load/unsynced.ts";
import { defineCommand, type Options } from "../../command.ts";
import { showDecision } from "../../show/decision.ts";
import { showFindings } from "../../show/findings.lazy.ts";
import { showTrace } from "../../show/trace.lazy.ts";
import { changedInGit, REQUEST_OPTIONS, requestOf } from "./check-request.ts";

const EXITS: Readonly<Record<Outcome, ExitCode>> = {
  allow: EXIT.ok,
  warn: EXIT.ok,
  rewrite: EXIT.ok,
  require_approval: EXIT.needsApproval,
  block: EXIT.blocked,
  error: EXIT.cannotAnswer,
};

const OPTIONS = {
  ...REQUEST_OPTIONS,
  approved: { value: "rule", repeatable: true, help: "for a diff: a person has answered this rule's question" },
  format: { value: "format", choices: ["text", "github", "sarif"], help: "for a diff: mark each match on its file" },
  explain: { help: "show each effect, the rules that nearly matched, and what could not be seen" },
  "no-bypass": { help: "ignore AGENTKIT_POLICY_BYPASS" },
} as const satisfies Options;

export const checkCommand = defineCommand({
  name: "check",
  operands: "[argv...]",
  needsDashes: true,
  summary: "ask what the policy says about a command, file or diff",
  examples: [
    "check -- git push --force",
    'check --shell "cd web && npm install"',
    "check --path .env",
    "check --base main",
  ],
  options: OPTIONS,
  run(call) {
    const { root, flags } = call;
    const { approved, base, format = "text" } = flags;
    const fromGit = changedInGit(call);
    const request = requestOf(call, fromGit?.paths);
    const isReview = fromGit !== undefined || approved.length > 0 || format !== "text";
    if (isReview && !request.changed)
      throw badArguments("--approved and --format need a diff: --base, --staged or --changed");
    if (flags.json && format !== "text") throw badArguments("give either --json or --format");
    const policy = withApplicablePolicies(openPolicy(root));
    if (!policy.document) throw missingDocument(root);

    const bypass = wantsBypass() && !flags["no-bypass"];
    const change = isReview ? checkChange(root, policy, base, { request, git: fromGit, approved, bypass }) : undefined;
    const decision = change?.decision ?? decide(policy, request, { bypass });
    const trace = flags.explain ? traceOf(policy, request) : undefined;
    const unsynced = policy.unsyncedSources();
    return {
      data: { document: path.join(root, POLICY_DOCUMENT), decision, trace, unsynced },
      problems: () => (unsynced.length > 0 ? `warning: ${unsyncedNotice(unsynced)}` : ""),
      text: () =>
        change && format !== "text"
          ? showFindings(format, change.findings(), root, [`The policy says ${decision.outcome}.`])
          : [showDecision(decision), trace && showTrace(trace)].filter(Boolean).join("\n"),
      exit: EXITS[decision.outcome],
    };
  },
});
