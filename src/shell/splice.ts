import type { CommandEdit } from "../ir/effect.ts";
import { scriptOf } from "./quote.ts";

/** The script with these edits made, or undefined where that cannot be done safely. */
export function spliceScript(script: string, edits: readonly CommandEdit[]): string | undefined {
  const [only] = edits;
  if (!only) return script;
  const { argv } = only.command.invocation;
  if (edits.length > 1 || scriptOf(argv) !== script) return undefined;
  return scriptOf(argv.flatMap((word, at) => only.edits.find(({ index }) => index === at)?.words ?? word));
}
