import fs from "node:fs";
import { UserError } from "../../base/errors.ts";
import { clipped, quoted } from "../../base/text.ts";
import type { Match, Verdict } from "../../engine/verdict.ts";
import type { BeforeTool } from "../../host/events.ts";
import { isLocalLayer } from "../../ir/layer.ts";
import { isNeverLifted } from "../../ir/policy.ts";
import { claimRecord, keyOf, readRecord, takeRecord, writeRecord } from "../records.lazy.ts";
import { isEmpty } from "../store.ts";

const CODE_LENGTH = 8;
const MAX_SHOWN_LENGTH = 2000;

/** A call that waits for a person. */
export interface ApprovalRequest {
  /** Identifies the exact call, its folder, and the question that was asked about it. */
  readonly key: string;
  readonly root: string;
  /** Version 0.1 did not store it. */
  readonly host?: string;
  readonly tool: string;
  /** The call as text, for the person to read. */
  readonly call: string;
  readonly rules: readonly string[];
  readonly explanation: string;
}

export function approvalRequestFor(
  { host, cwd, call }: BeforeTool,
  root: string,
  { rules, explanation }: Pick<ApprovalRequest, "rules" | "explanation">,
): ApprovalRequest {
  const [operation] = call.operations;
  const text =
    operation?.kind === "shell"
      ? operation.script
      : operation?.kind === "patch"
        ? operation.patch
        : JSON.stringify(call.input);
  // With the explanation in the key, a call that has come to raise another question is asked about again.
  const key = keyOf(host, cwd, call.name, text, explanation);
  return { key, root, host, tool: call.name, call: clipped(text, MAX_SHOWN_LENGTH), rules, explanation };
}

/** Stores the request, and returns the code that approves it. */
export function issueCode(question: ApprovalRequest): string {
  const code = question.key.slice(0, CODE_LENGTH);
  const earlier = readRecord<ApprovalRequest>("questions", code);
  // A code that a person may have been given must not come to mean another call.
  const issued = earlier && earlier.key !== question.key ? question.key : code;
  writeRecord("questions", issued, question);
  return issued;
}

export function approveCall(typed: string): { question: ApprovalRequest; expires: string } {
  const code = typed.toLowerCase();
  const question = /^[\da-f]+$/.test(code) ? takeRecord<ApprovalRequest>("questions", code) : undefined;
  if (!question) {
    const advice = "a code can be used once, within a day, so let the agent try the call again";
    throw new UserError("unknown_code", `no refused call has the code ${quoted(typed)}; ${advice}`);
  }
  return { question, expires: writeRecord("approved-calls", question.key, question) };
}

/** Uses up a person's approval of this call, if there is one. A call with an id may ask twice: from two wired hooks. */
export function spendApproval({ key }: ApprovalRequest, { conversation, call }: BeforeTool): boolean {
  if (call.id === undefined) return takeRecord("approved-calls", key) !== undefined;
  return claimRecord("approved-calls", key, `${conversation} ${call.id}`) !== undefined;
}

function ruleKey(root: string, rule: string): string {
  return keyOf(fs.realpathSync(root), rule);
}

/** Replaces any earlier approval of the rule in this project, and gives the time at which this one expires. */
export function approveRule(root: string, rule: string, milliseconds: number): string {
  return writeRecord("approved-rules", ruleKey(root, rule), { root, rule }, milliseconds);
}

function isRuleApproved(root: string, rule: string): boolean {
  return !isEmpty("approved-rules") && readRecord("approved-rules", ruleKey(root, rule)) !== undefined;
}

/** The verdict without the questions that a person has answered in advance, each in its rule's own project. */
export function withoutApproved(verdict: Verdict, root: string): Verdict {
  const isApproved = ({ rule, policy }: Match): boolean =>
    rule.action === "require_approval" &&
    !isNeverLifted(rule) &&
    isRuleApproved(isLocalLayer(rule.layer) ? root : (policy?.project ?? root), rule.id);
  return { ...verdict, objections: verdict.objections.filter((match) => !isApproved(match)) };
}
