// The project's scripts as they were at the prompt, which tells the lines that the run has added from the person's own.
// The record is `HEAD` and the text of each uncommitted script, so a project with no checkpoints has no files copied.
import { LIMITS } from "../base/limits.ts";
import { folderName, joinPath, pathWithin } from "../base/paths.ts";
import type { EventOrigin } from "../host/events.ts";
import { startStatusBelow } from "../io/changed-paths.ts";
import { nativePath, portablePath } from "../io/files.ts";
import { commitAt } from "../io/git.lazy.ts";
import { gitRootOf } from "../io/locations.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { readWrites } from "./checks/writes.ts";
import { keyOf, readRecord, writeRecord } from "./records.lazy.ts";

interface Baseline {
  /** The top folder of the working tree. */
  readonly top: string;
  readonly commit: string;
  /** By absolute path. */
  readonly uncommitted: Readonly<Record<string, string>>;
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

function baselineKey({ root }: System, { host, conversation }: EventOrigin): string {
  return keyOf("scripts", root, host, conversation);
}

export async function recordBaseline(system: System, origin: EventOrigin): Promise<void> {
  const top = topOf(system, system.root);
  if (top === undefined) return;
  const root = nativePath(system.root);
  const commit = commitAt(root, "HEAD") ?? NO_COMMIT;
  const names = (await startStatusBelow(root)).filter(({ name }) => MAY_BE_SCRIPT.test(name));
  const uncommitted: Record<string, string> = {};
  let room = MAX_RECORDED.characters;
  for (const { name } of names.slice(0, MAX_RECORDED.files)) {
    const text = system.readText(joinPath(top, name), Math.min(room, LIMITS.scriptBytes));
    if (text === undefined || text === UNKNOWN) continue;
    uncommitted[joinPath(top, name)] = text;
    room -= text.length;
  }
  writeRecord("runs", baselineKey(system, origin), { top, commit, uncommitted } satisfies Baseline);
}

/** With no record, `HEAD` stands for the prompt. A scratch file that the run has written by name is new as a whole. */
export function textAtPrompt(system: System, file: string, origin: EventOrigin): string | undefined {
  const top = topOf(system, folderName(file));
  const recorded = readRecord<Baseline>("runs", baselineKey(system, origin));
  const baseline = recorded?.top === top ? recorded : undefined;
  const text = baseline?.uncommitted[file] ?? system.originalText(file, baseline?.commit);
  const isScratch =
    text === undefined || (top === undefined && pathWithin(system.resolveLinks(system.root), file) === undefined);
  return isScratch && readWrites(origin)?.paths.some((path) => system.resolveLinks(path) === file) ? "" : text;
}
