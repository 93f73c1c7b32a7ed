// Programs that copy files to and from other machines, some of them through a filter.

import { baseName, joinPath } from "../../base/paths.ts";
import type { FileSelection } from "../../ir/effect.ts";
import { folderDeletion, folderDeletionEffects } from "../deletion.ts";
import { adviceToAdd, pathMatcher, RSYNC_PATTERNS, WHOLE_PATHS } from "../exclusions.ts";
import { deleting, isKnown, pathEffects, rootDeletionEffects, selectedPathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { linesOf } from "./archives.lazy.ts";
import { targetsOf, recursiveTargetWrites, copyAdvice, copySteps, transferOf, targetWrites } from "./transfers.ts";

/** `host:path` is on another machine. */
function isLocal({ text }: Argument): boolean {
  return !/^[^/:]{2,}:/.test(text);
}

/** Converts a source of rsync to the form for `cp`. To rsync, a trailing slash means the folder's content. */
function asForCopy(source: Argument): Argument {
  if (isLocal(source) && !source.text.endsWith("/")) return source;
  return { text: source.text.replace(":", ":/").replace(/\/$/, "/.") };
}

/** Tells whether a file is sent. `root` is the name of its folder, where that is sent too. */
type Filter = (root: string, file: string) => boolean;

interface FilterRule {
  readonly includes: boolean;
  readonly pattern: string;
}

const EXCLUDING = ["--exclude", "--exclude-from", "--filter"];

function rsyncRules(call: ProgramCall): FilterRule[] {
  const options = call.optionsOf("--exclude", "--include", "--exclude-from", "--include-from", "--filter");
  return options.flatMap(({ name, value }) => {
    if (name !== "--filter") {
      const patterns = name.endsWith("-from") ? linesOf(call, value) : [value.text];
      return patterns.map((pattern) => ({ includes: name.startsWith("--include"), pattern }));
    }
    const [, sign, pattern = ""] = /^([-+]|exclude|include)[ _](.*)/.exec(value.text) ?? [];
    return sign ? { includes: sign === "+" || sign === "include", pattern } : [];
  });
}

/** For the file, and for each folder on the way to it, the first rule that matches decides. */
function filterOf(given: readonly FilterRule[]): Filter {
  const rules = given.map(({ includes, pattern }) => ({
    includes,
    isForFolders: pattern.endsWith("/"),
    matches: pathMatcher(pattern.replace(/\/$/, "").replace(/\/\*{3}$/, "{,/**}"), {
      ...RSYNC_PATTERNS,
      matchesFilesOnly: true,
      hasBraces: pattern.endsWith("/***"),
    }),
  }));
  return (root, file) =>
    joinPath(root, file)
      .split("/")
      .every((_, at, names) => {
        const [relativePath, isFolder] = [names.slice(0, at + 1).join("/"), at < names.length - 1];
        return (
          rules.find(({ isForFolders, matches }) => (isFolder || !isForFolders) && matches(relativePath))?.includes ??
          true
        );
      });
}

/** The last option that matches the file decides. */
function bucketFilter(call: ProgramCall): Filter | undefined {
  if (!call.has("--exclude")) return undefined;
  const options = call.optionsOf("--exclude", "--include");
  return (root, file) =>
    options.findLast(({ value }) => pathMatcher(value.text, WHOLE_PATHS)(file || root))?.name !== "--exclude";
}

/** `isSent` is undefined if no option leaves out a file. */
function transferSteps(
  call: ProgramCall,
  isSent: Filter | undefined,
  isDeep: boolean,
  advice: FileSelection["advice"],
): ProgramStep[] {
  if (call.has("--dry-run", "--dryrun")) return [];
  const { cwd, system } = call;
  const transfer = transferOf(call);
  const obeysGit = call.valuesOf("--filter").some(({ text }) => /^(?::|dir-merge,)-[ _]\.gitignore$/.test(text));
  const isFiltered = isSent !== undefined;
  const select = (path: string, text: string): FileSelection => {
    const root = /(?:^|\/)\.?$/.test(text) ? "" : baseName(text);
    const isIgnored = (file: string): boolean =>
      system.gitStatus(path).ignoredEntry(joinPath(path, file)) !== undefined;
    return { takes: isSent ? (file) => isSent(root, file) && !(obeysGit && isIgnored(file)) : undefined, advice };
  };
  const local = transfer.sources.filter(isLocal);
  const sourceEffects = (access: "read" | "write"): ProgramStep[] =>
    selectedPathEffects(access, cwd, local, ({ path, text }) => select(path, text), isDeep);
  const left = [
    ...sourceEffects("read"),
    ...(call.has("--remove-source-files") ? deleting(sourceEffects("write")) : []),
  ];
  if (!isLocal(transfer.destination)) return left;

  const transferTargets = targetsOf(call, { ...transfer, sources: transfer.sources.map(asForCopy) });
  const emptied = call.has("--delete") ? transferTargets : [];
  const deletesAll = !isFiltered || call.argv.some(({ text }) => text === "--delete-excluded");
  return [
    ...left,
    ...(!isFiltered && local.length === transfer.sources.length ? copySteps(call, transferTargets) : []),
    ...(isDeep ? recursiveTargetWrites(call, transferTargets, select) : targetWrites(transferTargets)),
    ...emptied.flatMap(({ source, path }) =>
      selectedPathEffects("write", cwd, [{ text: path }], () => (deletesAll ? {} : select(path, source))),
    ),
    ...rootDeletionEffects(call, deletesAll ? emptied.map(({ path }) => ({ text: path })) : []),
  ];
}

/** `--delete` removes from the destination all that the source lacks. */
function mirrorDeletionEffects(call: ProgramCall): ProgramStep[] {
  if (!call.has("--delete") || call.has("--dry-run") || call.operands.length < 2) return [];
  const transfer = transferOf(call);
  if (!isLocal(transfer.destination)) return [folderDeletion("outside")];
  if (!isKnown(transfer.destination.text)) return folderDeletionEffects(call, [transfer.destination]);
  const targets = targetsOf(call, { ...transfer, sources: transfer.sources.map(asForCopy), intoFolder: true });
  return folderDeletionEffects(
    call,
    targets.map(({ path }) => ({ text: `${path}/` })),
  );
}

export function rsync(call: ProgramCall): ProgramStep[] {
  const lists = call.valuesOf("--files-from");
  const listed = lists.flatMap((list) => linesOf(call, list));
  const folders = call.operands.slice(0, -1).filter(isLocal);
  const files = folders.flatMap(({ text }) => listed.map((line) => ({ text: `${text}/${line}` })));
  const isDeep = call.has("--recursive", "--archive") && lists.length === 0;
  const filter = call.has(...EXCLUDING) ? filterOf(rsyncRules(call)) : undefined;
  return [
    ...mirrorDeletionEffects(call),
    ...transferSteps(call, filter, isDeep, adviceToAdd("--exclude=")),
    ...pathEffects("read", call.cwd, call.has("--dry-run") ? [] : files, call.has("--recursive")),
  ];
}

const NO_OTHER_FILES: readonly FilterRule[] = [
  { includes: true, pattern: "*/" },
  { includes: false, pattern: "*" },
];

/** rclone matches its patterns below the folder that it sends. With `--include`, it leaves out all else. */
export function rcloneCopy(call: ProgramCall): ProgramStep[] {
  const rules = [...rsyncRules(call), ...(call.has("--include", "--include-from") ? NO_OTHER_FILES : [])];
  const isSent = filterOf(rules);
  const filter: Filter = (_, file) => isSent("", file);
  return transferSteps(call, rules.length > 0 ? filter : undefined, true, adviceToAdd("--exclude="));
}

export function secureCopy(call: ProgramCall): ProgramStep[] {
  return transferSteps(call, undefined, call.has("--recursive", "-r", "-R"), copyAdvice);
}

/** `docker cp` and `kubectl cp` take a folder whole. */
export function containerCopy(call: ProgramCall): ProgramStep[] {
  const advice = (): string => "Copy only the files that are needed.";
  return transferSteps(call, undefined, true, advice);
}

export function bucketCopy(call: ProgramCall): ProgramStep[] {
  const isDeep = call.has("--recursive") || call.subcommand.at(-1) === "sync";
  return transferSteps(call, bucketFilter(call), isDeep, adviceToAdd("--exclude=*"));
}
