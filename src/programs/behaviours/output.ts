// Programs whose output is known without running them. It matters when it is piped to a shell, to `xargs` or into a
// file.

import { once } from "../../base/collections.ts";
import { baseName, folderName } from "../../base/paths.ts";
import { listedWords } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown, mapArgument, pathIn, pathsOf, textsOf, touchedPaths } from "../path-effects.ts";
import type { Argument, Behaviour, ProgramCall, ProgramStep } from "../program.ts";

export function outputSteps(output: Argument | undefined): ProgramStep[] {
  return output ? [{ kind: "output", output }] : [];
}

function pathOutputSteps(words: readonly Argument[]): ProgramStep[] {
  return outputSteps({ text: UNKNOWN, matches: () => words.flatMap(textsOf) });
}

/**
 * Shells differ on backslash escapes. `\n` is read, `\t` only where every shell reads it, and any other makes the text
 * unknown.
 */
function withEscapes(text: string, readsTabs = true): Argument {
  const unescaped = (readsTabs ? text.replaceAll("\\t", "\t") : text).replaceAll("\\n", "\n");
  return { text: unescaped.includes("\\") ? UNKNOWN : unescaped };
}

/** Only `-n`, `-e` and `-E` are options of `echo`. It prints any other word. */
export function echo({ argv }: ProgramCall): ProgramStep[] {
  const first = argv.findIndex(({ text }, at) => at > 0 && !(text.startsWith("-") && /^-[neE]+$/.test(text)));
  const operands = first < 0 ? [] : argv.slice(first);
  if (operands.some(({ matches }) => matches)) return pathOutputSteps(operands);
  const text = operands.map((word) => word.text).join(" ");
  if (text.includes("\\")) return outputSteps(withEscapes(text, argv[1]?.text === "-e"));
  return outputSteps(operands.length === 1 ? operands[0] : { text });
}

/** The format is used again while values are left. Of its conversions, only `%s` is read. */
function formatted({ spend }: ProgramCall, format: string, values: readonly Argument[]): string {
  const [first = "", ...rest] = format.split("%s");
  if (rest.length === 0 || [first, ...rest].some((text) => text.includes("%"))) return UNKNOWN;
  spend(format.length * values.length);
  let text = "";
  for (let at = 0; at === 0 || at < values.length; at += rest.length)
    text += first + rest.map((after, slot) => (values[at + slot]?.text ?? "") + after).join("");
  return text;
}

export function printf(call: ProgramCall): ProgramStep[] {
  const [format, ...values] = call.operands;
  if (!format) return [];
  if (!format.text.includes("%")) return outputSteps(withEscapes(format.text));
  if (!/^%s(?:\\n|\n)?$/.test(format.text)) {
    const isCounted = values.every(({ matches }) => !matches);
    return isCounted ? outputSteps({ text: formatted(call, withEscapes(format.text).text, values) }) : [];
  }
  if (values.some(({ matches }) => matches)) return pathOutputSteps(values);
  return outputSteps({ text: values.map(({ text }) => text).join(format.text === "%s" ? "" : "\n") });
}

/** The copies that a program makes by printing `files`, or else its input, into the file that its output goes to. */
function printedCopies(call: ProgramCall, files: readonly Argument[], isEdited?: true): ProgramStep[] {
  const { cwd, input, outputFile: to } = call;
  if (to === undefined) return [];
  const sources = files.length > 0 ? pathsOf(cwd, files) : (input?.files?.() ?? []);
  return sources.map((from) => ({ kind: "copy", copy: { from, to, isEdited } }));
}

export function cat(call: ProgramCall): ProgramStep[] {
  const { argv, input, operands, cwd } = call;
  if (argv.slice(1).every(({ text }) => text === "-")) return [...outputSteps(input), ...printedCopies(call, [])];
  return [
    ...outputSteps({ text: UNKNOWN, files: () => touchedPaths(cwd, operands) }),
    ...printedCopies(call, operands),
  ];
}

export function sed(call: ProgramCall): ProgramStep[] {
  if (call.outputFile === undefined || call.has("-i")) return [];
  return printedCopies(call, call.operands.slice(call.has("-e", "-f") ? 0 : 1), true);
}

