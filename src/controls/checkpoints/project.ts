// Checkpoints live in a git repository of our own, the store. It has no filters and no remote, and it reads none of the
// user's git settings.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";
import { git, type GitOptions } from "../../io/git.lazy.ts";
import { withLock } from "../../io/lock.ts";
import { type Checkout, checkoutOf } from "../../io/checkout.ts";
import { dataFolderOf, makeDataFolder } from "../store/data-folder.ts";
import { rawName } from "./names.ts";

export interface CheckpointProject {
  readonly checkout: Checkout;
  readonly top: string;
  /** The checkout's prefix, as a raw name. */
  readonly prefix: string;
  /** The git folder of the store, which all worktrees and projects of a repository share. */
  readonly store: string;
  /** `main`, or what `linkedWorktreeKey` gives. */
  readonly worktree: string;
}

export function linkedWorktreeKey(name: string): string {
  return `linked/${Buffer.from(name).toString("hex")}`;
}

/** Undefined outside a repository. */
export function findProject(root: string): CheckpointProject | undefined {
  const checkout = checkoutOf(root);
  if (!checkout) return undefined;
  const { top, prefix, gitFolder, commonFolder } = checkout;
  return {
    checkout,
    top,
    prefix: rawName(prefix),
    store: path.join(dataFolderOf(root, checkout), "checkpoints"),
    worktree: gitFolder === commonFolder ? "main" : linkedWorktreeKey(path.basename(gitFolder)),
  };
}

export function projectAt(root: string): CheckpointProject {
  const project = findProject(root);
  if (!project) throw new UserError("not_a_repository", "checkpoints need a git repository; `git init` makes one");
  return project;
}

/** The last arguments of a git command that is to look at the project alone. */
export function pathspecOf({ checkout }: CheckpointProject): string[] {
  return checkout.prefix === "" ? ["--"] : ["--", `:(literal)${checkout.prefix}`];
}

export interface StoreOptions extends Omit<GitOptions, "env"> {
  readonly index?: string;
  /** Where files are read from, if not from the working tree. */
  readonly files?: string;
}

/** Runs git in the store. */
export function storeGit(
  { top, store }: CheckpointProject,
  args: readonly string[],
  options: StoreOptions = {},
): string {
  const { index, files = top, ...rest } = options;
  const inherited = Object.keys(process.env).filter((name) => name.startsWith("GIT_") && name !== "GIT_EXEC_PATH");
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_DIR: store,
    GIT_WORK_TREE: files,
    GIT_INDEX_FILE: index,
  };
  return git(files, args, { ...rest, env });
}

export function hasStore({ store }: CheckpointProject): boolean {
  return fs.existsSync(path.join(store, "config"));
}

/** The hash function that names the store's objects. It is that of the user's repository. */
export function objectFormatOf({ store }: CheckpointProject): "sha1" | "sha256" {
  return fs.readFileSync(path.join(store, "config"), "utf8").includes("sha256") ? "sha256" : "sha1";
}

/** The store's `info/attributes`. It outranks every `.gitattributes`, so files are stored byte for byte. */
const ATTRIBUTES = "* -text -crlf -ident !eol !filter !working-tree-encoding\n";

/** The config is written last, so a store that has one is whole. */
function createStore({ top, store }: CheckpointProject): void {
  const isSha256 = git(top, ["rev-parse", "--show-object-format"]).trim() === "sha256";
  const isWindows = process.platform === "win32";
  const config = [
    "[core]",
    `repositoryFormatVersion = ${isSha256 ? 1 : 0}`,
    `fileMode = ${!isWindows}`,
    `symlinks = ${!isWindows}`,
    `protectNTFS = ${isWindows}`,
    "logAllRefUpdates = false",
    "compression = 1",
    "[index]",
    "version = 4",
    "[user]",
    "name = policy",
    "email = policy@localhost",
    ...(isSha256 ? ["[extensions]", "objectFormat = sha256"] : []),
  ];
  for (const folder of ["objects", "refs", "info"]) fs.mkdirSync(path.join(store, folder), { recursive: true });
  fs.writeFileSync(path.join(store, "HEAD"), "ref: refs/heads/none\n");
  fs.writeFileSync(path.join(store, "info", "attributes"), ATTRIBUTES);
  writeAtomically(path.join(store, "config"), `${config.join("\n")}\n`);
}

/** A new, empty folder, which lasts until `withStore` returns. */
export function scratchFolder({ store }: CheckpointProject): string {
  fs.mkdirSync(path.join(store, "scratch"), { recursive: true });
  return fs.mkdtempSync(path.join(store, "scratch", path.sep));
}

/** Runs `work` under the store's lock, and creates the store if needed. Every write to the store must use this. */
export function withStore<T>(project: CheckpointProject, work: () => T): T {
  makeDataFolder(project.store);
  return withLock(path.join(project.store, "lock"), () => {
    if (!hasStore(project)) createStore(project);
    try {
      return work();
    } finally {
      fs.rmSync(path.join(project.store, "scratch"), { recursive: true, force: true });
    }
  });
}
