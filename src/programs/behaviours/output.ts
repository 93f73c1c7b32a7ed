// Programs whose output can be told without running them. It matters where it is piped to a shell or to `xargs`.

import { UNKNOWN } from "../../ir/invocation.ts";
import { textsOf } from "../places.ts";
import type { Argument, Call, Deed } from "../program.ts";

export function printing(output: Argument | undefined): Deed[] {
  return output ? [{ kind: "output", output }] : [];
}

function printingPaths(words: readonly Argument[]): Deed[] {
  return printing({ text: UNKNOWN, matches: () => words.flatMap(textsOf) });
}

/** Shells differ on backslashes, so only the line break that everyone means is read. */
function withEscapes(text: string): Argument {
  const unescaped = text.replaceAll("\\n", "\n");
  return { text: unescaped.includes("\\") ? UNKNOWN : unescaped };
}

/** Any other word that starts with a dash is printed. */
export function echo({ argv }: Call): Deed[] {
  const first = argv.findIndex(({ text }, at) => at > 0 && !/^-[neE]+$/.test(text));
  const operands = first < 0 ? [] : argv.slice(first);
  if (operands.some(({ matches }) => matches)) return printingPaths(operands);
  const text = operands.map((word) => word.text).join(" ");
  if (text.includes("\\")) return printing(withEscapes(text));
  return printing(operands.length === 1 ? operands[0] : { text });
}

export function printf(call: Call): Deed[] {
  const [format, ...values] = call.operands;
  if (!format) return [];
  if (!format.text.includes("%")) return printing(withEscapes(format.text));
  if (!/^%s(?:\\n|\n)?$/.test(format.text)) return [];
  if (values.some(({ matches }) => matches)) return printingPaths(values);
  return printing({ text: values.map(({ text }) => text).join(format.text === "%s" ? "" : "\n") });
}

export function cat({ argv, input }: Call): Deed[] {
  return argv.slice(1).every(({ text }) => text === "-") ? printing(input) : [];
}

export function pwd({ cwd }: Call): Deed[] {
  return cwd.known ? printing({ text: cwd.path }) : [];
}

export function ls({ operands }: Call): Deed[] {
  return printingPaths(operands.filter(({ matches }) => matches));
}

/** `sort` and its like: a list of paths is still that list, or a part of it. */
export function passPaths({ operands, input }: Call): Deed[] {
  return operands.length === 0 && input?.matches ? printing(input) : [];
}
