import { codeSpan } from "../../src/backend/markdown.ts";
import { guidanceOf, ruleLine, rulesToTell } from "../../src/backend/prose-policy.ts";
import type { Target } from "../../src/backend/target.ts";
import { groupBy } from "../../src/base/collections.ts";
import { joined } from "../../src/base/words.ts";
import { AGENTS_FILE } from "../../src/ir/files.ts";
import type { Rule } from "../../src/ir/rule.ts";
import render from "./block.hbs";
import { tooLongForCodex } from "./size.ts";

const LEADS = {
  block: "Never:",
  require_approval: "Ask the user before you:",
  rewrite: "Do not:",
  warn: "Try not to:",
  allow: "A broader rule above does not hold when you:",
  required_check: "Before you finish:",
  diff_class: "You need not always run every check:",
};

function sectionOf({ kind, action }: Rule): keyof typeof LEADS {
  return kind === "required_check" || kind === "diff_class" ? kind : action;
}

export const agentsMdTarget: Target = {
  name: "agents-md",
  caveat: "The block is text for the agent to read. Nothing makes the agent follow it.",
  emit(policy) {
    const guidance = guidanceOf(policy);
    // The agent has such a sentence already: in this file, or in the guidance that the block quotes.
    const quotedFiles = new Set([
      AGENTS_FILE,
      ...policy.layers.flatMap(({ file, guidance: text }) => (text ? file : [])),
    ]);
    const isQuoted = ({ source }: Rule): boolean => source.origin === "compiled" && quotedFiles.has(source.file);
    const rules = rulesToTell(policy);
    const bySection = groupBy(
      rules.filter((rule) => !isQuoted(rule)),
      (rule): string => sectionOf(rule),
    );
    const sections = Object.entries(LEADS).flatMap(([section, lead]) => {
      const lines = bySection.get(section)?.map((rule) => ruleLine(rule));
      return lines ? { lead, lines } : [];
    });
    const adopted = joined(rules.filter(isQuoted).map(({ id }) => codeSpan(id)));
    const text = render({ sections, adopted, guidance }).trimEnd();
    return {
      outputs: rules.length + guidance.length > 0 ? [{ kind: "block", path: AGENTS_FILE, text }] : [],
      enforcementOf: () => ({ level: "advisory", reason: "the agent is only told" }),
    };
  },
  inspect: tooLongForCodex,
};
