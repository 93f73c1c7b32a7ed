// Programs that search files. A file that is not named counts as read only if the search would print a line of it.

import { once } from "../../base/collections.ts";
import { baseName, folderName, joinPath, pathWithin, segmentsOf } from "../../base/paths.ts";
import { listedWords } from "../../base/text.ts";
import type { FileSelection } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { adviceToAdd, exclusionFilter, pathMatcher, RIPGREP_GLOBS, RSYNC_PATTERNS } from "../exclusions.ts";
import { nameMatcher } from "../name-pattern.ts";
import { limitedTo, type PathOperand, pathIn, pathsOf, selectedPathEffects, textsOf } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { printsFrom, type RegexSyntax, type SearchPattern } from "../search-pattern.ts";
import { outputSteps } from "./output.ts";

const HERE: Argument = { text: "." };

/** The operands that say where to search. */
export function searchedWords(call: ProgramCall): readonly Argument[] {
  return call.operands.slice(call.has("-e", "-f", "--files") ? 0 : 1);
}

export function posixSyntax(call: ProgramCall): RegexSyntax {
  const program = baseName(call.argv[0]?.text ?? "");
  if (call.has("-F") || program === "fgrep") return "fixed";
  if (call.has("-P")) return "perl";
  return call.has("-E") || program === "egrep" ? "extended" : "basic";
}

function patternOf(call: ProgramCall, syntax: RegexSyntax): SearchPattern {
  const given = call.has("-e", "-f") ? call.valuesOf("-e") : call.operands.slice(0, 1);
  const patterns = [...given.map(({ text }) => text), ...(call.has("-f") ? [UNKNOWN] : [])];
  const isSmart = call.has("--smart-case") && patterns.every((each) => !/(?<!\\)[A-Z]/.test(each));
  return {
    patterns: call.has("--passthru") ? [""] : patterns,
    syntax,
    ignoresCase: call.has("-i") || isSmart,
    whole: call.has("--line-regexp") ? "line" : call.has("-w") ? "word" : undefined,
    inverts: call.has("-v"),
    isMultiline: call.has("--multiline", "--null-data"),
  };
}

export interface SearchScope {
  readonly words: readonly Argument[];
  readonly syntax: RegexSyntax;
  readonly recursive: boolean;
  /** The files that the program would open. */
  select(operand: PathOperand): FileSelection;
}

/** With `-l`, it prints each protected file that matches. Of the other files only the folder is known. */
function fileNameOutput(
  call: ProgramCall,
  words: readonly Argument[],
  prints: (operand: PathOperand) => FileSelection,
): ProgramStep[] {
  const namesFor = (text: string): string[] => {
    const path = pathIn(call.cwd, text);
    if (path === undefined) return [text];
    const { takes, skipsIgnoredFolders } = prints({ text, path });
    if (!call.system.namesIn(path)) return takes?.("") === false ? [] : [text];
    const isEntered = (file: string): boolean =>
      !skipsIgnoredFolders || !call.system.gitStatus(path).ignoredEntry(folderName(joinPath(path, file)));
    const found = call.protectedFiles(path).filter((file) => isEntered(file) && takes?.(file) !== false);
    return [UNKNOWN, ...found].map((file) => joinPath(text, file));
  };
  return outputSteps({ text: UNKNOWN, matches: once(() => words.flatMap(textsOf).flatMap(namesFor)) });
}

export function searchSteps(call: ProgramCall, scope: SearchScope): ProgramStep[] {
  const matchesIn = once(() => printsFrom(patternOf(call, scope.syntax)));
  const matching = (operand: PathOperand): FileSelection => {
    const opened = scope.select(operand);
    const takes = (file: string): boolean | undefined => {
      if (opened.takes?.(file) === false) return false;
      // A file that is not there yet may be made by the script.
      const text = call.system.readText(joinPath(operand.path, file));
      return text === undefined || matchesIn()(text);
    };
    return { ...opened, takes };
  };
  const printsLines = !call.has("-l", "-c", "-q", "--files-without-match", "--count-matches", "--files");
  const select = (operand: PathOperand): FileSelection => (printsLines ? matching(operand) : { takes: () => false });
  const reads = call.needsReads
    ? selectedPathEffects("read", call.cwd, scope.words, select, scope.recursive && printsLines)
    : [];
  return [
    ...(printsLines ? reads : limitedTo("test", reads)),
    ...(call.has("-l") ? fileNameOutput(call, scope.words, matching) : []),
  ];
}

/** The last option that matches a name decides. If none does, the file is searched unless the first is `--include`. */
function grepFilter(call: ProgramCall): (file: string) => boolean {
  const options = call.optionsOf("--include", "--exclude");
  const folders = call.valuesOf("--exclude-dir").map(({ text }) => text.replace(/\/$/, ""));
  const isEntered = exclusionFilter(
    folders.filter((name) => !name.includes("/")),
    RSYNC_PATTERNS,
  );
  return (file) => {
    const deciding = options.findLast(({ value }) => nameMatcher(value.text)(baseName(file)));
    const isChosen = deciding ? deciding.name === "--include" : options[0]?.name !== "--include";
    return isChosen && isEntered(folderName(file));
  };
}

