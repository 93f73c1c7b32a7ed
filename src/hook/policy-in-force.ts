import { UserError, isUserError } from "../base/errors.ts";
import { counted } from "../base/words.ts";
import { tryGit } from "../io/git.lazy.ts";
import { findProject, nearestHolding } from "../io/locations.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { openPolicy, type OpenPolicy, openPolicyAt } from "../workspace/load/open-policy.ts";

export interface PolicyInForce {
  readonly policy: OpenPolicy;
  /** Why it is git's copy that is in force, where that is so. */
  readonly fallback?: string;
}

/** The project of the call's folder. An agent that has left it stays under the policy of where its host started. */
export function projectOf(callFolder: string, hostFolder: string): string {
  return (
    nearestHolding(POLICY_DOCUMENT, callFolder) ??
    nearestHolding(POLICY_DOCUMENT, hostFolder) ??
    findProject(callFolder)
  );
}

/** The policy, or else what keeps it from answering. */
function usable(open: () => OpenPolicy): OpenPolicy | string {
  try {
    const policy = open();
    const [conflict] = policy.conflicts;
    return conflict ? `it has ${counted(policy.conflicts.length, "conflict")}: ${conflict.detail}` : policy;
  } catch (error) {
    if (isUserError(error) || (error instanceof Error && "syscall" in error)) return error.message;
    throw error;
  }
}

/** In the middle of a merge the file on disk is no policy at all, and the agent still needs git to get out of it. */
export function policyInForce(root: string): PolicyInForce {
  const current = usable(() => openPolicy(root));
  if (typeof current !== "string") return { policy: current };

  const committed = tryGit(root, ["cat-file", "blob", `HEAD:./${POLICY_DOCUMENT}`]);
  const policy = committed === undefined ? current : usable(() => openPolicyAt(root, Buffer.from(committed)));
  if (typeof policy === "string") {
    throw new UserError(
      "unusable_policy",
      `neither the policy in ${root} nor one at git's HEAD can be used: ${current}`,
    );
  }
  const fallback = `${POLICY_DOCUMENT} cannot be used, so the one at git's HEAD is in force until it is mended`;
  return { policy, fallback: `${fallback}: ${current}` };
}
