// The policy of one folder, where its policy.yaml may be broken, deleted, or never checked out.
import fs from "node:fs";
import path from "node:path";
import { isUserError, UserError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import { tryGit } from "../../io/git.lazy.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { openPolicy, type OpenPolicy, openPolicyAt } from "./open-policy.ts";
import { documentBytes } from "./policy-bytes.ts";

/** The policy, or else why it cannot answer. */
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

export function hasDocument(root: string): boolean {
  return fs.existsSync(path.join(root, POLICY_DOCUMENT));
}

function committedDocument(root: string): Buffer | undefined {
  const text = tryGit(root, ["cat-file", "blob", `HEAD:./${POLICY_DOCUMENT}`]);
  return text === undefined ? undefined : Buffer.from(text);
}

/** Whether the policy is the one at `HEAD` of its checkout, line ends aside. */
export function isCommitted({ root, document }: OpenPolicy): boolean {
  const linesOf = (bytes: Buffer | undefined): string | undefined => bytes?.toString().replaceAll("\r\n", "\n");
  return linesOf(committedDocument(root)) === linesOf(document);
}

function unusable(root: string, cause: string): UserError {
  return new UserError("unusable_policy", `neither the policy in ${root} nor one at git's HEAD can be used: ${cause}`);
}

/** The policy at `HEAD`, in place of one that has the given problem. Undefined where `HEAD` has none. */
export function committedPolicy(root: string, problem: string, cause?: string): OpenPolicy | undefined {
  const document = committedDocument(root);
  if (!document) return undefined;
  const policy = usable(() => openPolicyAt(root, document));
  if (typeof policy === "string") throw unusable(root, cause ?? policy);
  const fallback = `${POLICY_DOCUMENT} ${problem}, so the one at git's HEAD is in force until that is fixed or committed`;
  return { ...policy, fallback: cause === undefined ? `${fallback}.` : `${fallback}: ${cause}` };
}

/**
 * The policy for `root`, from the policy.yaml in `source`, or else from git. In the middle of a merge the file on disk
 * is no policy at all, and the agent still needs git to get out of that state.
 */
export function policyInForce(root: string, source = root): OpenPolicy {
  const current = usable(() => (source === root ? openPolicy(root) : openPolicyAt(root, documentBytes(source))));
  if (typeof current !== "string") return current;
  const committed = committedPolicy(root, "cannot be used", current);
  if (!committed) throw unusable(source, current);
  return committed;
}
