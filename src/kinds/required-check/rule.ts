import { joined, oneLine } from "../../base/text.ts";
import { alternatives, isOnly, type KindDefinition, type Quote, textsOf } from "../../ir/kind.ts";
import type { CommandPattern, Glob } from "../../ir/patterns.ts";
import type { CheckMoment, RuleBase } from "../../ir/rule.ts";

export interface Check {
  readonly name: string;
  /** Running any one of these is running the check. */
  readonly commands: readonly CommandPattern[];
}

export interface RequiredCheckRule extends RuleBase {
  readonly kind: "required_check";
  readonly action: "warn" | "block";
  readonly whenChanged: readonly Glob[];
  readonly checks: readonly Check[];
  readonly at: readonly CheckMoment[];
}

/** A check can be referred to by its name, or by one of its commands. */
export function isNameOf(check: Check, name: string): boolean {
  return [check.name, ...check.commands.map(({ text }) => text)].some((each) => oneLine(each) === oneLine(name));
}

function howToRun({ name, commands }: Check, quote: Quote): string {
  const isOwnCommand = commands.length === 0 || name.includes(" ") || isOnly(commands, name);
  return isOwnCommand ? quote(name) : alternatives(commands, quote);
}

export const checkDefinition: KindDefinition<RequiredCheckRule> = {
  reads: "diff",
  heading: "Before you finish:",
  toSpec: ({ whenChanged, checks, at }) => ({
    when_changed: textsOf(whenChanged),
    checks: checks.map(({ name }) => name),
    at,
  }),
  describe({ whenChanged, checks }, quote) {
    const change = isOnly(whenChanged, "**") ? "any change" : `changing ${alternatives(whenChanged, quote)}`;
    return `run ${joined(checks.map((check) => howToRun(check, quote)))} after ${change}`;
  },
};
