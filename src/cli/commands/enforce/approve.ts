import ms, { type StringValue } from "ms";
import { badArguments, UserError } from "../../../base/errors.ts";
import { dim, green } from "../../../base/style.ts";
import { nearest } from "../../../base/suggest.ts";
import { quoted } from "../../../base/text.ts";
import { audit } from "../../../controls/audit/append.ts";
import { localTime } from "../../../base/local-time.ts";
import { approveCall, approveRule } from "../../../hook/approvals/approvals.ts";
import { LIFETIMES } from "../../../hook/store.ts";
import { isNeverLifted } from "../../../ir/policy.ts";
import { rulesInForce } from "../../../workspace/commands/list.lazy.ts";
import { defineCommand, type CommandResult } from "../../command.ts";
import { isTerminal } from "../../terminal.lazy.ts";

function durationOf(text: string): number {
  // Require a unit: `ms` would read a bare number as milliseconds.
  const duration = /[a-z]$/i.test(text) ? (ms(text as StringValue) as number | undefined) : undefined;
  if (duration !== undefined && duration >= 0 && duration <= LIFETIMES["approved-rules"]) return duration;
  throw badArguments(`--for takes a time of up to 30 days, such as \`30m\` or \`8h\`, not ${quoted(text)}`);
}

function requireAskingRule(root: string, id: string): void {
  const rules = rulesInForce(root);
  const rule = rules.find((each) => each.id === id);
  if (!rule) {
    const ids = rules.map((each) => each.id);
    const meant = ids.find((each) => each.endsWith(`:${id}`)) ?? nearest(id, ids);
    throw new UserError(
      "unknown_rule",
      `there is no rule ${quoted(id)}${meant ? `; did you mean ${quoted(meant)}?` : ""}`,
    );
  }
  if (isNeverLifted(rule))
    throw new UserError("not_approvable", `each call that rule ${quoted(id)} asks about has to be approved by itself`);
  if (rule.action !== "require_approval") {
    throw new UserError("not_approvable", `rule ${quoted(id)} asks no question: its action is ${quoted(rule.action)}`);
  }
}

/** Requires a terminal, which an agent's commands lack. A built-in rule also blocks `policy approve` in the hook. */
function requirePerson(): void {
  if (!isTerminal(0)) throw new UserError("needs_terminal", "only a person can approve: run this in a terminal");
}

function logApproval(root: string, approved: { tool?: string; rules: readonly string[]; reason: string }): void {
  audit(root, { host: "terminal", conversation: "", event: "approval", outcome: "allow", approved: true, ...approved });
}

function runApproveCall(code: string): CommandResult {
  requirePerson();
  const { question, expires } = approveCall(code);
  const { root, tool, call, rules, explanation } = question;
  logApproval(root, { tool, rules, reason: `once, until ${expires}: ${explanation}` });
  return {
    data: { code, project: root, tool, call, rules, explanation, expires },
    text: () => `${call}\n${dim(explanation)}\n${green("Approved")} once in ${root}, until ${localTime(expires)}.`,
  };
}

function runApproveRule(root: string, rule: string, duration: number): CommandResult {
  requirePerson();
  requireAskingRule(root, rule);
  const expires = approveRule(root, rule, duration);
  logApproval(root, { rules: [rule], reason: `until ${expires}` });
  return {
    data: { rule, project: root, expires },
    text: () =>
      duration === 0
        ? `Rule ${quoted(rule)} asks again.`
        : `${green("Approved")} all that rule ${quoted(rule)} asks about in ${root}, until ${localTime(expires)}.`,
  };
}

export const approveCommand = defineCommand({
  name: "approve",
  operands: "[code]",
  summary: "let a call that needs approval through, once or for a while",
  examples: ["approve CODE                 # the code in the refusal", "approve --rule ask-to-publish --for 8h"],
  options: {
    rule: { value: "id", help: "the rule to approve, in this project and on every host" },
    for: { value: "time", help: "how long the rule stays approved, such as 8h; 0s ends its approval" },
  },
  run({ operands: [code], flags: { rule, for: time }, root }) {
    if (code !== undefined && rule === undefined && time === undefined) return runApproveCall(code);
    if (code === undefined && rule !== undefined && time !== undefined)
      return runApproveRule(root, rule, durationOf(time));
    throw badArguments("give either the code from a refusal, or both --rule and --for");
  },
});
