// Tells the strings of a PowerShell script that may end up in a file from those that its commands need.
// Only the audit log asks, which shows every command and no file's content.
import type { Effect } from "../ir/effect.ts";
import { EMPTY_SYSTEM } from "../ir/system.ts";
import { effectsOfScript } from "./effects.ts";
import { literalsIn, type WrittenLiteral } from "./powershell/reader.lazy.ts";

/** A script with more is not searched, since each literal is looked for in all the effects. */
const MAX_LITERALS = 2000;
const PATCH_START = "*** Begin Patch";

/** A quick test: a script for which it is false holds no file's content. */
export function mayHoldData(script: string): boolean {
  return /(?:set|add)-content|out-file|new-item|::(?:write|append)|writer|\b(?:sc|ac|ni|tee)\b|@["']|(?<![2-6])>(?!&|\s*\$null)|<<|Begin Patch/i.test(
    script,
  );
}

function wordsOf(effect: Effect): readonly string[] {
  if (effect.kind === "path") return [effect.path];
  return effect.kind === "command" ? effect.invocation.argv.filter((word) => !word.includes(PATCH_START)) : [];
}

/**
 * The literals of a script in order, or undefined if it does not parse. In a script that writes text, each one is
 * data unless a command or a path has it. In any other, only a here-string or a patch can be.
 */
export function dataLiterals(script: string): (WrittenLiteral & { readonly isData: boolean })[] | undefined {
  const literals = literalsIn(script);
  if (!literals || literals.length > MAX_LITERALS) return undefined;
  const effects = effectsOfScript(script, EMPTY_SYSTEM.root, EMPTY_SYSTEM, { isPowerShell: true });
  const mayWrite = (effect: Effect): boolean =>
    effect.kind === "unresolved" || (effect.kind === "path" && !!effect.content);
  const writes = effects.some(mayWrite) || /writer/i.test(script);
  const normal = (text: string): string => text.replaceAll("\\", "/").replace(/^(?:[.~]*\/)+/, "");
  const used = [...new Set(effects.flatMap(wordsOf))].map((word) => word.replaceAll("\\", "/")).join("\0");
  return literals.map((literal) => {
    const { text, isInHereString } = literal;
    const mayBeData = writes || isInHereString || text.includes(PATCH_START);
    return { ...literal, isData: mayBeData && !used.includes(normal(text)) };
  });
}
