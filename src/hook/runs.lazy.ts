// The record of a run: the project as it was at the prompt, which tells the run's changes from the person's own.
import { LIMITS } from "../base/limits.ts";
import { folderName, joinPath, pathWithin } from "../base/paths.ts";
import type { EventOrigin } from "../host/events.ts";
import { statusBelow } from "../io/changed-paths.ts";
import { nativePath, portablePath } from "../io/files.ts";
import { commitAt } from "../io/git.lazy.ts";
import { gitRootOf } from "../io/locations.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { textInTree } from "./checks/trees.lazy.ts";
import { readWrites } from "./checks/writes.ts";
import { keyOf, readRecord, writeRecord } from "./records.lazy.ts";

export interface RunRecord {
  /** The working tree at the prompt, if a snapshot was taken. */
  readonly start?: string;
  /** In place of `start`: the text of each uncommitted script, by absolute path. */
  readonly scripts?: Readonly<Record<string, string>>;
  /** `HEAD` at the prompt. */
  readonly head?: string;
  /** The time of the prompt. */
  readonly time?: number;
  /** The working tree when the agent was last sent back. */
  readonly told?: string;
  /** How often it has been sent back. */
  readonly reminders?: number;
}

function runKey({ root }: System, { host, conversation }: EventOrigin): string {
  return keyOf(nativePath(root), host, conversation);
}

export function readRun(system: System, origin: EventOrigin): RunRecord | undefined {
  return readRecord<RunRecord>("runs", runKey(system, origin));
}

export function writeRun(system: System, origin: EventOrigin, record: RunRecord): void {
  writeRecord("runs", runKey(system, origin), record);
}

/** A task runner's file, a shell script, or a file with no extension. */
const MAY_BE_SCRIPT = /(?:^|\/)(?:package\.json|\.justfile|Makefile\.\w+|[^./]+)$|\.(?:(?:ba|z|k)?sh|mk|just)$/;
const MAX_RECORDED = { files: 500, characters: 4 * LIMITS.scriptBytes };
/** Stands for the commit of a repository that has none yet. */
const NO_COMMIT = "0".repeat(40);

function topOf(system: System, folder: string): string | undefined {
  const top = gitRootOf(nativePath(folder));
  return top && system.resolveLinks(portablePath(top));
}

function uncommittedScripts(system: System, top: string): Record<string, string> {
  const names = statusBelow(nativePath(system.root)).filter(({ name }) => MAY_BE_SCRIPT.test(name));
  const scripts: Record<string, string> = {};
  let room = MAX_RECORDED.characters;
  for (const { name } of names.slice(0, MAX_RECORDED.files)) {
    const text = system.readText(joinPath(top, name), Math.min(room, LIMITS.scriptBytes));
    if (text === undefined || text === UNKNOWN) continue;
    scripts[joinPath(top, name)] = text;
    room -= text.length;
  }
  return scripts;
}

/** `start` is the tree of a snapshot of the project, if one was taken at this prompt. */
export function startRun(system: System, origin: EventOrigin, start: string | undefined): void {
  const top = topOf(system, system.root);
  if (top === undefined) return;
  const head = commitAt(nativePath(system.root), "HEAD") ?? NO_COMMIT;
  const scripts = start === undefined ? uncommittedScripts(system, top) : undefined;
  writeRun(system, origin, { start, scripts, head, time: Date.now() });
}

/** With no record, `HEAD` stands for the prompt. A scratch file that the run has written by name is new as a whole. */
export function textAtPrompt(system: System, file: string, origin: EventOrigin): string | undefined {
  const top = topOf(system, folderName(file));
  const path = pathWithin(system.resolveLinks(system.root), file);
  const { start, scripts, head } = (top === topOf(system, system.root) && readRun(system, origin)) || {};
  const recorded = start && path ? textInTree(nativePath(system.root), start, path) : scripts?.[file];
  const text = recorded ?? system.originalText(file, head);
  const isScratch = text === undefined || (top === undefined && path === undefined);
  return isScratch && readWrites(origin)?.paths.some((each) => system.resolveLinks(each) === file) ? "" : text;
}
