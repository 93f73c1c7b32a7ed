// The text that a file will have when a script commits it, where the same script changes it first.
import { append } from "../../base/collections.ts";
import { joinPath } from "../../base/paths.ts";
import type { CommandEffect, Effect, PathEffect } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Revision } from "../../ir/written.ts";
import { textAfterSed } from "../../programs/sed.lazy.ts";

/** Gives undefined where the new text cannot be computed. */
type TextChange = (text: string) => string | undefined;

function changeBy({ only, content }: PathEffect): TextChange {
  if (only === "metadata") return (text) => text;
  const written = content?.();
  if (!written || written.text.includes(UNKNOWN)) return () => undefined;
  return (text) => `${written.appends ? text : ""}${written.text}\n`;
}

export function sedChange({ invocation }: CommandEffect): TextChange {
  return (text) => textAfterSed(invocation, text);
}

function editsInPlace({ invocation: { program, flags } }: CommandEffect): boolean {
  return (program === "sed" || program === "gsed") && flags.some(({ spellings }) => spellings.includes("-i"));
}

/** The changes to each absolute path, in order. */
function changesByPath(effects: readonly Effect[]): Map<string, TextChange[]> {
  const changes = new Map<string, TextChange[]>();
  // A command's writes follow its own effect.
  let sed: TextChange | undefined;
  for (const effect of effects) {
    if (effect.kind === "path" && effect.access === "write")
      append(changes, effect.path, (!effect.content && sed) || changeBy(effect));
    if (effect.kind === "command") sed = editsInPlace(effect) ? sedChange(effect) : undefined;
  }
  return changes;
}

/** Applies the effects to the revisions of the project at `root`. A file whose new text cannot be computed is left out. */
export function plannedRevisions(
  root: string,
  revisions: ReadonlyMap<string, Revision>,
  effects: readonly Effect[],
): [string, Revision][] {
  const changes = changesByPath(effects);
  return [...revisions].flatMap(([file, revision]): [string, Revision][] => {
    const text = changes
      .get(joinPath(root, file))
      ?.reduce<string | undefined>(
        (before, change) => (before === undefined ? undefined : change(before)),
        revision.text,
      );
    return text === undefined ? [] : [[file, { ...revision, text }]];
  });
}
