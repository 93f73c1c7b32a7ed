import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { cached } from "../../io/cache.ts";
import { systemAt } from "../../io/system.ts";
import type { Conflict, RuleLocation } from "../../ir/decision.ts";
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
