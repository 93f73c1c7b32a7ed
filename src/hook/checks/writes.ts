// What each run may have written since its prompt, so that no agent answers for another's edits. Every call that can
// write appends a line of JSON to its run's file, which needs no lock and no lazily loaded code.
import fs from "node:fs";
import path from "node:path";
import { unique } from "../../base/collections.ts";
import { hashOf } from "../../base/packed-table.ts";
import type { EventOrigin, ToolCall } from "../../host/events.ts";
import { attempt, portablePath } from "../../io/files.ts";
import { type Effect, UNKNOWN_PART } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { hasKnownWrites } from "../../programs/known-writes.ts";
import { recordFolder } from "../store.ts";

/** Absolute paths. */
export interface Writes {
  /** The files and folders that were written by name. */
  readonly paths: readonly string[];
  /** The folders in which something ran that may have written any file of the project. */
  readonly folders: readonly string[];
  /** The time of the run's prompt. */
  readonly since?: number;
}

/** A tool that starts another agent or feeds a shell, and so may write anything. */
const DELEGATES = /^task$|agent|stdin|^write_(?:bash|powershell)$/i;
/** An MCP tool may write anything, unless its name says that it only reads. */
const READS_ONLY = /^(?:get|list|read|search|find|fetch)/i;

function fileOf({ host, conversation }: EventOrigin): string {
  return path.join(recordFolder("writes"), `${host}-${hashOf(conversation).toString(16)}-${conversation.length}.jsonl`);
}

function writesOf({ name, mcpTools, operations }: ToolCall, effects: readonly Effect[], cwd: string): Writes {
  const [paths, folders] = [new Set<string>(), new Set<string>()];
  const mayWrite = mcpTools[0] ? !READS_ONLY.test(mcpTools[0].tool) : DELEGATES.test(name);
  if (operations.length === 0 && mayWrite) folders.add(cwd);
  for (const effect of effects) {
    if (effect.kind === "unresolved") folders.add(cwd);
    if (effect.kind === "command" && !hasKnownWrites(effect.invocation)) folders.add(effect.cwd);
    if (effect.kind !== "path" || effect.access !== "write") continue;
    if (effect.path.includes(UNKNOWN_PART)) folders.add(cwd);
    else paths.add(effect.path);
  }
  // A command may write to an operand that is wholly unknown, and that gives no effect.
  const hasUnknownOperand = effects.some(
    (effect) => effect.kind === "command" && effect.invocation.argv.join().includes(UNKNOWN),
  );
  if (hasUnknownOperand) folders.add(cwd);
  return { paths: [...paths], folders: [...folders] };
}

/** Empties the run's record, at a prompt. */
export function resetWrites(origin: EventOrigin): void {
  fs.mkdirSync(recordFolder("writes"), { recursive: true, mode: 0o700 });
  const start: Writes = { paths: [], folders: [], since: Date.now() };
  fs.writeFileSync(fileOf(origin), `${JSON.stringify(start)}\n`, { mode: 0o600 });
}

/** Where the line cannot be added the record is removed, and the run then answers for every change. */
export function recordWrites(event: EventOrigin & { readonly call: ToolCall }, effects: readonly Effect[]): void {
  const file = fileOf(event);
  if (!fs.existsSync(file)) return;
  const writes = writesOf(event.call, effects, portablePath(event.cwd));
  if (writes.paths.length + writes.folders.length === 0) return;
  try {
    fs.appendFileSync(file, `${JSON.stringify(writes)}\n`);
  } catch {
    attempt(() => fs.rmSync(file));
  }
}

/** Undefined where no prompt was seen, or the record is damaged. */
export function readWrites(origin: EventOrigin): Writes | undefined {
  return attempt(() => {
    const lines = fs.readFileSync(fileOf(origin), "utf8").split("\n").filter(Boolean);
    const all = lines.map((line) => JSON.parse(line) as Writes);
    return {
      paths: unique(all.flatMap(({ paths }) => paths)),
      folders: unique(all.flatMap(({ folders }) => folders)),
      since: all[0]?.since,
    };
  });
}
