// Reads the files and commits of a diff from git, for the rules about what is written. Paths are relative to the project.
import fs from "node:fs";
import path from "node:path";
import { listOf, memoised, once } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { splitOnNul } from "../base/text.ts";
import type { ChangeKind, CommitInfo, GitChanges, Revision } from "../ir/written.ts";
import { attempt } from "./files.ts";
import { git, parseEntries, readBlobs, type TreeEntry, tryGit } from "./git.lazy.ts";

export interface ChangeQuery {
  /** The project's native path. */
  readonly root: string;
  readonly paths: readonly string[];
  /** The commit to compare with. During a merge, what the other side brings is no change either. */
  readonly base: string;
  /** Whether the new version of a path is the one in the index, and not the one on the disk. */
  readonly isStaged: (path: string) => boolean;
  /** A further earlier version of a path. */
  readonly alsoBefore?: (path: string) => string | undefined;
}

type FileText = Pick<Revision, "text" | "problem">;

/** More paths than this could overflow a command line, so git is asked for all. */
const MAX_PATHSPECS = 100;
const TOO_LARGE: FileText = { text: "", problem: "too large" };
/** Git calls a file binary if it has a NUL within this many bytes. */
const SNIFFED_BYTES = 8000;

function decoded(bytes: Buffer): FileText {
  const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
  const text = new TextDecoder(isUtf16 ? "utf-16le" : "utf-8").decode(bytes).replaceAll("\r\n", "\n");
  return !isUtf16 && bytes.subarray(0, SNIFFED_BYTES).includes(0) ? { text, problem: "binary" } : { text };
}

function entriesOf(listing: string): Map<string, TreeEntry> {
  return new Map(parseEntries(listing).map((entry) => [entry.name, entry]));
}

/** False for a link or a submodule. */
function isFile(entry: TreeEntry | undefined): entry is TreeEntry {
  return entry?.mode.startsWith("100") === true;
}

/** The text of each file among the entries, by its id. */
function textsOf(root: string, entries: readonly (TreeEntry | undefined)[]): Map<string, FileText> {
  const texts = new Map(entries.filter(isFile).map(({ id }) => [id, TOO_LARGE]));
  for (const [id, bytes] of readBlobs(root, [...texts.keys()], String, LIMITS.judgedFileBytes)) {
    if (bytes) texts.set(id, decoded(bytes));
  }
  return texts;
}

/** Nothing is read until a method is called. */
export function readChanges(query: ChangeQuery): Pick<GitChanges, "paths" | "changeOf" | "revisionsOf"> {
  const { root, paths, base, isStaged, alsoBefore } = query;
  const list = (...args: string[]): string[] => [
    "--literal-pathspecs",
    ...args,
    "--",
    ...(paths.length > MAX_PATHSPECS ? [] : paths),
  ];
  const treeOf = (commit: string): string | undefined => tryGit(root, list("ls-tree", "-r", "-z", commit));
  // Before the first commit there is no base, and every file is new.
  const baseTree = once(() => entriesOf(treeOf(base) ?? ""));
  const mergedTrees = once(() => listOf(treeOf("MERGE_HEAD")).map(entriesOf));
  const index = once(() => entriesOf(git(root, list("ls-files", "--stage", "-t", "-z"))));
  const statOf = memoised((file: string) => attempt(() => fs.lstatSync(path.join(root, file))));
  // A file that is tagged `S` lies outside a sparse checkout, so its absence from the disk is no deletion.
  const isOnDisk = (file: string): boolean =>
    !isStaged(file) && (statOf(file) !== undefined || index().get(file)?.tag !== "S");
  const exists = (file: string): boolean => (isOnDisk(file) ? statOf(file) !== undefined : index().has(file));
  const idsOnDisk = once(() => {
    const files = paths.filter((file) => isOnDisk(file) && statOf(file)?.isFile() && !file.includes("\n"));
    const input = files.map((file) => `${path.resolve(root, file)}\n`).join("");
    const ids = git(root, ["hash-object", "--stdin-paths"], { input }).split("\n");
    return new Map(files.map((file, at) => [file, ids[at]]));
  });
  const isSameIn = (tree: ReadonlyMap<string, TreeEntry>, file: string): boolean => {
    if (!tree.has(file) || !exists(file)) return tree.has(file) === exists(file);
    return tree.get(file)?.id === (isOnDisk(file) ? idsOnDisk().get(file) : index().get(file)?.id);
  };
  const blobTexts = (entries: readonly (TreeEntry | undefined)[]): string =>
    Array.from(textsOf(root, entries).values(), ({ text }) => text).join("\n");
  // A rename is a deletion and a creation, so the lines of the deleted files are not new in a created one.
  const deletedText = once(() => blobTexts(paths.filter((file) => !exists(file)).map((file) => baseTree().get(file))));

  return {
    paths,
    changeOf: memoised((file: string): ChangeKind | undefined => {
      if ([baseTree(), ...mergedTrees()].some((tree) => isSameIn(tree, file))) return undefined;
      return exists(file) ? (baseTree().has(file) ? "modify" : "create") : "delete";
    }),
    revisionsOf(wanted) {
      const files = wanted.filter((file) => (isOnDisk(file) ? statOf(file)?.isFile() : isFile(index().get(file))));
      const entries = files.flatMap((file) => [baseTree().get(file), isOnDisk(file) ? undefined : index().get(file)]);
      const blobs = textsOf(root, entries);
      const textOf = (entry: TreeEntry | undefined): FileText | undefined => blobs.get(entry?.id ?? "");
      const fromDisk = (file: string): FileText =>
        (statOf(file)?.size ?? 0) > LIMITS.judgedFileBytes
          ? TOO_LARGE
          : decoded(fs.readFileSync(path.join(root, file)));
      const revisionOf = (file: string): Revision => ({
        ...(isOnDisk(file) ? fromDisk(file) : (textOf(index().get(file)) ?? TOO_LARGE)),
        earlier: [
          () => textOf(baseTree().get(file))?.text,
          () => blobTexts(mergedTrees().map((tree) => tree.get(file))),
          ...(baseTree().has(file) ? [] : [deletedText]),
          () => alsoBefore?.(file)?.replaceAll("\r\n", "\n"),
        ],
      });
      return new Map(files.map((file) => [file, revisionOf(file)]));
    },
  };
}

