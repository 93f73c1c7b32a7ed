import { joined, quoted } from "../../base/text.ts";
import { readable } from "./names.ts";

export const MOST_MEGABYTES = 20;

const REASONS = {
  too_large: `over ${MOST_MEGABYTES} MB`,
  repository: "a repository of its own",
  unreadable: "unreadable",
} as const;

/** Something in the project that a checkpoint does not hold. */
export interface LeftOut {
  readonly file: string;
  readonly reason: keyof typeof REASONS;
}

/**
 * What is left out still has an entry in the tree, so that comparing two trees tells whether it changed. The entry has
 * the mode of a submodule, which is the one kind whose object need not exist.
 */
export const PLACEHOLDER_MODE = "160000";

export interface Placeholder extends LeftOut {
  readonly id: string;
}

/** With names for showing. */
export function readableLeftOut(all: readonly LeftOut[]): LeftOut[] {
  return all.map(({ file, reason }) => ({ file: readable(file), reason }));
}

/** Takes names for showing, and gives "`lib` (a repository of its own) and `a.bin` (over 20 MB)". */
export function describeLeftOut(all: readonly LeftOut[], most = Infinity): string {
  const named = all.slice(0, most).map(({ file, reason }) => `${quoted(file)} (${REASONS[reason]})`);
  return joined(all.length > most ? [...named, `${all.length - most} more`] : named);
}
