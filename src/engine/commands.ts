import { clipped, quoted } from "../base/text.ts";
import type { CommandEffect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import { commandView } from "../patterns/command-view.ts";
import { scriptOf } from "../shell/quote.ts";
import type { EvalContext } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { combine, type Verdict, verdictOf } from "./verdict.ts";
import { evaluateMessage } from "./written.ts";

/** A command as text, with a mark for what is known only when it runs. */
export function shownCommand(argv: readonly string[]): string {
  return scriptOf(argv.map((word) => word.replaceAll(UNKNOWN, "…")));
}

/** Evaluates each capability of a command apart, so that an `allow` for one URL does not cover another. */
export function evaluateCommand(context: EvalContext, command: CommandEffect): Verdict {
  const { argv } = command.invocation;
  const view = commandView(command.invocation, context.system.home);
  const location = context.resolvedPath(command.cwd);
  const description = quoted(clipped(shownCommand(argv.slice(0, 40)), 120));
  const run = { name: "shell.run", input: { argv, command: argv.join(" ") } };
  const carried = command.capabilities.length > 0 ? command.capabilities.map((use) => [run, use]) : [[run]];
  const verdicts = carried.map((uses) => {
    const input = { ...run.input, ...uses[1]?.input };
    return verdictOf(matchRules(context, { kind: "command", command, view, location, description, uses, input }));
  });
  return combine([
    ...verdicts,
    ...(command.messages ?? []).map((message) => evaluateMessage(context, message, command)),
  ]);
}
