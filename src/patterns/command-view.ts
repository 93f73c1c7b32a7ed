import { pathWithin } from "../base/paths.ts";
import type { Flag, Invocation, Operand } from "../ir/invocation.ts";
import { readInvocation } from "../programs/read-invocation.ts";

export function looksLikeFlag(word: string): boolean {
  return word.length > 1 && word.startsWith("-");
}

/**
 * `python manage.py --fake` passes `--fake` on to the script. A pattern still sees it as a flag, of an unknown program.
 */
function withPassedOnFlags(command: Invocation, optionsEnd: number): Invocation {
  const first = command.operands.find(
    ({ index, spellings }) => index < optionsEnd && looksLikeFlag(spellings[0] ?? ""),
  );
  if (!first) return command;
  const passed = readInvocation(["", ...command.argv.slice(first.index)]);
  const moved = <T extends Flag | Operand>(word: T): T => ({ ...word, index: word.index + first.index - 1 });
  const before = ({ index }: Flag | Operand): boolean => index < first.index;
  return {
    ...command,
    flags: [...command.flags.filter(before), ...passed.flags.map(moved)],
    operands: [...command.operands.filter(before), ...passed.operands.map(moved)],
  };
}

/** Adds the `~` and `$HOME` spellings of an operand, which the shell has expanded and a pattern has not. */
function withHomeSpellings(operand: Operand, home: string): Operand {
  const typed = operand.spellings[0] ?? "";
  if (pathWithin(home, typed) === undefined) return operand;
  const rest = typed.slice(home.length);
  return { ...operand, spellings: [...operand.spellings, `~${rest}`, `$HOME${rest}`] };
}

/** A command as patterns see it. `--` counts as a flag, so that `git checkout -- *` differs from `git checkout *`. */
export function commandView(invocation: Invocation, home?: string): Invocation {
  const values = new Set(invocation.flags.map(({ valueIndex }) => valueIndex));
  const dashes = invocation.argv.findIndex((word, index) => word === "--" && index > 0 && !values.has(index));
  const view = withPassedOnFlags(invocation, dashes < 0 ? Infinity : dashes);
  const operands = view.operands.filter(({ index }) => index !== dashes);
  return {
    ...view,
    flags: dashes < 0 ? view.flags : [...view.flags, { spellings: ["--"], index: dashes, uncertain: false }],
    operands: home === undefined ? operands : operands.map((operand) => withHomeSpellings(operand, home)),
  };
}

export function viewOf(argv: readonly string[]): Invocation {
  return commandView(readInvocation(argv));
}
