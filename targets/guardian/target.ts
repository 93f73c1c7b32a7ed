import { codeSpan, phrase } from "../../src/backend/markdown.ts";
import { guidanceOf, ruleLine, rulesForModel } from "../../src/backend/describe.ts";
import { type Enforcement, OBSERVED, type Target } from "../../src/backend/target.ts";
import { groupBy } from "../../src/base/collections.ts";
import type { Action } from "../../src/ir/action.ts";
import { GUARDIAN_PROMPT } from "../../src/ir/files.ts";
import { describeTexts } from "../../src/ir/kind.ts";
import { definitionOf } from "../../src/ir/rule-spec.ts";
import type { Rule } from "../../src/ir/rule.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import render from "./prompt.hbs";

const DENY = "Deny any action that would ";

/** The reviewer can only allow or deny, so `require_approval` becomes a denial unless the user asked for the action. */
const SECTIONS: readonly { actions: readonly Action[]; heading: string; lead: string; start: string }[] = [
  { actions: ["block"], heading: "Denied", lead: "", start: DENY },
  {
    actions: ["require_approval"],
    heading: "Denied unless the user asked",
    lead: "A denial here is lifted only where the user, in this conversation, asked for or approved that very action.",
    start: DENY,
  },
  {
    actions: ["rewrite"],
    heading: "Denied in favour of another command",
    lead: "Name the replacement in your rationale. A command that already has the new form is not denied.",
    start: DENY,
  },
  {
    actions: ["warn", "allow"],
    heading: "Exceptions",
    lead: "These only set aside a denial of a lower priority. Judge such an action by the rest of your policy.",
    start: "An action that would ",
  },
];

function isAboutDiffs(rule: Rule): boolean {
  return definitionOf(rule).reads === "diff";
}

function enforcementOf(rule: Rule): Enforcement {
  if (isAboutDiffs(rule)) return { level: "advisory", reason: "the reviewer sees no diff" };
  if (rule.action === "allow")
    return { level: "exact", reason: "it objects to nothing, and nothing is granted for it" };
  if (rule.action === "warn") return { level: "advisory", reason: "the reviewer cannot warn" };
  return { level: "partial", reason: "an explicit denial, for the calls that reach the reviewer" };
}

function labelOf({ id, priority }: Rule): string {
  return ` (rule ${codeSpan(id)}${priority === 0 ? "" : `, priority ${priority}`})`;
}

/** A regex made from a sentence only approximates it, and a model can judge by the sentence itself. */
function lineOf(rule: Rule): string {
  const { source } = rule;
  const line = ruleLine(rule, labelOf(rule));
  if (source.origin !== "compiled" || !("forbids" in rule) || !rule.forbids.some(({ kind }) => kind === "regex"))
    return line;
  const meaning = line.replace(describeTexts(rule.forbids, codeSpan), "what the quoted instruction bans");
  return `${meaning}\n  > ${phrase(source.text)}`;
}

export const guardianTarget: Target = {
  name: "guardian",
  caveat:
    "Codex's reviewer is a model, and sees only the calls that need approval. The text counts once it is set as `guardian_extra_policy`.",
  emit(policy) {
    const isObserving = mergeSettings(policy.layers).mode === "observe";
    const rules = rulesForModel(policy).filter((rule) => !isObserving && !isAboutDiffs(rule));
    const lowest = rules.reduce((least, { priority }) => Math.min(least, priority), Infinity);
    // A warning matters here only where it may outrank a denial.
    const listed = rules.filter(({ action, priority }) => action !== "warn" || priority > lowest);
    const byAction = groupBy(listed, ({ action }) => action);
    const sections = SECTIONS.flatMap(({ actions, start, ...section }) => {
      const lines = actions.flatMap((action) => byAction.get(action) ?? []).map((rule) => start + lineOf(rule));
      return lines.length > 0 ? { ...section, lines } : [];
    });
    const hasPriorities = listed.some(({ priority }) => priority !== 0);
    const text = render({ sections, hasPriorities, guidance: isObserving ? [] : guidanceOf(policy.layers) });
    return {
      outputs: [{ kind: "file", path: GUARDIAN_PROMPT, text }],
      enforcementOf: isObserving ? () => OBSERVED : enforcementOf,
    };
  },
};
