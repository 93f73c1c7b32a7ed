import { joined, quoted } from "../../base/text.ts";
import { readable } from "./names.ts";

export const MAX_MEGABYTES = 20;

const REASONS = {
  too_large: `over ${MAX_MEGABYTES} MB`,
  repository: "a repository of its own",
  unreadable: "unreadable",
} as const;

/** Something in the project that a checkpoint does not hold. */
export interface LeftOut {
  readonly file: string;
  readonly reason: keyof typeof REASONS;
}

/**
 * The mode of a placeholder entry. A left-out file gets one so that a tree diff shows whether it changed. This is the
 * submodule mode, the only one whose object need not exist.
 */
export const PLACEHOLDER_MODE = "160000";

export interface Placeholder extends LeftOut {
  readonly id: string;
}

/** Decodes the names for display. */
export function readableLeftOut(all: readonly LeftOut[]): LeftOut[] {
  return all.map(({ file, reason }) => ({ file: readable(file), reason }));
}

/** Takes names for showing, and gives "`lib` (a repository of its own) and `a.bin` (over 20 MB)". */
export function describeLeftOut(all: readonly LeftOut[], max = Infinity): string {
  const named = all.slice(0, max).map(({ file, reason }) => `${quoted(file)} (${REASONS[reason]})`);
  return joined(all.length > max ? [...named, `${all.length - max} more`] : named);
}
