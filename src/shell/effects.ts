import type { Effect } from "../ir/effect.ts";
import type { System } from "../ir/system.ts";
import { readBash } from "./bash/reader.ts";
import { collectEffects, type ReaderOptions } from "./script-context.ts";

/** Every command that a Bash script may run and every path that it may touch, in order. Nothing is executed. */
export function effectsOfScript(script: string, cwd: string, system: System, options: ReaderOptions = {}): Effect[] {
  return collectEffects(script, system, options, (context) => readBash(script, cwd, context));
}
