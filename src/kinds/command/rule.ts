import type { Action } from "../../ir/action.ts";
import { alternatives, isOnly, type KindDefinition, textsOf } from "../../ir/kind.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { RuleBase } from "../../ir/rule.ts";

export interface Rewrite {
  readonly text: string;
  readonly words: readonly string[];
  /** Matches a command that is already in the new form. */
  readonly pattern: CommandPattern;
}

export interface CommandRule extends RuleBase {
  readonly kind: "command";
  readonly action: Action;
  readonly commands: readonly CommandPattern[];
  readonly except: readonly CommandPattern[];
  /** Present when the action is `rewrite`. With another action it is a suggestion. */
  readonly rewrite?: Rewrite;
}

export const commandDefinition: KindDefinition<CommandRule> = {
  reads: "call",
  toSpec: (rule) => ({ command: textsOf(rule.commands), except: textsOf(rule.except), rewrite_to: rule.rewrite?.text }),
  describe: ({ commands }, quote) => `run ${isOnly(commands, "*") ? "any command" : alternatives(commands, quote)}`,
};
