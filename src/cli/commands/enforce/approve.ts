import ms, { type StringValue } from "ms";
import { badArguments, UserError } from "../../../base/errors.ts";
import { dim, green, yellow } from "../../../base/style.ts";
import { nearest } from "../../../base/suggest.ts";
import { joined, quoted } from "../../../base/text.ts";
import { audit } from "../../../controls/audit/append.ts";
import type { AuditEvent } from "../../../controls/audit/entry.ts";
import { localTime } from "../../../base/local-time.ts";
import { approveCall, approveRule } from "../../../hook/approvals/approvals.ts";
import { LIFETIMES } from "../../../hook/store.ts";
import { HOST_NAMES } from "../../../ir/settings.ts";
import { attempt } from "../../../io/files.ts";
import { isNeverLifted } from "../../../ir/policy.ts";
import { listPolicyInForce, rulesInForce } from "../../../workspace/commands/list.lazy.ts";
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

const APPROVED = { outcome: "allow", approved: true } as const;

function logApproval(root: string, entry: Omit<AuditEvent, "host" | "conversation" | "event">): void {
  audit(root, { host: "terminal", conversation: "", event: "approval", ...entry });
}

/** An approval answers the hook alone. The lines that warn of the hosts whose native rules will ask all the same. */
function nativeQuestions(root: string, ids: readonly string[], hosts: readonly string[] = HOST_NAMES): string[] {
  const rules = attempt(() => listPolicyInForce(root).rules.filter(({ id }) => ids.includes(id))) ?? [];
  const isNative = (level = ""): boolean => ["exact", "partial", "stricter"].includes(level);
  const asking = hosts.filter((host) => rules.some(({ enforcement }) => isNative(enforcement[host]?.level)));
  if (asking.length === 0) return [];
  const names = joined(asking.map(quoted));
  return [
    `${yellow("warning")}: the native rules of ${names} may still ask, and refuse where nobody can answer.`,
    `  To leave the question to the hook alone, take ${names} out of \`targets\`.`,
  ];
}

function runApproveCall(code: string): CommandResult {
  requirePerson();
  const { question, expires } = approveCall(code);
  const { root, host, tool, call, rules, explanation } = question;
  logApproval(root, { ...APPROVED, tool, rules, reason: `once, until ${expires}: ${explanation}` });
  return {
    data: { code, project: root, tool, call, rules, explanation, expires },
    text: () =>
      [
        call,
        dim(explanation),
        `${green("Approved")} once in ${root}, until ${localTime(expires)}.`,
        ...nativeQuestions(root, rules, host ? [host] : undefined),
      ].join("\n"),
  };
}

function runApproveRule(root: string, rule: string, duration: number): CommandResult {
  requirePerson();
  requireAskingRule(root, rule);
  const expires = approveRule(root, rule, duration);
  logApproval(root, {
    rules: [rule],
    ...(duration === 0
      ? { outcome: "require_approval", reason: "the approval of the rule was ended" }
      : { ...APPROVED, reason: `all that the rule asks about, until ${expires}` }),
  });
  return {
    data: { rule, project: root, expires },
    text: () =>
      duration === 0
        ? `Rule ${quoted(rule)} asks again.`
        : [
            `${green("Approved")} all that rule ${quoted(rule)} asks about in ${root}, until ${localTime(expires)}.`,
            ...nativeQuestions(root, [rule]),
          ].join("\n"),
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