export function grep(call: ProgramCall): ProgramStep[] {
  const recursive = call.has("-r") || call.valuesOf("-d").some(({ text }) => text === "recurse");
  const given = searchedWords(call);
  const isChosen = once(() => grepFilter(call));
  return searchSteps(call, {
    words: given.length === 0 && recursive ? [HERE] : given,
    syntax: posixSyntax(call),
    recursive,
    select: ({ text }) => ({ takes: (file) => isChosen()(file || baseName(text)), advice: adviceToAdd("--exclude=") }),
  });
}

/** The endings of ripgrep's commonest file types. Any other type is taken to hold every file. */
const FILE_TYPES = `c:c,h,cats cpp:c,h,cc,hh,cpp,hpp,cxx,hxx,inl cs:cs css:css,scss go:go html:htm,html,ejs java:java,jsp,jspx,properties
  js:js,jsx,vue,cjs,mjs json:json,lock,sarif kotlin:kt,kts markdown:md,mdx,markdown md:md,mdx,markdown php:php,phtml py:py,pyi
  python:py,pyi rust:rs sql:sql,psql swift:swift toml:toml,lock ts:ts,tsx,cts,mts typescript:ts,tsx,cts,mts yaml:yaml,yml`;

function isOfType(type: string, file: string): boolean | undefined {
  const entry = listedWords(FILE_TYPES).find((each) => each.startsWith(`${type}:`));
  return entry
    ?.slice(type.length + 1)
    .split(",")
    .some((ending) => file.toLowerCase().endsWith(`.${ending}`));
}

/** What the globs and types say of a file: true where they ask for it, false where they leave it out. */
function ripgrepChoice(call: ProgramCall, fromCwd: string, fromFolder: string): boolean | undefined {
  const globs = call.optionsOf("--glob", "--iglob");
  const deciding = globs.findLast(({ name, value: { text } }) => {
    const fold = (each: string): string => (name === "--iglob" ? each.toLowerCase() : each);
    if (text.startsWith("!")) return pathMatcher(fold(text.slice(1)), RIPGREP_GLOBS)(fold(fromCwd));
    const matches = pathMatcher(fold(text), { ...RIPGREP_GLOBS, matchesFilesOnly: true });
    return text.includes(UNKNOWN) || matches(fold(fromCwd)) || matches(fold(fromFolder));
  });
  if (deciding) return !deciding.value.text.startsWith("!");
  if (globs.some(({ value }) => !value.text.startsWith("!"))) return false;
  if (call.valuesOf("--type-not").some(({ text }) => isOfType(text, fromFolder))) return false;
  const types = call.valuesOf("--type");
  return types.length > 0 && types.every(({ text }) => isOfType(text, fromFolder) === false) ? false : undefined;
}

/** ripgrep passes over hidden and ignored files, unless a glob asks for them. So does `ag`. */
export function ripgrep(call: ProgramCall): ProgramStep[] {
  const { system, cwd } = call;
  const given = searchedWords(call);
  const unrestricted = call.has("--unrestricted")
    ? call.argv.filter(({ text }) => /^-(?:-unres|[a-zA-Z]*u)/.test(text))
    : [];
  const uFlags = unrestricted.flatMap(({ text }) => text.match(/u/g) ?? []);
  const seesHidden = call.has("--hidden") || uFlags.length > 1;
  const seesIgnored = unrestricted.length > 0 || call.has("--no-ignore", "--no-ignore-vcs");
  const entersAll = call.valuesOf("--glob", "--iglob").some(({ text }) => /^[*/]+$/.test(text));
  const select = ({ path }: PathOperand): FileSelection => ({
    skipsIgnoredFolders: !seesIgnored && !entersAll,
    advice: adviceToAdd("--glob=!"),
    takes(file) {
      if (file === "") return true;
      const whole = joinPath(path, file);
      const isChosen = ripgrepChoice(call, pathWithin(cwd.path, whole) ?? whole, file);
      const isHidden = segmentsOf(isChosen ? folderName(file) : file).some((name) => name.startsWith("."));
      if (isChosen === false || (isHidden && !seesHidden && !entersAll)) return false;
      return isChosen === true || seesIgnored || system.gitStatus(path).ignoredEntry(whole) !== whole;
    },
  });
  const words = given.length === 0 && !call.input ? [HERE] : given;
  return searchSteps(call, { words, syntax: call.has("--fixed-strings") ? "fixed" : "perl", recursive: true, select });
}

export function ack(call: ProgramCall): ProgramStep[] {
  const given = searchedWords(call);
  const words = given.length === 0 && !call.input ? [HERE] : given;
  const select = (): FileSelection => ({ advice: adviceToAdd("--ignore-file=is:") });
  return searchSteps(call, { words, syntax: call.has("-Q") ? "fixed" : "perl", recursive: true, select });
}

/** `diff` prints the lines in which the files of two folders differ. */
export function diff(call: ProgramCall): ProgramStep[] {
  if (call.has("--brief") || !call.needsReads) return [];
  const [a = "", b = ""] = pathsOf(call.cwd, call.operands);
  const isKept = exclusionFilter(
    call.valuesOf("--exclude").map(({ text }) => text),
    RSYNC_PATTERNS,
  );
  const takes = (file: string): boolean => {
    if (!isKept(file) || (file.includes("/") && !call.has("--recursive"))) return false;
    const texts = [a, b].map((folder) => call.system.readText(joinPath(folder, file)));
    return (texts[0] !== texts[1] || texts[0] === UNKNOWN) && (call.has("--new-file") || !texts.includes(undefined));
  };
  return selectedPathEffects("read", call.cwd, call.operands, () => ({ takes, advice: adviceToAdd("--exclude=") }));
}
