// Programs whose output can be told without running them. It matters where it is piped to a shell or to `xargs`.

import { baseName, folderName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown, mapped, pathIn, pathsOf, textsOf, touchedPaths } from "../places.ts";
import type { Argument, Behaviour, ProgramCall, ProgramStep } from "../program.ts";

export function printing(output: Argument | undefined): ProgramStep[] {
  return output ? [{ kind: "output", output }] : [];
}

function printingPaths(words: readonly Argument[]): ProgramStep[] {
  return printing({ text: UNKNOWN, matches: () => words.flatMap(textsOf) });
}

/** Shells differ on backslashes, so only the line break that everyone means is read. */
function withEscapes(text: string): Argument {
  const unescaped = text.replaceAll("\\n", "\n");
  return { text: unescaped.includes("\\") ? UNKNOWN : unescaped };
}

/** Any other word that starts with a dash is printed. */
export function echo({ argv }: ProgramCall): ProgramStep[] {
  const first = argv.findIndex(({ text }, at) => at > 0 && !/^-[neE]+$/.test(text));
  const operands = first < 0 ? [] : argv.slice(first);
  if (operands.some(({ matches }) => matches)) return printingPaths(operands);
  const text = operands.map((word) => word.text).join(" ");
  if (text.includes("\\")) return printing(withEscapes(text));
  return printing(operands.length === 1 ? operands[0] : { text });
}

export function printf(call: ProgramCall): ProgramStep[] {
  const [format, ...values] = call.operands;
  if (!format) return [];
  if (!format.text.includes("%")) return printing(withEscapes(format.text));
  if (!/^%s(?:\\n|\n)?$/.test(format.text)) return [];
  if (values.some(({ matches }) => matches)) return printingPaths(values);
  return printing({ text: values.map(({ text }) => text).join(format.text === "%s" ? "" : "\n") });
}

export function cat({ argv, input, operands, cwd, outputFile: to }: ProgramCall): ProgramStep[] {
  if (argv.slice(1).every(({ text }) => text === "-")) return printing(input);
  return [
    ...printing({ text: UNKNOWN, files: () => touchedPaths(cwd, operands) }),
    ...(to === undefined
      ? []
      : pathsOf(cwd, operands).map((from): ProgramStep => ({ kind: "copy", copy: { from, to } }))),
  ];
}

export function pwd({ cwd }: ProgramCall): ProgramStep[] {
  return cwd.known ? printing({ text: cwd.path }) : [];
}

export function ls({ operands }: ProgramCall): ProgramStep[] {
  return operands.some(({ matches }) => matches) ? printingPaths(operands) : [];
}

/** `sort` and its like: a list of paths is still that list, or a part of it. */
export function passPaths({ operands, input }: ProgramCall): ProgramStep[] {
  return operands.length === 0 && input?.matches ? printing(input) : [];
}

/** Which files `git ls-files` prints is not known, only that they are among these paths or in these folders. */
export function listFiles({ cwd, system, operands }: ProgramCall): ProgramStep[] {
  const isFolder = (text: string): boolean => pathsOf(cwd, [{ text }]).some((path) => system.namesIn(path));
  const listed = operands.length > 0 ? operands : [{ text: "." }];
  const matches = (): string[] => listed.flatMap(textsOf).map((text) => (isFolder(text) ? `${text}/${UNKNOWN}` : text));
  return printing({ text: UNKNOWN, matches });
}

/** With no template, the new file or folder is among the temporary ones, and so is none of the project's. */
export function mktemp(call: ProgramCall): ProgramStep[] {
  return call.operands.length === 0 && !call.has("--tmpdir") ? printing({ text: `/tmp/tmp.${UNKNOWN}` }) : [];
}

/** For a program that prints one path, changed. */
function printingChanged(change: (path: string, call: ProgramCall) => string): Behaviour {
  return (call) => {
    const [path] = call.operands;
    if (!path || call.argv.some(({ text }) => text.startsWith("-") && text !== "--")) return [];
    return printing(mapped(path, (text) => (isKnown(text) ? change(text.replace(/(.)\/$/, "$1"), call) : UNKNOWN)));
  };
}

export const dirname = printingChanged((path) => folderName(path) || (path.startsWith("/") ? "/" : "."));

export const basename = printingChanged((path, { operands }) => {
  const [name, suffix] = [baseName(path), operands[1]?.text ?? ""];
  if (!isKnown(suffix)) return UNKNOWN;
  return name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
});

export const realpath = printingChanged((text, { cwd, system }) => {
  const path = pathIn(cwd, text);
  return path === undefined ? UNKNOWN : system.resolveLinks(path);
});
