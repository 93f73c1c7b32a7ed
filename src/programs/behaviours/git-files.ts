// The git commands that select files below a folder to delete, restore, search or archive.

import { folderName, joinPath, pathWithin, segmentsOf } from "../../base/paths.ts";
import type { FileSelection, PathEffect } from "../../ir/effect.ts";
import type { Access } from "../../ir/rule.ts";
import { adviceToAdd, GITIGNORE, exclusionFilter, pathMatcher, PATHSPECS } from "../exclusions.ts";
import {
  deleting,
  reverting,
  isKnown,
  type PathOperand,
  pathsOf,
  selectedPathEffects,
  repositoryOf,
  textsOf,
  pathEffects,
} from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { posixSyntax, searchedWords, searchSteps } from "./searches.ts";

const EXCLUDING = /^:(?:[!^]|\(exclude\))/;
/** The folder where wildcards are matched, spelt so that it differs from a `.` that was typed. */
const WILDCARD_ROOT = "./.";
const PATHSPEC_ADVICE = adviceToAdd(":!*", " as a pathspec");

/** A pathspec with magic, such as `:!dist`, names no path. */
export function namedPaths(pathspecs: readonly Argument[]): Argument[] {
  return pathspecs.filter(({ text }) => !text.startsWith(":"));
}

/** A folder that the command does not name. Its `matches` make the effect `isUnnamed`. */
function found(text: string): Argument {
  return { text, matches: () => [text] };
}

function repositoryRoot({ system, cwd }: ProgramCall): Argument {
  return found((cwd.known && repositoryOf(system, cwd.path)) || ".");
}

type FileTest = (path: string) => boolean;

interface Pathspecs {
  /** The files and folders that hold all that the pathspecs match. */
  readonly words: readonly Argument[];
  readonly select: (takes: FileTest) => (operand: PathOperand) => FileSelection;
}