export function pwd({ cwd }: ProgramCall): ProgramStep[] {
  return cwd.known ? outputSteps({ text: cwd.path }) : [];
}

export function ls({ operands }: ProgramCall): ProgramStep[] {
  return operands.some(({ matches }) => matches) ? pathOutputSteps(operands) : [];
}

/** `sort` and `uniq` pass on a list of paths, or a part of it. */
export function passPaths({ operands, input }: ProgramCall): ProgramStep[] {
  return operands.length === 0 && input?.matches ? outputSteps(input) : [];
}

/** Which files `git ls-files` prints is not known, only that they are among these paths or in these folders. */
export function listFiles({ cwd, system, operands }: ProgramCall): ProgramStep[] {
  const isFolder = (text: string): boolean => pathsOf(cwd, [{ text }]).some((path) => system.namesIn(path));
  const listed = operands.length > 0 ? operands : [{ text: "." }];
  const matches = (): string[] => listed.flatMap(textsOf).map((text) => (isFolder(text) ? `${text}/${UNKNOWN}` : text));
  return outputSteps({ text: UNKNOWN, matches });
}

/** `mktemp` fills in the `X`s of its template. With no template and no folder, it makes a path in the temporary folder. */
export function mktemp(call: ProgramCall): ProgramStep[] {
  const [[template], [folder]] = [call.operands, call.valuesOf("--tmpdir")];
  const name = template?.text.replace(/X{3,}(?=[^/]*$)/, UNKNOWN) ?? `tmp.${UNKNOWN}`;
  const parent = folder?.text ?? (template && !call.has("-t") ? undefined : "/tmp");
  if (template?.matches || folder?.matches) return [];
  return outputSteps({ text: parent === undefined ? name : `${parent}/${name}` });
}

/** `which git` prints a path that ends in `git`, so `$(which git) push` is a known program. */
export function which({ operands: [name, another] }: ProgramCall): ProgramStep[] {
  if (!name || another) return [];
  return outputSteps(mapArgument(name, (text) => (text.includes("/") ? text : `${UNKNOWN}/${text}`)));
}

/** The first argument with which each tool prints shell code that only sets variables, functions or completions. */
const SHELL_SETUP = `brew:shellenv conda:shell.bash conda:shell.zsh conda:shell.posix mamba:shell micromamba:shell
  direnv:export direnv:hook fnm:env mise:activate mise:env opam:env pyenv:init pyenv:virtualenv-init rbenv:init
  nodenv:init goenv:init jenv:init pixi:shell-hook minikube:docker-env ssh-agent: ssh-agent:-s kubectl:completion
  helm:completion gh:completion npm:completion poetry:env pdm:venv`;
const shellSetups = once(() => new Set(listedWords(SHELL_SETUP)));

/** Such code counts as an empty script, so `eval "$(pyenv init -)"` is not unresolved. */
export function printsShellSetup({ program, argv }: ProgramCall): boolean {
  return shellSetups().has(`${program}:${argv[1]?.text ?? ""}`);
}

/** The behaviour of a program that prints a function of one path. */
function pathPrinter(change: (path: string, call: ProgramCall) => string): Behaviour {
  return (call) => {
    const [path] = call.operands;
    if (!path || call.argv.some(({ text }) => text.startsWith("-") && text !== "--")) return [];
    return outputSteps(
      mapArgument(path, (text) => (isKnown(text) ? change(text.replace(/(.)\/$/, "$1"), call) : UNKNOWN)),
    );
  };
}

export const dirname = pathPrinter((path) => folderName(path) || (path.startsWith("/") ? "/" : "."));

export const basename = pathPrinter((path, { operands }) => {
  const [name, suffix] = [baseName(path), operands[1]?.text ?? ""];
  if (!isKnown(suffix)) return UNKNOWN;
  return name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
});

export const realpath = pathPrinter((text, { cwd, system }) => {
  const path = pathIn(cwd, text);
  return path === undefined ? UNKNOWN : system.resolveLinks(path);
});
