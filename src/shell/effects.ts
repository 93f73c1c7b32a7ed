import type { Effect } from "../ir/effect.ts";
import type { System } from "../ir/system.ts";
import { withPrintedLoads } from "./bash/limited-access.ts";
import { readBash, readPowerShell } from "./bash/reader.ts";
import { collectEffects, type ReaderOptions } from "./script-context.ts";

/** Every command that a script may run and every path that it may touch, in order. Nothing is executed. */
export function effectsOfScript(script: string, cwd: string, system: System, options: ReaderOptions = {}): Effect[] {
  const read = options.isPowerShell ? readPowerShell : readBash;
  const effects = collectEffects(script, system, options, (context) => read(script, cwd, context));
  return withPrintedLoads(script, effects);
}
