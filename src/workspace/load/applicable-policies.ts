// Finds the policies that apply to a call: where the host started, and from each folder or path up to its git root.
import fs from "node:fs";
import path from "node:path";
import { memoised, once, unique } from "../../base/collections.ts";
import { isUserError } from "../../base/errors.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { checkoutOf, mainFolderOf } from "../../io/checkout.ts";
import { attempt, nativePath, portablePath, relativePath } from "../../io/files.ts";
import { agentkitHome, ancestorsOf, gitRootOf, isGitRoot } from "../../io/locations.ts";
import { systemAt } from "../../io/system.ts";
import type { RuleLocation } from "../../ir/decision.ts";
import { OUR_FOLDER, POLICY_FILE } from "../../ir/files.ts";
import type { Rule } from "../../ir/rule.ts";
import { mergeSettings } from "../../ir/settings.ts";
import type { GitSelection, System } from "../../ir/system.ts";
import { committedPolicy, hasDocument, isCommitted, type OpenPolicy, policyInForce } from "./open-policy.ts";

/** The working tree that holds a folder. */
interface WorkingTree {
  readonly top: string;
  /** For a linked worktree: the top of the main checkout. */
  readonly main?: string;
}

function workingTreeAt(top: string): WorkingTree {
  const checkout = fs.statSync(path.join(top, ".git")).isFile() ? checkoutOf(top) : undefined;
  return { top, main: checkout && checkout.gitFolder !== checkout.commonFolder ? mainFolderOf(checkout) : undefined };
}

/** The same folder in the main checkout. */
function inMainCheckout(folder: string, tree: WorkingTree | undefined): string {
  return tree?.main === undefined ? folder : path.join(tree.main, path.relative(tree.top, folder));
}

function realPath(folder: string): string {
  return attempt(() => fs.realpathSync.native(folder)) ?? folder;
}

/** Asking git for a deleted policy.yaml is slow, so it is done only where something of a project is left. */
function hadProject(folder: string, { top }: WorkingTree): boolean {
  const ours = path.join(folder, OUR_FOLDER);
  return (
    (fs.existsSync(ours) && ours !== agentkitHome()) || (folder === top && fs.existsSync(path.join(top, POLICY_FILE)))
  );
}

/** The policy whose project is exactly this folder. */
function policyOfFolder(folder: string, tree: WorkingTree | undefined, asksGit = false): OpenPolicy | undefined {
  if (hasDocument(folder)) return policyInForce(folder);
  if (!tree) return undefined;
  const main = inMainCheckout(folder, tree);
  if (main !== folder && hasDocument(main)) return policyInForce(folder, main);
  return asksGit || hadProject(folder, tree) ? committedPolicy(folder, "is gone") : undefined;
}

/** The nearest policy from a folder upward. It may lie above the folder's repository, as that of a submodule does. */
function nearestPolicy(from: string): OpenPolicy | undefined {
  if (hasDocument(from)) return policyInForce(from);
  const top = gitRootOf(from);
  const tree = top === undefined ? undefined : workingTreeAt(top);
  for (const folder of ancestorsOf(from)) {
    const isInTree = top !== undefined && folder.length >= top.length;
    const mayBeRoot = folder === top || fs.existsSync(path.join(folder, POLICY_FILE));
    const policy = policyOfFolder(folder, isInTree ? tree : undefined, mayBeRoot);
    if (policy) return policy;
  }
  return undefined;
}

/** Shows the files of `other`'s rules by their path from `root`. */
function locatorFrom(root: string, other: OpenPolicy): (rule: Rule) => RuleLocation {
  return (rule) => {
    const location = other.locate(rule);
    if (location.file === undefined || path.isAbsolute(location.file)) return location;
    return { ...location, file: relativePath(root, path.join(other.root, location.file)) };
  };
}

function unreadablePolicy(root: string, cause: string): LoadedPolicy {
  const ruleIndex = { settings: mergeSettings([]), rulesAt: () => [] };
  return { ruleIndex, system: systemAt(root), project: root, error: cause };
}

