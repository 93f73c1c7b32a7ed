// The files that a script makes by copying, before it commits. Git cannot list them, since they do not exist yet.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathWithin } from "../../base/paths.ts";
import { splitOnNul } from "../../base/text.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { gitRootOf } from "../../io/locations.ts";
import { nativePath, portablePath } from "../../io/files.ts";
import type { FileCopy } from "../../ir/effect.ts";
import type { GitSelection } from "../../ir/system.ts";
import type { ScannedVersion } from "./contents.ts";
import { everyFileBelow } from "./selection.ts";

export interface PlannedCopy extends FileCopy {
  readonly edit?: ScannedVersion["edit"];
}

type CopySource = Pick<ScannedVersion, "edit"> & { readonly source: string };

/** The copies that a script has made by the time it stages or commits files, in their order. */
export interface CopiesThenSelection {
  readonly copies: readonly PlannedCopy[];
  readonly selection: GitSelection;
}

/** The source with a further edit, which follows any that it has. */
function edited(origin: CopySource, edit: CopySource["edit"]): CopySource {
  const { source, edit: first = (text: string) => text } = origin;
  const both = (text: string): string | undefined => {
    const between = first(text);
    return between === undefined ? undefined : edit?.(between);
  };
  return edit ? { source, edit: both } : origin;
}

/** For each new file, the files now on disk that its text comes from. Paths are portable. */
function sourcesAfter(copies: readonly PlannedCopy[]): Map<string, CopySource[]> {
  const sources = new Map<string, CopySource[]>();
  for (const { from, to, moves, edit } of copies) {
    const stats = fs.existsSync(nativePath(from)) ? fs.statSync(nativePath(from)) : undefined;
    const onDisk = stats?.isDirectory() ? everyFileBelow(nativePath(from)).map(portablePath) : stats ? [from] : [];
    const copied = [...sources].filter(([file]) => pathWithin(from, file) !== undefined);
    for (const [file, origins] of [...onDisk.map((each) => [each, [{ source: each }]] as const), ...copied]) {
      const destination = to + file.slice(from.length);
      if (moves) sources.delete(file);
      sources.set(destination, [...(sources.get(destination) ?? []), ...origins.map((origin) => edited(origin, edit))]);
    }
  }
  return sources;
}

/** The `names` that the selection would include once they exist. Git is asked through a temporary index. */
function takenAmong(top: string, names: readonly string[], { cwd, reach, pathspecs }: GitSelection): string[] {
  const tracked = new Set(splitOnNul(git(top, ["ls-files", "-z"])));
  const emptyBlob = git(top, ["hash-object", "--stdin"], { input: "" }).trim();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "policy-"));
  try {
    const env = { GIT_INDEX_FILE: path.join(folder, "index") };
    const input = names.map((name) => `100644 ${emptyBlob}\t${name}\0`).join("");
    git(top, ["-c", "core.splitIndex=false", "update-index", "-z", "--index-info"], { env, input });
    const listed = (...options: string[]): string[] => {
      const args = ["ls-files", "-z", "--full-name", ...options, "--", ...(pathspecs.length > 0 ? pathspecs : [":/"])];
      return splitOnNul(tryGit(fs.existsSync(nativePath(cwd)) ? nativePath(cwd) : top, args, { env }) ?? "");
    };
    const ignored = new Set(reach === "untracked" ? listed("--cached", "--ignored", "--exclude-standard") : []);
    return listed().filter((name) => tracked.has(name) || (reach !== "tracked" && !ignored.has(name)));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function copiesTaken({ copies, selection }: CopiesThenSelection): ScannedVersion[] {
  const top = gitRootOf(nativePath(selection.cwd));
  if (top === undefined) return [];
  const inside = [...sourcesAfter(copies)].flatMap(([file, sources]) => {
    const name = pathWithin(portablePath(top), file);
    return name ? [[name, sources] as const] : [];
  });
  const sources = new Map(inside);
  const taken = sources.size > 0 ? takenAmong(top, [...sources.keys()], selection) : [];
  return taken.flatMap((name) =>
    (sources.get(name) ?? []).map(({ source, edit }) => ({
      file: path.join(top, name),
      source: nativePath(source),
      edit,
    })),
  );
}

/** The files that the script moves away. A secret that they already hold in git is not new under the new name. */
export function filesMoved(copies: readonly FileCopy[]): string[] {
  const moved = copies.filter(({ from, moves }) => moves && fs.existsSync(nativePath(from)));
  return moved.flatMap(({ from }) => [nativePath(from), ...everyFileBelow(nativePath(from))]);
}
