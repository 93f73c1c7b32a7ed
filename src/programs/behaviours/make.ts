import type { Call, Deed } from "../program.ts";

/** A pattern names leading operands, so each later target of `make ENV=prod lint deploy` is a command of its own. */
export function make(call: Call): Deed[] {
  const { argv, operands } = call;
  const variables = operands.filter(({ text }) => text.includes("="));
  const flags = call.has("--dry-run") ? [{ text: "--dry-run" }] : [];
  const later = operands.slice(1).filter(({ text }) => !text.includes("=") && !/^\d+$/.test(text));
  call.spend(later.length * variables.length);
  return later.map((target) => ({ kind: "command", argv: [...argv.slice(0, 1), ...flags, target, ...variables] }));
}