/** Gives `base` its `policiesAt`. Each other policy is opened once, when a path first leads to it. */
export function withApplicablePolicies<Base extends LoadedPolicy & Pick<OpenPolicy, "root" | "document">>(
  base: Base,
): Base {
  const realRoot = once(() => realPath(base.root));
  const treeOf: (folder: string) => WorkingTree | undefined = memoised((folder: string) => {
    if (isGitRoot(folder)) return workingTreeAt(folder);
    return path.dirname(folder) === folder ? undefined : treeOf(path.dirname(folder));
  });
  const projectOf = (root: string): string => realPath(inMainCheckout(root, treeOf(root)));
  const isBase = (folder: string): boolean => folder === base.root || folder === realRoot();

  /** In another worktree of the project, `base` binds as it does in its own, beside any other version that is there. */
  const policiesOf = (found: OpenPolicy): LoadedPolicy[] => {
    const isCopy = projectOf(found.root) === projectOf(base.root);
    const project = isCopy ? base.root : found.root;
    const other = {
      ...found,
      project,
      locate: locatorFrom(base.root, found),
      mayRewrite: once(() => isCommitted(found)),
    };
    if (!isCopy) return [other];
    const moved = { ...policy, system: found.system };
    return base.document && found.document?.equals(base.document) ? [moved] : [moved, other];
  };

  const rootedAt = (folder: string): LoadedPolicy[] => {
    if (isBase(folder)) return [policy];
    try {
      const found = policyOfFolder(folder, treeOf(folder));
      if (!found) return [];
      return isBase(realPath(folder)) ? [policy] : policiesOf(found);
    } catch (error) {
      if (!isUserError(error)) throw error;
      return [unreadablePolicy(folder, error.message)];
    }
  };

  const upward: (folder: string) => LoadedPolicy[] = memoised((folder: string) => {
    const parent = path.dirname(folder);
    if (parent === folder) return rootedAt(folder);
    if (!fs.existsSync(folder)) return upward(parent);
    return [...rootedAt(folder), ...(treeOf(folder)?.top === folder ? [] : upward(parent))];
  });

  const linksResolved = memoised((folder: string) => nativePath(base.system.resolveLinks(portablePath(folder))));
  const policiesAt = memoised((portable: string): LoadedPolicy[] => {
    const file = nativePath(portable);
    // A link on the way may lead into another project.
    const found = isBase(file) ? upward(file) : [...upward(file), ...upward(linksResolved(path.dirname(file)))];
    // The policies around `base` bind wherever it does, unless the path lies in another worktree.
    const own = found.find(({ project }) => project === base.root) ?? policy;
    return unique([own, ...found, ...(own === policy ? upward(base.root) : [])]);
  });

  const policy: Base = { ...base, project: base.root, policiesAt };
  return policy;
}

/** The rules, the required checks and the secret scan each ask what a commit takes. Within one call, git answers once. */
function forOneCall(policy: OpenPolicy): OpenPolicy {
  const taken = memoised((selection: string) => policy.system.gitWouldTake(JSON.parse(selection) as GitSelection));
  const system: System = { ...policy.system, gitWouldTake: (selection) => taken(JSON.stringify(selection)) };
  return withApplicablePolicies({ ...policy, system });
}

/**
 * The policy where the host started, which leads to all the others. Where there is none, the policy of the call's folder
 * takes its place. With neither, the built-in and personal layers apply alone.
 */
export function policyOfRun(hostFolder: string, callFolder: string): OpenPolicy {
  const started = nearestPolicy(hostFolder);
  if (started) return forOneCall(started);
  const found = callFolder === hostFolder ? undefined : nearestPolicy(callFolder);
  if (found) return forOneCall({ ...found, mayRewrite: once(() => isCommitted(found)) });
  return forOneCall(policyInForce(gitRootOf(callFolder) ?? callFolder));
}
