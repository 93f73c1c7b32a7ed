// Tells the strings of a PowerShell script that may end up in a file or a variable from those that its commands need.
import { maskSecrets } from "../../credentials/mask.ts";
import type { Effect } from "../../ir/effect.ts";
import { EMPTY_SYSTEM } from "../../ir/system.ts";
import { mayHoldValues } from "../../shell/bash/data-flow.ts";
import { effectsOfScript } from "../../shell/effects.ts";
import { literalsIn, type WrittenLiteral } from "../../shell/powershell/reader.lazy.ts";
import { abridgedWords, isSetting, neededText, PATCH_START } from "./needed-text.ts";

/** A script with more is not searched, since each literal is looked for in all the effects. */
const MAX_LITERALS = 2000;
const WRITES =
  /(?:set|add)-content|out-file|new-item|::(?:write|append)|writer|(?:write|appendFile)\w*\(|\b(?:sc|ac|ni|tee)\b|@["']|(?<![2-6])>(?!&|\s*\$null)|<<|Begin Patch/i;
const SETS_ENVIRONMENT = /env:\w+\}?\s*\+?=|SetEnvironmentVariable|set-item/i;

/** A quick test: a script for which it is false holds no file's content and no variable's value. */
export function mayHoldData(script: string): boolean {
  return WRITES.test(script) || SETS_ENVIRONMENT.test(script) || mayHoldValues(script);
}

export interface DataLiteral extends WrittenLiteral {
  readonly isData: boolean;
  /** For a whole argument such as the script of `sed`: the argument without its content. */
  readonly abridged?: string;
}

/**
 * The literals of a script in order, or undefined if it does not parse. In a script that writes text or sets the
 * environment, each one is data unless a command or a path has it. In any other, only a here-string or a patch can be.
 */
export function dataLiterals(script: string): DataLiteral[] | undefined {
  const literals = literalsIn(script);
  if (!literals || literals.length > MAX_LITERALS) return undefined;
  const effects = effectsOfScript(script, EMPTY_SYSTEM.root, EMPTY_SYSTEM, { isPowerShell: true });
  const abridged = new Map(effects.flatMap(abridgedWords));
  const mayWrite = (effect: Effect): boolean =>
    effect.kind === "unresolved" || (effect.kind === "path" && !!effect.content);
  const writes = effects.some(mayWrite) || /writer/i.test(script);
  const setsValues = abridged.size > 0 || SETS_ENVIRONMENT.test(script);
  const needed = neededText(effects).replaceAll("\\", "/");
  const isNeeded = (text: string): boolean =>
    needed.includes(
      maskSecrets(text)
        .replaceAll("\\", "/")
        .replace(/^(?:[.~]*\/)+/, ""),
    );
  return literals.map((literal) => {
    const { text, isInHereString } = literal;
    const mayBeData = writes || isInHereString || text.includes(PATCH_START) || (setsValues && !isSetting(text));
    return { ...literal, isData: mayBeData && !isNeeded(text), abridged: abridged.get(text) };
  });
}
