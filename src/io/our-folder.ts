import fs from "node:fs";
import path from "node:path";
import { GITIGNORE, GITIGNORE_TEXT, OUR_FOLDER } from "../ir/files.ts";
import { errorCode } from "./files.ts";
import { ignoreInOurFolder } from "./keep-out-of-git.lazy.ts";

/** What we write to our folder that must never be committed. */
const PRIVATE_NAMES = ["audit.log", "report.html", "policy-candidates.yaml", "state/"];

/** Whether the text ignores everything, and then lets in only other files by their names. This spares asking git. */
function plainlyIgnoresOurs(text: string): boolean {
  if (text === GITIGNORE_TEXT) return true;
  const lines = text.split(/\r?\n/);
  const letsInAnother = (line: string): boolean =>
    /^!\/[\w.-]+$/.test(line) && !PRIVATE_NAMES.some((name) => name.startsWith(line.slice("!/".length)));
  return lines.includes("/*") && lines.every((line) => !line.startsWith("!") || letsInAnother(line));
}

/** Makes `.agentkit/`, and sees to it that git ignores the log and the report there. */
export function ensureOurFolder(root: string): void {
  const gitignore = path.join(root, GITIGNORE);
  if (fs.existsSync(gitignore)) {
    if (!plainlyIgnoresOurs(fs.readFileSync(gitignore, "utf8"))) ignoreInOurFolder(root, PRIVATE_NAMES);
    return;
  }
  fs.mkdirSync(path.join(root, OUR_FOLDER), { recursive: true });
  try {
    fs.writeFileSync(gitignore, GITIGNORE_TEXT, { flag: "wx" });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}
