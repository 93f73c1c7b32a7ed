// Checkpoints and spend are kept under $AGENTKIT_HOME, out of reach of `git clean` and of every push.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { agentkitHome } from "../../io/locations.ts";
import { type Checkout, mainFolderOf } from "../../io/checkout.ts";
import { attempt } from "../../io/files.ts";

/** A file in the git folder that records the repository's last known path. */
const PATH_FILE = "agentkit-path";

export function dataHome(): string {
  return path.join(agentkitHome(), "data");
}

/** Makes a folder in `dataHome`, which only its owner can enter, and which git ignores should it lie in a repository. */
export function makeDataFolder(folder: string): void {
  const gitignore = path.join(dataHome(), ".gitignore");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (fs.statSync(gitignore, { throwIfNoEntry: false })?.size !== "*\n".length) fs.writeFileSync(gitignore, "*\n");
}

function folderFor(repository: string): string {
  const name = path.basename(repository).replace(/[^\w-]/g, "_");
  return path.join(dataHome(), `${name.slice(0, 60)}-${hashOf(repository).toString(16)}`);
}

/** Renames the data folder if the repository has moved. A copy of a repository starts with no data. */
function followMove(checkout: Checkout, repository: string): void {
  const pathFile = path.join(checkout.commonFolder, PATH_FILE);
  const last = attempt(() => fs.readFileSync(pathFile, "utf8"));
  if (last === repository) return;
  const isStillThere = (folder: string): boolean =>
    [".git", "."].some((gitFolder) => fs.existsSync(path.join(folder, gitFolder, PATH_FILE)));
  // Either step can fail harmlessly: there may be no data yet, and the git folder may be read-only.
  if (last && !isStillThere(last)) attempt(() => fs.renameSync(folderFor(last), folderFor(repository)));
  attempt(() => fs.writeFileSync(pathFile, repository));
}

/** The folder for a repository and all its worktrees, or for a project outside git. It may not exist yet. */
export function dataFolderOf(root: string, checkout: Checkout | undefined): string {
  if (!checkout) return folderFor(fs.realpathSync.native(root));
  const repository = mainFolderOf(checkout);
  followMove(checkout, repository);
  return folderFor(repository);
}
