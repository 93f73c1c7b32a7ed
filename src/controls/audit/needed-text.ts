// The log leaves out the value of a variable, unless the script's commands need it in order to be judged again.
import { unique } from "../../base/collections.ts";
import { maskSecrets } from "../../credentials/mask.ts";
import type { Effect } from "../../ir/effect.ts";
import { contentWords } from "../../shell/bash/data-flow.ts";

export const PATCH_START = "*** Begin Patch";
const TAKES_DATA = ["echo", "printf", "export", "local", "declare", "typeset", "readonly"];
const MAX_NEEDED = 2 ** 16;

/** A switch or the name of a stage. It is no secret, and conditions on `context.env` ask about it. */
export function isSetting(value: string): boolean {
  return /^(?:\d{0,2}|true|false|yes|no|on|off|prod|production|staging|dev|development|test)$/i.test(value);
}

/** The words of a command that hold content, each with what the log shows in its place. */
export function abridgedWords(effect: Effect): [string, string][] {
  const argv = effect.kind === "command" ? effect.invocation.argv : [];
  return contentWords(argv).flatMap(({ index, shown, value }) =>
    value !== undefined && isSetting(value) ? [] : [[argv[index] ?? "", shown]],
  );
}

function textOf(effect: Effect, skips?: (word: string) => boolean): string {
  if (effect.kind === "path") return effect.path;
  if (effect.kind !== "command" || TAKES_DATA.includes(effect.invocation.program)) return "";
  const shown = new Map(abridgedWords(effect));
  return effect.invocation.argv
    .flatMap((word) => (word.includes(PATCH_START) || skips?.(word) ? [] : (shown.get(word) ?? word)))
    .join(" ");
}

/** The commands and paths of a script, as the log would show them had they been typed with no variable. */
export function neededText(effects: readonly Effect[], skips?: (word: string) => boolean): string {
  return maskSecrets(
    unique(effects.map((effect) => textOf(effect, skips)))
      .join("\n")
      .slice(0, MAX_NEEDED),
  );
}