/** Git expands a wildcard itself, at any depth. Other magic than `:!` is taken to mean the whole repository. */
function readPathspecs(call: ProgramCall, given: readonly Argument[], fallback: Argument): Pathspecs {
  const filterOf = (words: readonly Argument[]): FileTest =>
    exclusionFilter(
      words.map(({ text }) => segmentsOf(text.replace(EXCLUDING, "")).join("/")),
      PATHSPECS,
    );
  const others = given.filter((word) => !EXCLUDING.test(word.text));
  const wildcards = namedPaths(others).filter(({ text, matches }) => !matches && /[*?[]/.test(text));
  const [isKept, isUnmatched] = [filterOf(given.filter(({ text }) => EXCLUDING.test(text))), filterOf(wildcards)];
  const words = [
    ...others.map((word) => (word.text.startsWith(":") ? repositoryRoot(call) : word)),
    ...(wildcards.length > 0 ? [found(WILDCARD_ROOT)] : []),
  ];
  return {
    words: words.length > 0 ? words : [fallback],
    select:
      (takes) =>
      ({ text, path }) => ({
        advice: PATHSPEC_ADVICE,
        takes(file) {
          const whole = joinPath(path, file);
          const relativePath = pathWithin(call.cwd.path, whole) ?? whole;
          return isKept(relativePath) && !(text === WILDCARD_ROOT && isUnmatched(relativePath)) && takes(whole);
        },
      }),
  };
}

function trackedPathEffects(access: Access, call: ProgramCall, pathspecs: readonly Argument[]): PathEffect[] {
  const { words, select } = readPathspecs(call, pathspecs, found("."));
  const tracked = select((path) => call.system.gitStatus(call.cwd.path).isTracked(path));
  return selectedPathEffects(access, call.cwd, words, (operand) => ({
    ...tracked(operand),
    skipsIgnoredFolders: true,
  }));
}

/** `git rm`. A folder that is named without wildcards is deleted whole, as by `rm -r`. */
export function removeTracked(call: ProgramCall): ProgramStep[] {
  const isPlain = call.operands.every(({ text, matches }) => matches ?? !/^:|[*?[]/.test(text));
  return deleting(
    isPlain ? pathEffects("write", call.cwd, call.operands, true) : trackedPathEffects("write", call, call.operands),
  );
}

export function archive(call: ProgramCall): ProgramStep[] {
  return call.has("--remote", "--list") ? [] : trackedPathEffects("read", call, call.operands.slice(1));
}

interface CleanOptions {
  readonly pathspecs: Pathspecs;
  readonly takes: "untracked" | "ignored" | "both";
  /** The command also enters folders that hold no tracked file. */
  readonly isDeep: boolean;
  /** Extra ignore patterns, which outrank those of `.gitignore`. */
  readonly ignoring: readonly string[];
  readonly takesRepositories: boolean;
  readonly advice?: FileSelection["advice"];
}

function cleanSteps(
  call: ProgramCall,
  { pathspecs, takes, isDeep, ignoring, takesRepositories, advice }: CleanOptions,
): ProgramStep[] {
  const { cwd, system } = call;
  const isRemoved: FileTest = (path) => {
    const status = system.gitStatus(cwd.path);
    if (status.isTracked(path) || (status.isNested(path) && !takesRepositories)) return false;
    const entry = takes === "both" ? undefined : status.ignoredEntry(path);
    const isInIgnoredFolder = entry !== undefined && entry !== path;
    const relativePath = pathWithin(repositoryOf(system, cwd.path) ?? cwd.path, path) ?? path;
    const line = ignoring.findLast((each) => pathMatcher(each.replace(/^!/, ""), GITIGNORE)(relativePath));
    const isIgnored = isInIgnoredFolder || (line === undefined ? entry !== undefined : !line.startsWith("!"));
    const isEntered = isDeep || status.isTracked(folderName(path)) || folderName(path) === cwd.path;
    return takes === "ignored" ? isIgnored && (isEntered || !isInIgnoredFolder) : !isIgnored && isEntered;
  };
  return deleting(
    selectedPathEffects("write", cwd, pathspecs.words, (operand) => ({
      ...pathspecs.select(isRemoved)(operand),
      ...(advice && { advice }),
      skipsIgnoredFolders: takes === "untracked",
    })),
  );
}

export function clean(call: ProgramCall): ProgramStep[] {
  if (call.has("--dry-run")) return [];
  const takes = call.has("-X") ? "ignored" : call.has("-x") ? "both" : "untracked";
  const forces = call.argv.flatMap(({ text }) =>
    /^-(?:-force|[a-df-zA-Z]+)$/.test(text) ? (text.match(/f/g) ?? []) : [],
  );
  return cleanSteps(call, {
    pathspecs: readPathspecs(call, call.operands, found(".")),
    takes,
    isDeep: call.has("-d") || call.operands.length > 0,
    ignoring: call.valuesOf("--exclude").map(({ text }) => text),
    takesRepositories: forces.length > 1,
    advice: takes === "ignored" ? () => "Name the paths to clean." : adviceToAdd("--exclude="),
  });
}

/** A stash of tracked files writes only those that it names. With `-u` or `-a` it also cleans. */
export function stash(call: ProgramCall): ProgramStep[] {
  const [, action] = call.subcommand;
  const hasDashes = call.argv.some(({ text }) => text === "--");
  if (action === undefined && call.operands.length > 0 && !hasDashes) return [];
  const given = action === "save" ? [] : call.operands;
  const named = reverting(pathEffects("write", call.cwd, namedPaths(given)));
  if (!call.has("--include-untracked", "--all")) return named;
  const pathspecs = readPathspecs(call, given, repositoryRoot(call));
  const takes = call.has("--all") ? "both" : "untracked";
  return [...named, ...cleanSteps(call, { pathspecs, takes, isDeep: true, ignoring: [], takesRepositories: false })];
}

/** Restoring from `HEAD` or the index writes the named paths; another revision writes each file that differs. */
export function restoreSteps(
  call: ProgramCall,
  files: readonly Argument[],
  revision: Argument | undefined,
  deletes: boolean,
): ProgramStep[] {
  const { cwd, system } = call;
  const named = reverting(pathEffects("write", cwd, namedPaths(files)));
  if (!revision || revision.text === "HEAD" || revision.text === "@" || files.length === 0) return named;
  const pathspecs = files.flatMap(textsOf);
  const canAsk = cwd.known && [revision.text, ...pathspecs].every(isKnown);
  const changed = canAsk && system.gitWouldRestore({ cwd: cwd.path, revision: revision.text, pathspecs, deletes });
  if (!changed) return [...named, ...trackedPathEffects("write", call, files)];
  return [...named, ...changed.map((path): ProgramStep => ({ kind: "path", access: "write", path, recursive: false }))];
}

export function restore(call: ProgramCall): ProgramStep[] {
  if (call.has("--staged") && !call.has("--worktree")) return [];
  return restoreSteps(call, call.operands, call.valuesOf("--source").at(-1), !call.has("--overlay"));
}

/** A revision is assumed to have the same content as the working tree. */
export function gitGrep(call: ProgramCall): ProgramStep[] {
  const { cwd, system, argv } = call;
  const dashes = argv.findIndex(({ text }) => text === "--");
  const isPath = (word: Argument): boolean =>
    dashes >= 0
      ? argv.indexOf(word) > dashes
      : /^:|[*?[]|(?:^|\/)\.[^/]/.test(word.text) ||
        !isKnown(word.text) ||
        pathsOf(cwd, [word]).some((path) => system.namesIn(path) ?? system.readText(path) !== undefined);
  const { words, select } = readPathspecs(call, searchedWords(call).filter(isPath), found("."));
  const seesIgnored = call.has("--no-exclude-standard") || (call.has("--no-index") && !call.has("--exclude-standard"));
  const opened = select((path) => {
    const status = system.gitStatus(cwd.path);
    return call.has("--untracked", "--no-index") ? seesIgnored || !status.ignoredEntry(path) : status.isTracked(path);
  });
  return searchSteps(call, {
    words,
    syntax: posixSyntax(call),
    recursive: true,
    select: (operand) => ({ ...opened(operand), skipsIgnoredFolders: !seesIgnored }),
  });
}
