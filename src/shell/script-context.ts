// What the readers of all shell languages share: the limits on a script, and the state that lasts while it is read.
import { once } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import type { Effect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { EffectCollector, unresolvedByLimit } from "./effect-collector.ts";
import { MeteredSystem } from "./metered-system.ts";
import { ScriptFiles } from "./nested/script-files.ts";

export interface ReaderOptions {
  /** If false, the script is Bash. */
  readonly isPowerShell?: boolean;
  /** If false, read effects may be left out, which spares `find . | xargs grep` a walk of the disk. */
  readonly needsReads?: boolean;
  /** The files below a folder that a rule may protect, or undefined if the folder holds too many to list. */
  readonly protectedFiles?: (folder: string) => readonly string[] | undefined;
  /** Whether a file may be read as a script. Without this function, no script file, task or inline code is read. */
  readonly mayLookInto?: (file: string) => boolean;
}

export interface ScriptContext {
  readonly collector: EffectCollector;
  readonly metered: MeteredSystem;
  readonly needsReads: boolean;
  readonly files?: () => ScriptFiles;
  /** Identifies each script file, task or inline code that is being read, outermost first. */
  readonly running: string[];
}

function inputErrorOf(script: string): string | undefined {
  // A UTF-16 code unit takes at most three bytes, so a short script need not be encoded.
  const mayBeLong = script.length * 3 > LIMITS.scriptBytes;
  const isLong =
    script.length > LIMITS.scriptBytes || (mayBeLong && new TextEncoder().encode(script).length > LIMITS.scriptBytes);
  if (isLong) return "the script is longer than 1 MB";
  return script.includes(UNKNOWN) ? "the script holds a NUL character" : undefined;
}

/** Returns the effects that `read` collects. If it exceeds a limit, an unresolved effect follows those found so far. */
export function collectEffects(
  script: string,
  system: System,
  { needsReads = true, protectedFiles = () => [], mayLookInto }: ReaderOptions,
  read: (context: ScriptContext) => void,
): Effect[] {
  const cause = inputErrorOf(script);
  if (cause !== undefined) return [{ kind: "unresolved", cause }];
  const collector = new EffectCollector(script);
  try {
    const metered = new MeteredSystem(system, collector, protectedFiles);
    const files = mayLookInto && once(() => new ScriptFiles(system, metered, mayLookInto));
    read({ collector, metered, needsReads, files, running: [] });
    return collector.effects;
  } catch (error) {
    return [...collector.effects, unresolvedByLimit(error)];
  }
}
