import { pathsOf } from "../path-effects.ts";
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
  const commands = later.map((target): ProgramStep => ({ kind: "command", argv: [...start, target, ...variables] }));

  const first = operands.slice(0, 1).filter(({ text }) => !/=|^\d+$/.test(text));
  if (call.has("-n", "-q", "-t", "-v", "--version", "-h", "--help") || (first.length === 0 && later.length > 0))
    return commands;
  const words = [...first, ...variables].map(({ text }) => text);
  const files = call.has("-f") ? pathsOf(call.cwd, call.valuesOf("-f")) : [undefined];
  return [...files.map((file): ProgramStep => ({ kind: "task", runner: "make", words, file })), ...commands];
}

/** The options of `just` that run no recipe. */
const JUST_QUERIES =
  /^(?:-[lnshV]|--(?:list|dry-run|show|summary|dump|evaluate|variables|fmt|init|edit|choose|help|version))$/;

/** The words after a recipe's name are its arguments, also those that look like options. */
export function just(call: ProgramCall): ProgramStep[] {
  const {
    argv,
    operands: [first],
  } = call;
  const texts = argv.map(({ text }) => text);
  const start = first ? argv.indexOf(first) : argv.length;
  if (texts.slice(0, start).some((text) => JUST_QUERIES.test(text))) return [];
  const [file] = pathsOf(
    call.cwd,
    call.valuesOf("-f").filter((word) => argv.indexOf(word) < start),
  );
  return [{ kind: "task", runner: "just", words: texts.slice(start), file }];
}
