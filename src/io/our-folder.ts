import fs from "node:fs";
import path from "node:path";
import { GITIGNORE, GITIGNORE_TEXT, OUR_FOLDER } from "../ir/files.ts";
import { errorCode } from "./files.ts";

/** Makes `.agentkit/`, with the .gitignore that keeps logs and state out of git. One that is there stays as it is. */
export function ensureOurFolder(root: string): void {
  const gitignore = path.join(root, GITIGNORE);
  if (fs.existsSync(gitignore)) return;
  fs.mkdirSync(path.join(root, OUR_FOLDER), { recursive: true });
  try {
    fs.writeFileSync(gitignore, GITIGNORE_TEXT, { flag: "wx" });
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
  }
}
