// The shells of Windows, and its programs that touch files. A switch of theirs may be written as `/s`, in any case.
import { baseName } from "../../base/paths.ts";
import { listedWords } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { nameMatcher } from "../name-pattern.ts";
import { changeFolder, isKnown, pathEffects, pathsOf, selectedPathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep, ScriptStep } from "../program.ts";
import { removeAll } from "./files.ts";
import { searchSteps } from "./searches.ts";
import { stdinScriptSteps, UNKNOWN_SCRIPT } from "./shells.ts";

/** The options of `pwsh` that matter or take a value. Any prefix stands for the first option that has it. */
const POWERSHELL_OPTIONS = `command commandwithargs|cwa encodedcommand|ec file version help|? sta interactive
  executionpolicy|ep windowstyle workingdirectory|wd inputformat|if outputformat|of configurationname
  configurationfile custompipename encodedarguments|ea psconsolefile settingsfile`;

function powerShellOption(word: string): string | undefined {
  const typed = word.replace(/^(?:--?|\/)/, "").toLowerCase();
  const options = listedWords(POWERSHELL_OPTIONS).map((option) => option.split("|"));
  return options.find(([name, alias]) => alias === typed || name?.startsWith(typed))?.[0];
}

/** Base64 of UTF-16. */
function decodedScript({ text }: Argument, more: Partial<ScriptStep>): ProgramStep {
  const digits = text.replace(/\s|=+$/g, "");
  if (!/^[A-Za-z\d+/]+$/.test(digits) || digits.length % 4 === 1) return UNKNOWN_SCRIPT;
  const bytes = Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
  const script = new TextDecoder("utf-16le").decode(bytes);
  // Text in another encoding comes out as characters of East Asia.
  return /^[\s!-~]/.test(script) ? { ...more, kind: "script", words: [{ text: script }] } : UNKNOWN_SCRIPT;
}

/** A script file is read, and counts as a command. */
function scriptFileSteps([file, ...rest]: readonly Argument[], cwd: ProgramCall["cwd"]): ProgramStep[] {
  if (!file) return [];
  return [
    ...pathEffects("read", cwd, [file]),
    { kind: "command", argv: [{ text: /[\\/]/.test(file.text) ? file.text : `./${file.text}` }, ...rest], cwd },
  ];
}

/** With no option before it, an operand is a command to `powershell`, and a file to `pwsh`. */
export function powerShell(call: ProgramCall): ProgramStep[] {
  const { argv } = call;
  let { cwd } = call;
  for (let at = 1, word; (word = argv[at]); at += 1) {
    const isOption = /^(?:--?[a-z?]\S*|\/[a-z?]+)$/i.test(word.text);
    const takesFile = /pwsh/i.test(baseName(argv[0]?.text ?? "")) && !/\s/.test(word.text);
    const option = isOption ? powerShellOption(word.text) : takesFile ? "file" : "command";
    const rest = isOption ? argv.slice(at + 1, at + 2) : [word];
    const [value = { text: "" }] = rest;
    const script = { kind: "script", language: "powershell", cwd } as const;
    if (option === "help" || (option === "version" && !/^\d/.test(value.text))) return [];
    if (value.text === "-") break;
    if (option === "command") return [{ ...script, words: argv.slice(isOption ? at + 1 : at) }];
    if (option === "commandwithargs") return [{ ...script, words: rest }];
    if (option === "encodedcommand") return [decodedScript(value, script)];
    if (option === "file") return scriptFileSteps(argv.slice(isOption ? at + 1 : at), cwd);
    if (option === "workingdirectory") cwd = changeFolder(cwd, value);
    if (option !== undefined && option !== "sta" && option !== "interactive") at += 1;
  }
  return stdinScriptSteps(call, { language: "powershell", cwd });
}

/** Git Bash users write `//c`. One word is the whole line, and of several, those with a space were in quotes. */
export function cmd(call: ProgramCall): ProgramStep[] {
  const flag = call.argv.findIndex(({ text }) => /^\/{1,2}[ckr]$/i.test(text));
  if (flag < 0) return call.argv.some(({ text }) => text === "/?") ? [] : stdinScriptSteps(call, { language: "cmd" });
  const given = call.argv.slice(flag + 1);
  const words = given.map((word) => {
    if (given.length === 1) return /^"".*"$/s.test(word.text) ? { text: word.text.slice(1, -1) } : word;
    return /^[^"]*\s[^"]*$/.test(word.text) ? { text: `"${word.text}"` } : word;
  });
  return [{ kind: "script", language: "cmd", words }];
}

