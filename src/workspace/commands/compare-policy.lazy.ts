import { diffPolicies, type PolicyDiff } from "../../analysis/diff/diff-policies.ts";
import { withErrorPrefix } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { bytesAt, mergeBaseWith } from "../../io/changed-paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { renamesIn } from "../../io/repository.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { readSources } from "../read-sources.ts";
import { readStoredPolicy } from "../load/stored-policy.ts";

export interface PolicyComparison {
  /** Whether there is a policy.yaml at the ref. Without one, the whole policy is new. */
  readonly hadPolicy: boolean;
  /** Undefined if the sources have an error. */
  readonly diff?: PolicyDiff;
  readonly diagnostics: readonly PlacedDiagnostic[];
}

/** Undefined before the first commit. */
function baseOf(root: string, ref: string): string | undefined {
  git(root, ["rev-parse", "--git-dir"]);
  const isBeforeFirstCommit = ref === "HEAD" && tryGit(root, ["rev-parse", "--verify", "--quiet", ref]) === undefined;
  return isBeforeFirstCommit ? undefined : mergeBaseWith(root, ref);
}

/** Compares what the sources give now with the policy.yaml at the merge base of HEAD and a git ref. */
export function comparePolicy(root: string, ref: string): PolicyComparison {
  const base = baseOf(root, ref);
  const document = base === undefined ? undefined : bytesAt(root, base, POLICY_DOCUMENT);
  const old = withErrorPrefix(`at ${quoted(ref)}`, () => readStoredPolicy(document));
  const { policy, diagnostics } = readSources(root);
  const moves = base === undefined ? [] : renamesIn(root, base);
  const diff = policy && diffPolicies(old, policy, projectFilesAt(root).list(), moves);
  return { hadPolicy: document !== undefined, diff, diagnostics };
}
