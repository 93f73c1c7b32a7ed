// Which policies govern each effect of a call, when it reaches a nested project, a neighbour or a worktree.
import { unique } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { CommandEffect, Effect } from "../ir/effect.ts";
import type { Request } from "../ir/request.ts";
import type { LoadedPolicy } from "./loaded-policy.ts";
import { hasReadRules } from "./scripts.ts";

/** A longer word is not taken for a path. */
const MAX_PATH_LENGTH = 1024;

export function policiesAt(policy: LoadedPolicy, path: string): readonly LoadedPolicy[] {
  return policy.policiesAt?.(path) ?? [policy];
}

/** The absolute folder of a request to `policy`. */
export function cwdOf({ system }: LoadedPolicy, values: Request["context"]): string {
  return resolvePath(system.root, typeof values?.cwd === "string" ? values.cwd : ".");
}

function pathOf(effect: Effect, cwd: string): string {
  return effect.kind === "command" ? effect.cwd : effect.kind === "path" ? effect.path : cwd;
}

/** The policies of the folders in which a call runs its commands. */
export function policiesOfFolders(policy: LoadedPolicy, cwd: string, effects: readonly Effect[]): LoadedPolicy[] {
  const folders = unique([cwd, ...effects.flatMap((effect) => (effect.kind === "command" ? effect.cwd : []))]);
  return unique(folders.flatMap((folder) => policiesAt(policy, folder)));
}

/** The shell reader leaves out the reads and the committed files that `policy` has no rule for. Another policy may. */
function unreportedPaths(policy: LoadedPolicy, commands: readonly CommandEffect[]): string[] {
  const operands = (hasReadRules(policy) ? [] : commands).flatMap(({ cwd, invocation }) =>
    invocation.argv
      .slice(1)
      .flatMap((word) => (word.length > MAX_PATH_LENGTH || word.startsWith("-") ? [] : resolvePath(cwd, word))),
  );
  const commits = commands.some(({ capabilities }) => capabilities.some(({ name }) => name === "git.commit"));
  const selections = commits ? commands.flatMap((command) => command.selections ?? []) : [];
  return [...operands, ...selections.flatMap((selection) => policy.system.gitWouldTake(selection))];
}

/** The policies other than `policy` that may govern one of the effects. */
export function otherPolicies(policy: LoadedPolicy, cwd: string, effects: readonly Effect[]): LoadedPolicy[] {
  if (!policy.policiesAt) return [];
  const commands = effects.filter((effect) => effect.kind === "command");
  const paths = new Set([cwd, ...effects.map((effect) => pathOf(effect, cwd)), ...unreportedPaths(policy, commands)]);
  return unique([...paths].flatMap((path) => policiesAt(policy, path))).filter((other) => other !== policy);
}

/**
 * Tells whether `subject`, one of the policies that `policy` leads to, governs an effect. A command is governed by the
 * policies of its folder. Any other effect is governed by those of its path, and also by `ofFolders`, the policies of
 * the folders where the call runs. Of a project with several worktrees, only the copy at the path counts.
 */
export function scopeOf(
  policy: LoadedPolicy,
  subject: LoadedPolicy,
  cwd: string,
  ofFolders: readonly LoadedPolicy[],
): (effect: Effect) => boolean {
  return (effect) => {
    const atPath = policiesAt(policy, pathOf(effect, cwd));
    if (atPath.includes(subject)) return true;
    const isReplaced = atPath.some(({ project }) => project === subject.project);
    return effect.kind !== "command" && !isReplaced && ofFolders.includes(subject);
  };
}
