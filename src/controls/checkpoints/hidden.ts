// A run that adds an ignore rule hides files from the snapshot of the present.
import { baseName } from "../../base/paths.ts";
import { namesIn } from "../../io/git-names.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { covers, type Ignored, ignoredNow } from "./ignored.ts";
import { asInput, RAW } from "./names.ts";
import { EVERYTHING, ONE_FILE, withScratchIndex, type Worktree } from "./snapshot.ts";

const ADD = [...ONE_FILE, "-c", "core.safecrlf=false", "update-index", "--add", "-z", "--stdin"];

export function holdsRules(name: string): boolean {
  return baseName(name) === ".gitignore";
}

/** `tree`, with those of the wanted files that it lacks and that no rule hides any longer. */
export function withUncovered(worktree: Worktree, tree: string, wanted: (name: string) => boolean): string {
  const { top } = worktree;
  return withScratchIndex(worktree, ({ env }) => {
    git(top, [...ONE_FILE, "read-tree", tree], { env });
    const others = git(top, ["ls-files", "-z", "--others", "--exclude-standard", "--", ...EVERYTHING], { ...RAW, env });
    const files = namesIn(others).filter((name) => !name.endsWith("/") && wanted(name));
    if (files.length === 0) return tree;
    git(top, ADD, { ...RAW, env, input: asInput(files) });
    return git(top, ["write-tree"], { env }).trim();
  });
}

/** What is newly ignored by a rule that a restore does not turn back: one outside the tree, or in an ignored file. */
export function stillHidden(worktree: Worktree, ignoredThen: Ignored): string[] {
  const fresh = new Set([...ignoredNow(worktree)].filter((name) => !covers(ignoredThen, name)));
  const input = asInput([...fresh].map((name) => `./${name}`));
  const rules = tryGit(worktree.top, ["check-ignore", "--verbose", "-z", "--stdin"], { ...RAW, input }) ?? "";
  // Git prints four fields for each: the rule's file, its line, its pattern, and the name.
  const fields = rules.split("\0");
  return fields.flatMap((name, index) => {
    const source = fields[index - 3] ?? "";
    return index % 4 === 3 && (!holdsRules(source) || fresh.has(source)) ? name.slice("./".length) : [];
  });
}
