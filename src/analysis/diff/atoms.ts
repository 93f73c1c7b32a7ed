import type { Rule } from "../../ir/rule.ts";
import { specOf } from "../../ir/rule-spec.ts";

/** A rule as one rule for each of its patterns, so that a long list is compared only where it has changed. */
export function atomsOf(rule: Rule): Rule[] {
  switch (rule.kind) {
    case "command":
      return rule.commands.map((pattern) => ({ ...rule, commands: [pattern] }));
    case "protected_path":
      return rule.paths.map((glob) => ({ ...rule, paths: [glob] }));
    case "capability":
      return rule.capabilities.map((pattern) => ({ ...rule, capabilities: [pattern] }));
    case "required_check":
      return rule.whenChanged.flatMap((glob) =>
        rule.checks.map((check) => ({ ...rule, whenChanged: [glob], checks: [check] })),
      );
    case "diff_class":
      return [rule];
  }
}

/** Rules with the same key mean the same. Those with different keys may too. */
export function keyOf(rule: Rule): string {
  const commands = rule.kind === "required_check" ? rule.checks.flatMap((check) => check.commands) : [];
  return JSON.stringify([{ ...specOf(rule), id: rule.layer, reason: undefined }, commands.map(({ text }) => text)]);
}

/** A rule for each exception that the new version has and the old has not, which matches what is excepted. */
export function newExceptions(old: Rule, now: Rule): Rule[] {
  if (!("except" in old && "except" in now)) return [];
  const known = new Set(old.except.map(({ text }) => text));
  const isNew = ({ text }: { readonly text: string }): boolean => !known.has(text);
  switch (now.kind) {
    case "command":
      return atomsOf({ ...now, commands: now.except.filter(isNew), except: [], rewrite: undefined });
    case "protected_path":
      return atomsOf({ ...now, paths: now.except.filter(isNew), except: [] });
    case "capability":
      return atomsOf({ ...now, capabilities: now.except.filter(isNew), except: [] });
  }
}
