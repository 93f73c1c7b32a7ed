import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

/** The options of `make` without `-C`, which `call.cwd` already reflects. */
function optionsOf(call: ProgramCall): Argument[] {
  const { argv } = call;
  const folders = new Set(call.valuesOf("-C"));
  const flags = argv.filter((_, at) => argv.slice(at + 1, at + 2).some((next) => folders.has(next)));
  const others = new Set([...call.operands, ...folders, ...flags]);
  return argv.slice(1).filter((word) => !others.has(word) && !/^(?:-C|--directory)/.test(word.text));
}

/** A pattern names leading operands, so each later target of `make ENV=prod lint deploy` is a command of its own. */
export function make(call: ProgramCall): ProgramStep[] {
  const { argv, operands } = call;
  const variables = operands.filter(({ text }) => text.includes("="));
  const later = operands.slice(1).filter(({ text }) => !text.includes("=") && !/^\d+$/.test(text));
  const start = [...argv.slice(0, 1), ...optionsOf(call)];
  call.spend(later.length * (start.length + variables.length));
  return later.map((target) => ({ kind: "command", argv: [...start, target, ...variables] }));
}
