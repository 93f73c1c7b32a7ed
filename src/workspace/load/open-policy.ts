// Opens the policy of one folder, whose policy.yaml may be broken, deleted, or never checked out.
import fs from "node:fs";
import path from "node:path";
import { isUserError, UserError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { cached } from "../../io/cache.ts";
import { blobAt } from "../../io/git.lazy.ts";
import { systemAt } from "../../io/system.ts";
import type { Conflict, RuleLocation } from "../../ir/decision.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Rule } from "../../ir/rule.ts";
import { locatorAt } from "./locate.ts";
import { packedFromBytes } from "./pack-policy.lazy.ts";
import { unpackPolicy } from "./packed-policy.ts";
import { cacheKeyOf, documentBytes, localPolicies } from "./policy-bytes.ts";
import { unsyncedSources } from "./unsynced.ts";

/** A project's policy with the built-in, `org` and personal layers, ready for `evaluate`. */
export interface OpenPolicy extends LoadedPolicy {
  /** Native and absolute. */
  readonly root: string;
  /** The policy.yaml that it was read from, if there is one. */
  readonly document: Buffer | undefined;
  readonly conflicts: readonly Conflict[];
  readonly locate: (rule: Rule) => RuleLocation;
  /** The sources that have changed since the last sync. */
  unsyncedSources(): readonly string[];
}

function open(root: string, document: Buffer | undefined, subject: string): OpenPolicy {
  const bytes = { document, local: localPolicies() };
  const packed = cached(cacheKeyOf(subject, bytes), () => packedFromBytes(bytes));
  const { sources, ...policy } = unpackPolicy(packed);
  return {
    ...policy,
    unsyncedSources: () => (document ? unsyncedSources(root, document, sources) : []),
    system: systemAt(root),
    locate: locatorAt(root),
    root,
    document,
  };
}

/** Loads the compiler only if the cache misses. Throws a UserError where a policy file is unreadable or invalid. */
export function openPolicy(root: string): OpenPolicy {
  return open(root, documentBytes(root), root);
}

/** The same for another policy.yaml than the one on disk, such as git's. */
export function openPolicyAt(root: string, document: Buffer | undefined): OpenPolicy {
  return open(root, document, `elsewhere ${root}`);
}

const COMMITTED = `HEAD:./${POLICY_DOCUMENT}`;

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

/** Whether the policy is the one at `HEAD` of its checkout, line ends aside. */
export function isCommitted({ root, document }: OpenPolicy): boolean {
  const linesOf = (bytes: Buffer | undefined): string | undefined => bytes?.toString().replaceAll("\r\n", "\n");
  return linesOf(blobAt(root, COMMITTED)) === linesOf(document);
}

function unusable(root: string, cause: string): UserError {
  return new UserError("unusable_policy", `neither the policy in ${root} nor one at git's HEAD can be used: ${cause}`);
}

/** The policy at `HEAD`, in place of one that has the given problem. Undefined where `HEAD` has none. */
export function committedPolicy(root: string, problem: string, cause?: string): OpenPolicy | undefined {
  const document = blobAt(root, COMMITTED);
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
