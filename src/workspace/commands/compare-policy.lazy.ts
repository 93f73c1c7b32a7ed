import { diffPolicies, type PolicyDiff } from "../../analysis/diff/diff-policies.ts";
import { UserError, isUserError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { bytesAt, mergeBaseWith } from "../../io/changed-paths.ts";
import { git, tryGit } from "../../io/git.lazy.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { renamesIn } from "../../io/repository.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { readSources } from "../read-sources.ts";
import { readStoredPolicy } from "../load/stored-policy.ts";

export interface Compared {
  /** Whether there is a policy.yaml at the ref. Without one, the whole policy is new. */
  readonly hadPolicy: boolean;
  /** There is none after an error in the sources. */
  readonly diff?: PolicyDiff;
  readonly diagnostics: readonly PlacedDiagnostic[];
}

/** Undefined before the first commit. */
function baseOf(root: string, ref: string): string | undefined {
  git(root, ["rev-parse", "--git-dir"]);
  const isBeforeFirstCommit = ref === "HEAD" && tryGit(root, ["rev-parse", "--verify", "--quiet", ref]) === undefined;
  return isBeforeFirstCommit ? undefined : mergeBaseWith(root, ref);
}

function policyIn(document: Buffer | undefined, ref: string): Policy {
  try {
    return readStoredPolicy(document);
  } catch (error) {
    throw isUserError(error) ? new UserError(error.code, `at ${quoted(ref)}: ${error.message}`, error.exit) : error;
  }
}

/** Compares what the sources give now with the policy.yaml at the merge base of HEAD and a git ref. */
export function comparePolicy(root: string, ref: string): Compared {
  const base = baseOf(root, ref);
  const document = base === undefined ? undefined : bytesAt(root, base, POLICY_DOCUMENT);
  const old = policyIn(document, ref);
  const { policy, diagnostics } = readSources(root);
  const moves = base === undefined ? [] : renamesIn(root, base);
  const diff = policy && diffPolicies(old, policy, projectFilesAt(root).list(), moves);
  return { hadPolicy: document !== undefined, diff, diagnostics };
}
