// Gives a recursive delete the capability `folder.delete`, with the place of what it deletes.
import { memoised } from "../base/collections.ts";
import { baseName, folderName, joinPath, pathWithin, resolvePath } from "../base/paths.ts";
import { type CapabilityEffect, UNKNOWN_PART } from "../ir/effect.ts";
import type { System } from "../ir/system.ts";
import { capability, repositoryOf, textsOf, touchedPaths } from "./path-effects.ts";
import type { Argument, ProcessContext } from "./program.ts";

export type DeletionPlace =
  /** The project, a folder that holds it, or all that is in it. */
  | "project"
  /** The project's `.git`, or a part of it that git cannot rebuild. */
  | "git"
  | "inside"
  | "temporary"
  /** Installed dependencies, build output or a cache outside the project, which a tool can fetch or build again. */
  | "cache"
  | "outside";

// The first three are matched against paths in lower case.
const GIT_STATE =
  /^\.git(?:\/(?:head|index|config|packed-refs|(?:objects|refs|logs|modules)(?!\/remotes\/|.*\/tmp_)(?:\/.*)?))?(?<!\.lock)$/;
const TEMPORARY_ENTRY =
  /^(?:(?:\/private)?(?:\/tmp|\/var\/tmp|\/var\/folders(?:\/[^/]+\/[^/]+\/t)?)|\/dev\/shm|.*\/appdata\/local\/temp|\/[a-z]:(?:\/windows)?\/te?mp)\/[^/]+/;
const CACHE =
  /\/(?:node_modules|__pycache__|\.(?:cache|venv|next|turbo|npm|\w+_cache)|caches|deriveddata|\.m2\/repository|\.cargo\/registry|go\/pkg\/mod|\.?pnpm[-/]store|\.nuget\/packages|\.(?:bun\/install|yarn(?:\/berry)?)\/cache|\.pub-cache|\.gradle\/(?:daemon|wrapper))(?:\/|$)|^\/var\/(?:cache|lib\/apt\/lists)\//;
const BUILD_OUTPUT = /\/(?:dist|build|target|out|obj|coverage)(?:\/|$)/;

const ALL_ENTRIES = /\/\.?\*+$/;
/** `rm -r link` deletes only the link, and `rm -r link/` what it leads to. */
const FOLLOWS_LINK = /(?:^|\/)\.{0,2}$/;

function relativeTo(folder: string, path: string): string | undefined {
  return pathWithin(folder.toLowerCase(), path.toLowerCase());
}

function placeInCheckout(checkout: string, path: string): DeletionPlace | undefined {
  const folder = path.replace(ALL_ENTRIES, "") || "/";
  if (relativeTo(folder, checkout) !== undefined) return "project";
  const below = relativeTo(checkout, folder);
  if (below === undefined) return undefined;
  return GIT_STATE.test(below) ? "git" : "inside";
}

/** A temporary folder that holds the project or the home folder, as in a sandbox, holds real work. */
function isTemporary(path: string, lasting: readonly string[]): boolean {
  const entry = TEMPORARY_ENTRY.exec(path.toLowerCase())?.[0];
  return entry !== undefined && lasting.every((folder) => relativeTo(entry, folder) === undefined);
}

/** The git folder that all the worktrees of a repository share. */
function commonGitFolder(system: System, top: string): string {
  const own = joinPath(top, ".git");
  const linked = system.namesIn(own) ? undefined : /^gitdir: (.*)\/worktrees\//.exec(system.readText(own) ?? "")?.[1];
  return system.resolveLinks(linked === undefined ? own : resolvePath(top, linked));
}

function otherWorktreeHolding(system: System, path: string): string | undefined {
  const [own, other] = [repositoryOf(system, system.root), repositoryOf(system, path)];
  const isShared = own && other && own !== other && commonGitFolder(system, own) === commonGitFolder(system, other);
  return isShared ? other : undefined;
}

