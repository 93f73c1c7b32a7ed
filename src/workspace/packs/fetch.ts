// A pack is read from git's objects and never checked out, so no hook or filter of its own can run.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { badArguments, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { baseName, segmentsOf } from "../../base/paths.ts";
import { compareVersions, quoted } from "../../base/text.ts";
import { isPackFolder } from "../../frontend/packs.ts";
import { relativePath } from "../../io/files.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { savedFile } from "../../io/read-text.ts";
import { POLICY_FILE } from "../../ir/files.ts";

/** Where a pack comes from. */
export interface PackSource {
  /** As packs.lock records it: with no credential, and with a path given from the project. */
  readonly source: string;
  /** A URL for git, or an absolute path. */
  readonly location: string;
  readonly ref?: string;
}

const URL_START = /^(?:[a-z][a-z+]*:\/\/[^/]*|[\w.-]+@[\w.-]+:)/i;
const OWNER_AND_REPO = /^\w[\w.-]*\/[\w.-]+$/;

export function recordedSource(root: string, source: string): PackSource {
  if (URL_START.test(source)) return { source, location: source };
  return {
    source,
    location: OWNER_AND_REPO.test(source) ? `https://github.com/${source}` : path.resolve(root, source),
  };
}

function localSource(root: string, folder: string): PackSource {
  const relative = relativePath(root, folder);
  return { source: relative.startsWith("..") ? relative : `./${relative}`, location: folder };
}

/** Reads `SOURCE[@REF]` as it was typed in `cwd`. */
export function typedSource(root: string, cwd: string, typed: string): PackSource {
  const isUrl = URL_START.test(typed);
  if (!isUrl && fs.existsSync(path.resolve(cwd, typed))) return localSource(root, path.resolve(cwd, typed));

  const at = typed.lastIndexOf("@");
  const hasRef = at > (URL_START.exec(typed)?.[0].length ?? 0);
  const [name, ref] = hasRef ? [typed.slice(0, at), typed.slice(at + 1)] : [typed, undefined];
  if (ref === "") throw badArguments("a ref must follow the `@`");
  if (isUrl) return { source: name.replace(/^(https?:\/\/)[^/]*@/i, "$1"), location: name, ref };
  if (fs.existsSync(path.resolve(cwd, name))) return { ...localSource(root, path.resolve(cwd, name)), ref };
  if (OWNER_AND_REPO.test(name)) return { ...recordedSource(root, name), ref };
  throw badArguments(`${quoted(name)} is neither \`owner/repo\`, a git URL nor a folder`);
}

export interface FetchedPack {
  readonly commit?: string;
  /** The text of each policy file, by its path in the pack. */
  readonly policies: ReadonlyMap<string, string>;
}

const LINK_MODE = "120000";

function isPolicyPath(file: string): boolean {
  return baseName(file) === POLICY_FILE && isPackFolder(file) && !segmentsOf(file).includes("node_modules");
}

function refused(file: string, problem: string): UserError {
  return new UserError("invalid_pack", `${quoted(file)} in the pack ${problem}`);
}

function checkFile(file: string, isLink: boolean, bytes: number): void {
  if (isLink) throw refused(file, "is a symbolic link, and none is followed");
  if (bytes > LIMITS.sourceBytes) throw refused(file, "is over the limit of 10 MB");
}

function checkedText(file: string, bytes: Buffer): [string, string] {
  const read = savedFile(file, bytes);
  if (read.error) throw refused(file, "is not UTF-8");
  return [file, read.saved];
}

function fromFolder(folder: string): FetchedPack {
  const policies = new Map<string, string>();
  for (const file of projectFilesAt(folder).list().filter(isPolicyPath)) {
    const stats = fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false });
    if (!stats) continue;
    checkFile(file, stats.isSymbolicLink(), stats.size);
    policies.set(...checkedText(file, fs.readFileSync(path.join(folder, file))));
  }
  return { policies };
}

function fetchCommit(store: string, { source, location, ref = "HEAD" }: PackSource): string {
  const inStore = (...args: string[]): string[] => ["--git-dir", store, ...args];
  const resolve = (name: string): string | undefined =>
    tryGit(store, inStore("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`))?.trim();
  if (tryGit(store, inStore("fetch", "--quiet", "--depth=1", "--", location, ref)) !== undefined) {
    const commit = resolve("FETCH_HEAD");
    if (commit) return commit;
  }
  // A server gives no commit by a short name, and not every server gives one by its full name.
  git(store, inStore("fetch", "--quiet", "--tags", "--", location, "+refs/heads/*:refs/heads/*"));
  const commit = resolve(ref);
  if (!commit) throw new UserError("invalid_pack", `${quoted(source)} has no commit ${quoted(ref)}`);
  return commit;
}

function fromGit(source: PackSource): FetchedPack {
  const store = fs.mkdtempSync(path.join(os.tmpdir(), "policy-pack-"));
  const inStore = (...args: string[]): string => git(store, ["--git-dir", store, ...args]);
  try {
    inStore("init", "--quiet", "--bare", "--template=");
    const commit = fetchCommit(store, source);
    const entries = inStore("ls-tree", "-r", "-l", "-z", commit).matchAll(/(\d+) blob (\w+) +(\d+)\t([^\0]+)\0/g);
    const policies = [...entries].flatMap(([, mode, object = "", size, file = ""]) => {
      if (!isPolicyPath(file)) return [];
      checkFile(file, mode === LINK_MODE, Number(size));
      const bytes = git(store, ["--git-dir", store, "cat-file", "blob", object], { encoding: "latin1" });
      return [checkedText(file, Buffer.from(bytes, "latin1"))];
    });
    return { commit, policies: new Map(policies) };
  } finally {
    fs.rmSync(store, { recursive: true, force: true });
  }
}

const VERSION_TAG = /^(.*?)\d+(?:\.\d+){0,2}$/;

/** For a pack that is pinned at a version tag, the highest tag of the same form, which leaves out pre-releases. */
export function newestRef({ location, ref }: PackSource): string | undefined {
  const prefix = VERSION_TAG.exec(ref ?? "")?.[1];
  if (ref === undefined || prefix === undefined) return ref;
  const listed = git(os.tmpdir(), ["ls-remote", "--tags", "--refs", "--", location]);
  const tags = Array.from(listed.matchAll(/\trefs\/tags\/(.+)/g), ([, tag = ""]) => tag);
  const alike = tags.filter((tag) => VERSION_TAG.exec(tag)?.[1] === prefix);
  const numberOf = (tag: string): string => tag.slice(prefix.length);
  return tags.includes(ref)
    ? alike.reduce((best, tag) => (compareVersions(numberOf(tag), numberOf(best)) > 0 ? tag : best), ref)
    : ref;
}

/** Reads a pack: the committed files of a git repository, or the current files of any other folder. */
export function fetchPack(source: PackSource): FetchedPack {
  const { location, ref } = source;
  const isFolder = path.isAbsolute(location) && ref === undefined;
  if (isFolder && !fs.statSync(location, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError("invalid_pack", `${quoted(source.source)} is not a folder`);
  }
  const hasCommits = (): boolean =>
    [".git", "."].some(
      (store) => tryGit(location, ["--git-dir", store, "rev-parse", "--verify", "HEAD"]) !== undefined,
    );
  const pack = isFolder && !hasCommits() ? fromFolder(location) : fromGit(source);
  if (pack.policies.size === 0) throw new UserError("invalid_pack", `${quoted(source.source)} holds no ${POLICY_FILE}`);
  return pack;
}
