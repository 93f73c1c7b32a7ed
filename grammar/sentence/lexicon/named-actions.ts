import type { Sense } from "../syntax.ts";

/** An action that people name in plain English. */
export interface NamedAction {
  readonly verbs: readonly Sense[];
  /** The required object. Without one, the verb takes no object, or a generic one such as "your changes". */
  readonly noun?: Sense;
  readonly commands?: readonly string[];
  readonly capability?: string;
  /** The field of a condition that holds the branch in "… to `main`". */
  readonly branch?: "context.branch" | "input.branch";
  /** The action applies only if the sentence mentions an issue, a pull request or consent. */
  readonly isPost?: true;
}

export const NAMED_ACTIONS: readonly NamedAction[] = [
  { verbs: ["commit"], commands: ["git commit"], branch: "context.branch" },
  { verbs: ["create"], noun: "commit", commands: ["git commit"], branch: "context.branch" },
  { verbs: ["stage"], commands: ["git add"] },
  { verbs: ["push"], commands: ["git push"], branch: "input.branch" },
  { verbs: ["create"], noun: "push", commands: ["git push"], branch: "input.branch" },
  { verbs: ["forcePush"], commands: ["git push --force", "git push --force-with-lease"], branch: "input.branch" },
  { verbs: ["use"], noun: "forcePush", commands: ["git push --force"], branch: "input.branch" },
  { verbs: ["push"], noun: "tag", commands: ["git push --tags", "git push --follow-tags"] },
  { verbs: ["amend"], commands: ["git commit --amend"] },
  { verbs: ["rebase"], commands: ["git rebase"] },
  { verbs: ["stash"], commands: ["git stash"] },
  { verbs: ["create"], noun: "tag", commands: ["git tag * !--list"] },
  { verbs: ["create"], noun: "branch", commands: ["git checkout -b", "git switch -c"] },
  { verbs: ["create"], noun: "worktree", commands: ["git worktree add"] },
  { verbs: ["switch"], noun: "branch", commands: ["git switch", "git checkout * $"] },
  { verbs: ["skip"], noun: "hook", commands: ["git commit|push --no-verify"] },
  { verbs: ["create"], noun: "pullRequest", commands: ["gh pr create"] },
  { verbs: ["merge"], noun: "pullRequest", commands: ["gh pr merge"] },
  { verbs: ["close"], noun: "pullRequest", commands: ["gh pr close"] },
  { verbs: ["create"], noun: "issue", commands: ["gh issue create"] },
  { verbs: ["close"], noun: "issue", commands: ["gh issue close"] },
  { verbs: ["comment"], commands: ["gh issue|pr comment"], isPost: true },
  { verbs: ["create"], noun: "comment", commands: ["gh issue|pr comment"], isPost: true },
  { verbs: ["publish"], commands: ["npm|pnpm|yarn|bun|cargo|uv|poetry publish", "twine upload"] },
  { verbs: ["rewriteHistory"], commands: ["git rebase", "git commit --amend", "git filter-branch|filter-repo"] },
  { verbs: ["merge"], noun: "branch", commands: ["git merge"] },
  { verbs: ["create", "publish"], noun: "release", commands: ["gh release create"] },
  { verbs: ["add"], noun: "dependency", capability: "package.install" },
];
