import path from "node:path";
import { findConflicts } from "../analysis/conflicts.ts";
import { decide as decideWith } from "../engine/decide.ts";
import { ruleIndexOf } from "../engine/rule-index.ts";
import { existingFolder } from "../io/locations.ts";
import { systemAt } from "../io/system.ts";
import type { Decision } from "../ir/decision.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { activeRules } from "../ir/policy.ts";
import { type Request, requestError } from "../ir/request.ts";
import { specOf } from "../ir/rule-spec.ts";
import { withApplicablePolicies } from "../workspace/load/applicable-policies.ts";
import { locatorAt } from "../workspace/load/locate.ts";
import { documentBytes, missingDocument } from "../workspace/load/policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "../workspace/load/stored-policy.ts";
import { isUpToDate, isValid, reportFile, reportFindings } from "../workspace/reported.ts";
import { syncProject } from "../workspace/sync-project.ts";
import { handleOf, insideOf } from "./handle.ts";
import type { CompileOptions, CompileResult, DecideOptions, Policy } from "./types.ts";

export type { CompileOptions, CompileResult, DecideOptions, Decision, Policy, Request };

/** Does what `policy compile --dir` does. An error in a source is in the result, and is not thrown. */
export async function compile(dir: string, options: CompileOptions = {}): Promise<CompileResult> {
  const root = existingFolder(dir);
  const { sources, targets, check } = options;
  const out = options.out === undefined ? undefined : path.resolve(root, options.out);
  const outcome = await syncProject(root, { sources, targets, out, check, writesCandidates: !check });
  const { diagnostics, conflicts } = reportFindings(outcome);
  return {
    ok: isValid(outcome) && (!check || isUpToDate(outcome)),
    files: outcome.changes.map(reportFile),
    diagnostics,
    conflicts,
    candidates_found: outcome.candidates,
    doubtful: outcome.doubtful,
    unrecognized: outcome.unrecognized,
  };
}

/**
 * Reads the policy.yaml of the project in `dir`, with the built-in, `org` and personal layers.
 * @throws An error whose `code` is `no_policy` or `invalid_policy`, where the file is missing or cannot be read.
 */
export function loadPolicy(dir: string): Policy {
  const root = existingFolder(dir);
  const document = documentBytes(root);
  if (!document) throw missingDocument(root);
  const policy = withLocalLayers(readStoredPolicy(document));
  const conflicts = findConflicts(policy);
  const judge = {
    ruleIndex: ruleIndexOf(policy),
    system: systemAt(root),
    conflicts,
    locate: locatorAt(root),
    root,
    document,
  };
  const visible = { document: path.join(root, POLICY_DOCUMENT), rules: activeRules(policy).map(specOf), conflicts };
  return handleOf(visible, { policy, judge });
}

/**
 * Answers as `policy check` does. Paths are relative to the project, or to `context.cwd`.
 * @throws A TypeError for a request that is malformed or describes no operation, which must never pass for an allow.
 */
export function decide(policy: Policy, request: Request, options: DecideOptions = {}): Decision {
  const error = requestError(request);
  if (error) throw new TypeError(error);
  return decideWith(withApplicablePolicies(insideOf(policy).judge), request, options);
}
