import { findConflicts } from "../../analysis/conflicts.ts";
import { isUserError } from "../../base/errors.ts";
import { readCache, writeCache } from "../../io/cache.ts";
import { isLocalLayer } from "../../ir/layer.ts";
import { declaringFiles, type Policy } from "../../ir/policy.ts";
import { packPolicy } from "./packed-policy.ts";
import { cacheKeyOf, localPolicies } from "./policy-bytes.ts";
import { withLocalLayers } from "./stored-policy.ts";
import { unsyncedKey } from "./unsynced.ts";

/** Caches `compiled`, the conflict-free policy in `document`, so that the next decision need not parse that file. */
export function warmCache(root: string, compiled: Policy, document: Buffer): void {
  const synced = unsyncedKey(root, document, declaringFiles(compiled));
  if (!readCache(synced)) writeCache(synced, Buffer.from("[]"));
  try {
    const bytes = { document, local: localPolicies() };
    const key = cacheKeyOf(root, bytes);
    if (readCache(key)) return;
    const policy = withLocalLayers(compiled, bytes.local);
    const local = { ...policy, rules: policy.rules.filter(({ layer }) => isLocalLayer(layer)) };
    writeCache(key, packPolicy(policy, findConflicts(local)));
  } catch (error) {
    // A broken personal or `org` policy is no error of the project. The next decision reports it.
    if (!isUserError(error)) throw error;
  }
}
