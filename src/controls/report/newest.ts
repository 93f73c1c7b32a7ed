import { lastOf } from "../audit/read.ts";

export interface Newest<T> {
  /** The newest first. */
  readonly rows: T[];
  readonly total: number;
  /** Says that some were left out, or is empty. */
  readonly note: string;
}

/** Keeps a page small enough to open, however long the history is. The items come oldest first. */
export function newest<T>(items: Iterable<T>, most: number): Newest<T> {
  const { last, total } = lastOf(items, most);
  const note = total > most ? `These are the newest ${most} of ${total.toLocaleString("en-US")}.` : "";
  return { rows: last.reverse(), total, note };
}
