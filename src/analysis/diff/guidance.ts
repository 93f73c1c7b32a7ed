import { unique } from "../../base/collections.ts";
import { oneLine } from "../../base/text.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";

/** A change to the prose of a POLICY.md, which agents are told in the block. */
export interface GuidanceChange {
  readonly file: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** The paragraphs and list items of a text, keyed by their words, so that reformatting is no change. */
function passagesOf(markdown = ""): Map<string, string> {
  const passages = markdown.split(/\n\s*\n|\n(?=\s*(?:[-+*]|\d+[.)]) )/).map(oneLine);
  const wordsOf = (passage: string): string =>
    (passage.replace(/^\d+[.)] /, "").match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
  return new Map(
    passages.flatMap((passage) => (wordsOf(passage) === "" ? [] : [[wordsOf(passage), passage] as const])),
  );
}

export function guidanceChanges(old: Policy, now: Policy): GuidanceChange[] {
  const byFile = ({ layers }: Policy): Map<string, string | undefined> =>
    new Map(layers.map(({ file = POLICY_DOCUMENT, guidance }) => [file, guidance]));
  const [before, after] = [byFile(old), byFile(now)];
  const onlyIn = (own: Map<string, string>, other: Map<string, string>): string[] =>
    [...own].flatMap(([words, passage]) => (other.has(words) ? [] : passage));
  return unique([...before.keys(), ...after.keys()]).flatMap((file) => {
    const [was, is] = [passagesOf(before.get(file)), passagesOf(after.get(file))];
    const change = { file, removed: onlyIn(was, is), added: onlyIn(is, was) };
    return change.removed.length + change.added.length > 0 ? change : [];
  });
}