/** The commits of the branch since `base`, oldest first. */
export function commitsSince(root: string, base: string): CommitInfo[] {
  const log = git(root, ["log", "-z", "--reverse", "--no-show-signature", "--format=%h %p%n%B", `${base}..HEAD`, "--"]);
  return splitOnNul(log).map((entry) => {
    const [header = ""] = entry.split("\n", 1);
    const [id = "", ...parents] = header.split(" ");
    return { id, message: entry.slice(header.length + 1), isMerge: parents.length > 1 };
  });
}

const DEFAULT_BRANCHES = ["HEAD", "main", "master", "trunk", "develop"];

/** Whether a branch is neither `base`, which may be a remote's, nor a default branch. */
export function isTopicBranch(name: string, base: string): boolean {
  return !DEFAULT_BRANCHES.includes(name) && !`/${base}`.endsWith(`/${name}`);
}

/** What the branch's commits have changed since it left the nearest default branch, local or remote. */
export function committedOnBranch(root: string): string[] {
  const patterns = DEFAULT_BRANCHES.flatMap((name) => [`refs/heads/${name}`, `refs/remotes/*/${name}`]);
  const refs = tryGit(root, ["for-each-ref", "--format=%(HEAD)%(refname)", ...patterns]) ?? "";
  // The current branch is marked with `*`. If it is a default branch itself, its base is on a remote.
  const others = refs.match(/^\*/m.test(refs) ? /refs\/remotes\/.*/g : /refs\/.*/g) ?? [];
  const base = others.length > 0 ? tryGit(root, ["merge-base", "HEAD", ...others])?.trim() : undefined;
  return base ? splitOnNul(git(root, ["diff-tree", "-r", "-z", "--name-only", "--relative", base, "HEAD"])) : [];
}

const MAX_COMMITS_IN_RUN = 200;

/**
 * The newest commit that a run did not write. `head` and `time` are those of its prompt. Older commits and merges
 * came from a pull, a rebase or another branch, and the run does not answer for them.
 */
export function commitBeforeRun(root: string, head: string | undefined, time: number): string {
  const log = tryGit(root, [
    "log",
    "--first-parent",
    "--no-show-signature",
    `-${MAX_COMMITS_IN_RUN}`,
    "--format=%H %at %P",
  ]);
  const commits = (log?.split("\n") ?? []).map((line) => line.split(" "));
  const isOlder = ([id, seconds, , secondParent]: string[]): boolean =>
    id === head || secondParent !== undefined || Number(seconds) < Math.floor(time / 1000);
  return commits.find(isOlder)?.[0] || "HEAD";
}
