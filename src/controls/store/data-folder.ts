// Checkpoints and spend are kept under $AGENTKIT_HOME, out of reach of `git clean` and of every push.
import fs from "node:fs";
import path from "node:path";
import { hashOf } from "../../base/packed-table.ts";
import { agentkitHome } from "../../io/locations.ts";
import { type Checkout, mainFolderOf } from "../../io/checkout.ts";
import { attempt } from "../../io/files.ts";

/** A file in the git folder that says where the repository was when we last saw it. */
const LAST_PLACE = "agentkit-path";

export function dataHome(): string {
  return path.join(agentkitHome(), "data");
}

/** Makes a folder in `dataHome`, which only its owner can enter, and which git ignores should it lie in a repository. */
export function makeDataFolder(folder: string): void {
  const gitignore = path.join(dataHome(), ".gitignore");
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (fs.statSync(gitignore, { throwIfNoEntry: false })?.size !== "*\n".length) fs.writeFileSync(gitignore, "*\n");
}

function folderFor(place: string): string {
  const name = path.basename(place).replace(/[^\w-]/g, "_");
  return path.join(dataHome(), `${name.slice(0, 60)}-${hashOf(place).toString(16)}`);
}

/** The data of a repository that was moved goes with it. A copy starts afresh, since the original still needs it. */
function followMove(checkout: Checkout, place: string): void {
  const note = path.join(checkout.commonFolder, LAST_PLACE);
  const last = attempt(() => fs.readFileSync(note, "utf8"));
  if (last === place) return;
  const isStillThere = (folder: string): boolean =>
    [".git", "."].some((gitFolder) => fs.existsSync(path.join(folder, gitFolder, LAST_PLACE)));
  // Either step can fail harmlessly: there may be no data yet, and the git folder may be read-only.
  if (last && !isStillThere(last)) attempt(() => fs.renameSync(folderFor(last), folderFor(place)));
  attempt(() => fs.writeFileSync(note, place));
}

/** The folder for a repository and all its worktrees, or for a project outside git. It may not exist yet. */
export function dataFolderOf(root: string, checkout: Checkout | undefined): string {
  if (!checkout) return folderFor(fs.realpathSync.native(root));
  const place = mainFolderOf(checkout);
  followMove(checkout, place);
  return folderFor(place);
}