const SWITCH = /^\/{1,2}[a-z]+(?::.*)?$/is;

function switchesOf({ argv }: ProgramCall): string[] {
  return argv.slice(1).flatMap(({ text }) => (SWITCH.test(text) ? text.replace(/^\/+/, "") : []));
}

function hasSwitch(call: ProgramCall, ...names: readonly string[]): boolean {
  return switchesOf(call).some((given) => names.includes(given.toLowerCase()));
}

function operandsOf({ argv }: ProgramCall): Argument[] {
  return argv.slice(1).filter(({ text }) => !SWITCH.test(text));
}

function nameTest(patterns: readonly Argument[]): (file: string) => boolean {
  const tests = patterns.map(({ text }) => nameMatcher(text.replace("*.*", "*").toLowerCase()));
  return (file) => tests.some((matches) => matches(baseName(file).toLowerCase()));
}

/** Each word of its pattern is searched for, unless the pattern is given as `/c:TEXT`. */
export function findstr(call: ProgramCall): ProgramStep[] {
  const phrases = switchesOf(call).flatMap((given) => /^c:(.*)/is.exec(given)?.[1] ?? []);
  const operands = operandsOf(call);
  const patterns = phrases.length > 0 ? phrases : (operands.shift()?.text.split(" ") ?? []);
  const options = new Map([
    ["-e", true],
    ["-i", true],
    ["-v", hasSwitch(call, "v")],
    ["-l", hasSwitch(call, "m")],
  ]);
  const search: ProgramCall = {
    ...call,
    has: (...flags) => flags.some((flag) => options.get(flag)),
    valuesOf: () => patterns.map((text) => ({ text })),
  };
  const recursive = hasSwitch(call, "s");
  return operands.flatMap((word) => {
    const [, folder, name = ""] = /^(.*[\\/])?(.*)$/s.exec(word.text) ?? [];
    const takes = recursive ? nameTest([{ text: name }]) : undefined;
    const words = [recursive ? { text: folder ?? "." } : word];
    return searchSteps(search, { words, syntax: "basic", recursive, select: () => ({ takes }) });
  });
}

/** Copies what `source` holds, or `source` itself if it is a file. */
function copyContents(
  call: ProgramCall,
  source: Argument,
  target: Argument,
  takes: (file: string) => boolean,
): ProgramStep[] {
  const [from] = pathsOf(call.cwd, [source]);
  return [
    ...selectedPathEffects("read", call.cwd, [source], () => ({ takes: (file) => file === "" || takes(file) })),
    ...selectedPathEffects("write", call.cwd, [target], () => ({ source: from, takes }), from !== undefined),
  ];
}

export function xcopy(call: ProgramCall): ProgramStep[] {
  const [source, target = { text: "." }] = operandsOf(call);
  const isDeep = hasSwitch(call, "s", "e");
  return source && !hasSwitch(call, "l")
    ? copyContents(call, source, target, (file) => isDeep || !file.includes("/"))
    : [];
}

/** The names after `/xf` and `/xd` are the files and folders to leave out. */
export function robocopy(call: ProgramCall): ProgramStep[] {
  const namesAfter = (start: number): Argument[] => {
    const end = call.argv.findIndex(({ text }, at) => at > start && SWITCH.test(text));
    return start < 0 ? [] : call.argv.slice(start + 1, end < 0 ? undefined : end);
  };
  const [source, target = { text: UNKNOWN }, ...names] = namesAfter(0);
  if (!source || hasSwitch(call, "l")) return [];
  const excluded = ["/xf", "/xd"].flatMap((name) =>
    namesAfter(call.argv.findIndex(({ text }) => text.toLowerCase() === name)),
  );
  const [isNamed, isExcluded] = [nameTest(names.filter(({ text }) => isKnown(text))), nameTest(excluded)];
  const isDeep = hasSwitch(call, "s", "e", "mir");
  const takes = (file: string): boolean =>
    (isDeep || !file.includes("/")) && (names.length === 0 || isNamed(file)) && !file.split("/").some(isExcluded);
  const deleted = [
    ...(hasSwitch(call, "mir", "purge") ? [target] : []),
    ...(hasSwitch(call, "mov", "move") ? [source] : []),
  ];
  return [...copyContents(call, source, target, takes), ...removeAll({ ...call, operands: deleted })];
}