/**
 * Whether a folder is a scratch one: it is temporary, and so is the repository that holds it, if any. A linked worktree
 * in `/tmp` shares its branches and stashes with a lasting repository, and is not.
 */
export function isScratchFolder(system: System, folder: string): boolean {
  const entry = TEMPORARY_ENTRY.exec(folder.toLowerCase())?.[0];
  // `/tmp/$name` may be the project.
  if (entry === undefined || baseName(entry).startsWith(UNKNOWN_PART)) return false;
  const lasting = [system.root, system.home].map((path) => system.resolveLinks(path));
  const real = system.resolveLinks(folder);
  const top = repositoryOf(system, real);
  return isTemporary(top === undefined ? real : commonGitFolder(system, top), lasting);
}

/** A name such as `build` proves nothing, unless the repository that holds it also ignores it. */
function isBuildOutput(system: System, path: string): boolean {
  const top = BUILD_OUTPUT.test(path) ? repositoryOf(system, folderName(path)) : undefined;
  return top !== undefined && system.gitStatus(top).ignoredEntry(path) !== undefined;
}

function isFile(system: System, path: string): boolean {
  return system.namesIn(path) === undefined && system.namesIn(folderName(path))?.includes(baseName(path)) === true;
}

/** Undefined stands for a path whose start is known only when the script runs. */
export function deletionPlaces(
  { cwd, system }: ProcessContext,
  words: readonly Argument[],
): Set<DeletionPlace | undefined> {
  const resolved = memoised((path: string) => system.resolveLinks(path || "/"));
  const checkouts = [resolved(system.root)];
  const places = new Set<DeletionPlace | undefined>();

  const placeOf = (path: string): DeletionPlace => {
    const [place] = checkouts.flatMap((checkout) => placeInCheckout(checkout, path) ?? []);
    if (place) return place;
    if (isTemporary(path, [resolved(system.root), resolved(system.home)])) return "temporary";
    if (CACHE.test(path.toLowerCase())) return "cache";
    // The rest lists folders or asks git, so it is not repeated for each path of a long list.
    if (places.has("outside")) return "outside";
    if (isBuildOutput(system, path)) return "cache";
    const worktree = otherWorktreeHolding(system, path);
    if (worktree === undefined) return "outside";
    checkouts.push(worktree);
    return placeInCheckout(worktree, path) ?? "outside";
  };

  for (const word of words) {
    // A glob counts as it is written too, since `*` empties a folder.
    const texts = word.matches && word.text.includes("*") ? [word.text, ...textsOf(word)] : textsOf(word);
    for (const text of texts) {
      const [typed] = touchedPaths(cwd, [{ text }]);
      if (typed === undefined || typed.startsWith(`/${UNKNOWN_PART}`)) {
        places.add(undefined);
        continue;
      }
      const path = FOLLOWS_LINK.test(text) ? resolved(typed) : joinPath(resolved(folderName(typed)), baseName(typed));
      const place = placeOf(path);
      if (place !== "outside" || word.matches || !isFile(system, path)) places.add(place);
    }
  }
  return places;
}

export function folderDeletion(place: DeletionPlace | undefined): CapabilityEffect {
  return capability("folder.delete", place && { place });
}

/** One capability for each place in which these words lie. */
export function folderDeletionEffects(context: ProcessContext, words: readonly Argument[]): CapabilityEffect[] {
  return Array.from(deletionPlaces(context, words), folderDeletion);
}

/** One file of `.git` may be all that holds the staged changes or a branch, so to delete or move it counts too. */
export function gitDeletionEffects(context: ProcessContext, words: readonly Argument[]): CapabilityEffect[] {
  const candidates = words.filter(({ text }) => `${context.cwd.path}/${text}`.includes("/.git"));
  return candidates.length > 0 && deletionPlaces(context, candidates).has("git") ? [folderDeletion("git")] : [];
}
