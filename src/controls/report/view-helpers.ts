import { lastOf } from "../audit/read.ts";

/** Our messages set the user's words in backticks, which a page can show as code. */
export function spansOf(message: string): object[] {
  return message.split(/`([^`]+)`/).map((text, index) => ({ text, code: index % 2 === 1 }));
}

export interface Newest<T> {
  /** The newest first. */
  readonly rows: T[];
  readonly total: number;
  /** Says that some were left out, or is empty. */
  readonly note: string;
}

/** Keeps a page small enough to open, however long the history is. The items come oldest first. */
export function newest<T>(items: Iterable<T>, max: number): Newest<T> {
  const { last, total } = lastOf(items, max);
  const note = total > max ? `These are the newest ${max} of ${total.toLocaleString("en-US")}.` : "";
  return { rows: last.reverse(), total, note };
}
