/** "1 rule", "2 rules". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** "a, b and c". */
export function joined(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** Sets a user's words apart in a message. */
export function quoted(text: string): string {
  return `\`${text}\``;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function clipped(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1)}…`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Orders versions by their numbers, so that `1.10` comes after `1.9`, and `1.2` equals `1.2.0`. */
export function compareVersions(a: string, b: string): number {
  const numbersOf = (version: string): number[] => (/\d+(?:\.\d+)*/.exec(version)?.[0] ?? "").split(".").map(Number);
  const [first, second] = [numbersOf(a), numbersOf(b)];
  return [0, 1, 2].map((at) => (first[at] ?? 0) - (second[at] ?? 0)).find((gap) => gap !== 0) ?? 0;
}
