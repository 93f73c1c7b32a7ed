import { joined, quoted } from "../../base/text.ts";
import { define } from "../diagnostic.ts";

interface Case {
  readonly detail: string;
  /** A witness request, and the decision on it. */
  readonly evidence?: string;
  readonly fix: string;
}

interface RuleSummary {
  readonly id: string;
  readonly action: string;
  readonly priority: number;
}

export const conflict = define<Required<Case>>({
  code: "conflict",
  severity: "error",
  explanation:
    "Rules of one layer contradict each other: a more severe one of the same priority covers all that a milder one matches, two rewrites give one command two results, rewrites form a cycle, every result of a rewrite is blocked, or a diff class skips a check on every diff that requires it. A narrow exception to a ban takes `except` or a higher `priority`.",
  describe: ({ detail, evidence, fix }) => ({ message: detail, notes: [evidence], hint: fix }),
});

export const ambiguousMatch = define<{
  milder: RuleSummary;
  stricter: RuleSummary;
  witness: string;
  hasExcept: boolean;
}>({
  code: "ambiguous_match",
  severity: "warning",
  explanation:
    "Two objections of one layer and priority, with different actions, overlap, and neither contains the other. The more severe one decides. A rule is named in one such warning at most.",
  describe: ({ milder, stricter, witness, hasExcept }) => ({
    message: `${quoted(milder.id)} and ${quoted(stricter.id)} overlap, and neither contains the other`,
    notes: [`both match ${witness}, where ${quoted(stricter.action)} wins over ${quoted(milder.action)}`],
    hint: `if that is meant, give ${quoted(stricter.id)} \`priority: ${stricter.priority + 1}\`; otherwise ${hasExcept ? "separate them with `except`" : "narrow one of them"}`,
  }),
});

export const deadRule = define<Case>({
  code: "dead_rule",
  severity: "warning",
  explanation:
    "A rule can never decide anything: it matches nothing, or all that it matches is overruled by a higher priority, by another layer, or by several more severe rules together.",
  describe: ({ detail, evidence, fix }) => ({ message: detail, notes: evidence ? [evidence] : [], hint: fix }),
});

export const redundantRule = define<{ id: string; names: string; evidence: string }>({
  code: "redundant_rule",
  severity: "note",
  explanation: "An objection lies under a broader one with the same action, so no outcome depends on it.",
  describe: ({ id, names, evidence }) => ({
    message: `${quoted(id)} adds nothing to ${names}`,
    notes: [evidence],
    hint: "remove it, unless it is there for its `reason`",
  }),
});

export const rewriteLoop = define<{ names: string; trail: string }>({
  code: "rewrite_loop",
  severity: "warning",
  explanation:
    "The rewrites of different layers undo each other. `check` cannot answer for such a command, and exits 4.",
  describe: ({ names, trail }) => ({
    message: `the rewrites of ${names}, in different layers, never come to an end`,
    notes: [trail],
    hint: "remove one of them, or waive it if it comes from a pack",
  }),
});

export const constantCondition = define<{ id: string; text: string; fixed: "always" | "never" }>({
  code: "constant_condition",
  severity: "warning",
  explanation: "A condition is never true, or never false. Most often `and` and `or` have changed places.",
  describe: ({ id, text, fixed }) => ({
    message: `the condition of ${quoted(id)} is ${fixed} true`,
    notes: [`no value makes ${quoted(text)} ${fixed === "never"}`],
    hint:
      fixed === "never"
        ? "check its bounds, and whether an `and` should be an `or`"
        : "remove it, or check whether an `or` should be an `and`",
  }),
});

export const unknownCapability = define<{ typed: string; meant: string }>({
  code: "unknown_capability",
  severity: "warning",
  explanation:
    "A capability pattern matches no known name, and is a near miss of one. Other unknown names pass, since applications bring their own. `policy list --capabilities` lists the known ones.",
  describe: ({ typed, meant }) => ({
    message: `${quoted(typed)} matches no known capability`,
    hint: `did you mean ${quoted(meant)}?`,
  }),
});

export const unknownField = define<{ typed: string; fields: readonly string[]; isTypo: boolean }>({
  code: "unknown_field",
  severity: "warning",
  explanation:
    "A condition names a field that the rule's requests do not have. A comparison with it is unknown, so the rule objects even where it should not, and never grants an exception.",
  describe: ({ typed, fields, isTypo }) => ({
    message: `the requests that this rule matches have no ${quoted(typed)}`,
    hint: isTypo ? `did you mean ${joined(fields.map(quoted))}?` : `they have ${joined(fields.map(quoted))}`,
  }),
});

export const checkWithoutCommand = define<{ name: string }>({
  code: "check_without_command",
  severity: "warning",
  explanation:
    "A check has no entry in `check_commands`, and its name is not one command. The hook can never see it pass, so only `check --ran` satisfies it.",
  describe: ({ name }) => ({
    message: `the check ${quoted(name)} is not one command`,
    hint: "list each command as a check of its own, or give the check a pattern in `check_commands`",
  }),
});

export const blockedCheck = define<{ check: string; id: string; ban: string }>({
  code: "blocked_check",
  severity: "warning",
  explanation: "One rule requires a check whose command another rule blocks, so no agent can meet it.",
  describe: ({ check, id, ban }) => ({
    message: `${quoted(id)} requires ${quoted(check)}, which ${quoted(ban)} blocks`,
    hint: "require another command, or make an exception for this one",
  }),
});

export const targetAbsent = define<{ id: string; paths: readonly string[] }>({
  code: "target_absent",
  severity: "note",
  explanation: "Nothing exists at the fixed part of a protected pattern. The rule holds all the same.",
  describe: ({ id, paths }) => ({
    message: `${quoted(id)} protects ${joined(paths.map(quoted))}, where nothing exists`,
    hint: "check the spelling, if it should be there already",
  }),
});

export const undecided = define<{ whether: string }>({
  code: "undecided",
  severity: "warning",
  explanation:
    "The analysis could not decide a question about a rule, and reports the rule as neither clean nor in conflict. Decisions are not affected.",
  describe: ({ whether }) => ({
    message: `cannot tell whether ${whether}`,
    hint: "the rule is enforced as written; a simpler pattern or condition can be checked",
  }),
});
