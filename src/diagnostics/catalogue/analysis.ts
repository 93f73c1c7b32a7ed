import { joined, quoted } from "../../base/text.ts";
import { defineError, defineNote, defineWarning } from "../diagnostic.ts";

interface Case {
  readonly detail: string;
  /** A witness request, and the decision on it. */
  readonly evidence?: string;
  readonly fix: string;
}

interface Overlap extends Record<"milder" | "stricter", { id: string; action: string; priority: number }> {
  readonly witness: string;
  readonly hasExcept: boolean;
}

export const conflict = defineError<Required<Case>>("conflict", {
  explanation:
    "Rules of one layer contradict each other: a more severe one of the same priority covers all that a milder one matches, two rewrites give one command two results, rewrites form a cycle, every result of a rewrite is blocked, or a diff class skips a check on every diff that requires it. A narrow exception to a ban takes `except` or a higher `priority`.",
  message: ({ detail }) => detail,
  notes: ({ evidence }) => [evidence],
  hint: ({ fix }) => fix,
});

export const ambiguousMatch = defineWarning<Overlap>("ambiguous_match", {
  explanation:
    "Two objections of one layer and priority, with different actions, overlap, and neither contains the other. The more severe one decides. A rule is named in one such warning at most.",
  message: ({ milder, stricter }) =>
    `${quoted(milder.id)} and ${quoted(stricter.id)} overlap, and neither contains the other`,
  notes: ({ milder, stricter, witness }) => [
    `both match ${witness}, where ${quoted(stricter.action)} wins over ${quoted(milder.action)}`,
  ],
  hint: ({ stricter, hasExcept }) =>
    `if that is meant, give ${quoted(stricter.id)} \`priority: ${stricter.priority + 1}\`; otherwise ${hasExcept ? "separate them with `except`" : "narrow one of them"}`,
});

export const deadRule = defineWarning<Case>("dead_rule", {
  explanation:
    "A rule can never decide anything: it matches nothing, or all that it matches is overruled by a higher priority, by another layer, or by several more severe rules together.",
  message: ({ detail }) => detail,
  notes: ({ evidence }) => (evidence ? [evidence] : []),
  hint: ({ fix }) => fix,
});

export const redundantRule = defineNote<{ id: string; names: string; evidence: string }>("redundant_rule", {
  explanation: "An objection lies under a broader one with the same action, so no outcome depends on it.",
  message: ({ id, names }) => `${quoted(id)} adds nothing to ${names}`,
  notes: ({ evidence }) => [evidence],
  hint: "remove it, unless it is there for its `reason`",
});

export const rewriteLoop = defineWarning<{ names: string; trail: string }>("rewrite_loop", {
  explanation:
    "The rewrites of different layers undo each other. `check` cannot answer for such a command, and exits 4.",
  message: ({ names }) => `the rewrites of ${names}, in different layers, never come to an end`,
  notes: ({ trail }) => [trail],
  hint: "remove one of them, or waive it if it comes from a pack",
});

export const constantCondition = defineWarning<{ id: string; text: string; fixed: "always" | "never" }>(
  "constant_condition",
  {
    explanation: "A condition is never true, or never false. Most often `and` and `or` have changed places.",
    message: ({ id, fixed }) => `the condition of ${quoted(id)} is ${fixed} true`,
    notes: ({ text, fixed }) => [`no value makes ${quoted(text)} ${fixed === "never"}`],
    hint: ({ fixed }) =>
      fixed === "never"
        ? "check its bounds, and whether an `and` should be an `or`"
        : "remove it, or check whether an `or` should be an `and`",
  },
);

export const unknownCapability = defineWarning<{ typed: string; meant: string }>("unknown_capability", {
  explanation:
    "A capability pattern matches no known name, and is a near miss of one. Other unknown names pass, since applications bring their own. `policy list --capabilities` lists the known ones.",
  message: ({ typed }) => `${quoted(typed)} matches no known capability`,
  hint: ({ meant }) => `did you mean ${quoted(meant)}?`,
});

export const unknownField = defineWarning<{ typed: string; fields: readonly string[]; isTypo: boolean }>(
  "unknown_field",
  {
    explanation:
      "A condition names a field that the rule's requests do not have. A comparison with it is unknown, so the rule objects even where it should not, and never grants an exception.",
    message: ({ typed }) => `the requests that this rule matches have no ${quoted(typed)}`,
    hint: ({ fields, isTypo }) =>
      isTypo ? `did you mean ${joined(fields.map(quoted))}?` : `they have ${joined(fields.map(quoted))}`,
  },
);

export const checkWithoutCommand = defineWarning<{ name: string }>("check_without_command", {
  explanation:
    "A check has no entry in `check_commands`, and its name is not one command. The hook can never see it pass, so only `check --ran` satisfies it.",
  message: ({ name }) => `the check ${quoted(name)} is not one command`,
  hint: "list each command as a check of its own, or give the check a pattern in `check_commands`",
});

export const blockedCheck = defineWarning<{ check: string; id: string; ban: string }>("blocked_check", {
  explanation: "One rule requires a check whose command another rule blocks, so no agent can meet it.",
  message: ({ check, id, ban }) => `${quoted(id)} requires ${quoted(check)}, which ${quoted(ban)} blocks`,
  hint: "require another command, or make an exception for this one",
});

export const targetAbsent = defineNote<{ id: string; paths: readonly string[] }>("target_absent", {
  explanation: "Nothing exists at the fixed part of a protected pattern. The rule holds all the same.",
  message: ({ id, paths }) => `${quoted(id)} protects ${joined(paths.map(quoted))}, where nothing exists`,
  hint: "check the spelling, if it should be there already",
});

export const undecided = defineWarning<{ whether: string }>("undecided", {
  explanation:
    "The analysis could not decide a question about a rule, and reports the rule as neither clean nor in conflict. Decisions are not affected.",
  message: ({ whether }) => `cannot tell whether ${whether}`,
  hint: "the rule is enforced as written; a simpler pattern or condition can be checked",
});
