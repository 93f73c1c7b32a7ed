import fs from "node:fs";
import path from "node:path";
import { GITIGNORE, OUR_FOLDER } from "../ir/files.ts";
import { checkoutOf } from "./checkout.ts";
import { attempt, readIfPresent, withOpenFile } from "./files.ts";
import { ignoredAmong } from "./git.lazy.ts";

function appendLines(file: string, lines: readonly string[]): void {
  const { O_APPEND, O_CREAT, O_NOFOLLOW, O_WRONLY } = fs.constants;
  const text = readIfPresent(file)?.toString() ?? "";
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // O_NOFOLLOW: a link committed under this name could redirect the write to any of the user's files.
  withOpenFile(fs.openSync(file, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW), (descriptor) => {
    fs.writeFileSync(descriptor, `${text === "" || text.endsWith("\n") ? "" : "\n"}${lines.join("\n")}\n`);
  });
}

function notIgnored(folder: string, names: readonly string[]): string[] {
  const ignored = ignoredAmong(folder, names);
  return names.filter((name) => !ignored.has(name));
}

/** Makes git ignore `names` in `folder`, through the repository's `info/exclude`, which is never committed. */
export function excludeFromGit(folder: string, names: readonly string[]): void {
  const checkout = checkoutOf(folder);
  if (!checkout) return;
  const file = path.join(checkout.commonFolder, "info", "exclude");
  const present = readIfPresent(file)?.toString().split("\n") ?? [];
  const lines = notIgnored(folder, names).map((name) => `/${checkout.prefix}${name}`.replace(/[\\*?[ ]/g, "\\$&"));
  const missing = lines.filter((line) => !present.includes(line));
  if (missing.length > 0) attempt(() => appendLines(file, missing));
}

/**
 * Makes git ignore `names` in `.agentkit/`. A `.gitignore` outranks `info/exclude`, so any name that one re-includes is
 * appended to `.agentkit/.gitignore`.
 */
export function ignoreInAgentkitFolder(root: string, names: readonly string[]): void {
  const folder = path.join(root, OUR_FOLDER);
  if (!checkoutOf(root) || notIgnored(folder, names).length === 0) return;
  excludeFromGit(folder, names);
  const lines = notIgnored(folder, names).map((name) => `/${name}`);
  if (lines.length > 0) appendLines(path.join(root, GITIGNORE), lines);
}
