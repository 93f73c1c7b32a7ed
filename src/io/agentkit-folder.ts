import fs from "node:fs";
import path from "node:path";
import { GITIGNORE, GITIGNORE_TEXT, OUR_FOLDER } from "../ir/files.ts";
import { errorCode } from "./files.ts";
import { ignoreInAgentkitFolder } from "./keep-out-of-git.lazy.ts";

/** The names in `.agentkit/` that must never be committed. */
const PRIVATE_NAMES = ["audit.log", "report.html", "policy-candidates.yaml", "state/"];

/** Whether a .gitignore ignores everything and re-includes only other files, by name. This avoids starting git. */
function clearlyIgnoresPrivateFiles(text: string): boolean {
  if (text === GITIGNORE_TEXT) return true;
  const lines = text.split(/\r?\n/);
  const unignoresAnotherFile = (line: string): boolean =>
    /^!\/[\w.-]+$/.test(line) && !PRIVATE_NAMES.some((name) => name.startsWith(line.slice("!/".length)));
  return lines.includes("/*") && lines.every((line) => !line.startsWith("!") || unignoresAnotherFile(line));
}

/** Creates `.agentkit/`, and makes sure that git ignores the private files in it. */
export function ensureAgentkitFolder(root: string): void {
  const gitignore = path.join(root, GITIGNORE);
  if (fs.existsSync(gitignore)) {
    if (!clearlyIgnoresPrivateFiles(fs.readFileSync(gitignore, "utf8"))) ignoreInAgentkitFolder(root, PRIVATE_NAMES);
    return;
  }
  fs.mkdirSync(path.join(root, OUR_FOLDER), { recursive: true });
  try {
    fs.writeFileSync(gitignore, GITIGNORE_TEXT, { flag: "wx" });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}
