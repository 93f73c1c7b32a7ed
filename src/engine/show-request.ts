import { joined, quoted } from "../base/words.ts";
import type { Request } from "../ir/request.ts";
import { shownCommand } from "./commands.ts";

/** A request in words, for a test or a witness. */
export function showRequest({
  argv,
  shell,
  path,
  read,
  changed,
  ran = [],
  capability,
  input = {},
  context = {},
}: Request): string {
  const list = (items: readonly string[]): string => joined(items.map(quoted));
  const operations = [
    argv && quoted(shownCommand(argv)),
    shell !== undefined && quoted(shell),
    path !== undefined && `writing ${quoted(path)}`,
    read !== undefined && `reading ${quoted(read)}`,
    changed && `a diff of ${list(changed) || "nothing"}${ran.length > 0 ? ` after ${list(ran)}` : ""}`,
    capability !== undefined &&
      `${quoted(capability)}${Object.keys(input).length > 0 ? ` with ${quoted(JSON.stringify(input))}` : ""}`,
  ];
  const facts = Object.entries(context).map(
    ([key, value]) => `${key} is ${quoted(typeof value === "string" ? value : JSON.stringify(value))}`,
  );
  return (
    joined(operations.filter((each) => typeof each === "string")) + (facts.length > 0 ? ` where ${joined(facts)}` : "")
  );
}
