import { findConflicts } from "../../analysis/conflicts.ts";
import { packPolicy } from "./packed-policy.ts";
import type { PolicyBytes } from "./policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "./stored-policy.ts";

/** What a cache miss costs: reading and checking the policy anew. */
export function packedFromBytes({ document, personal }: PolicyBytes): Buffer {
  const policy = withLocalLayers(readStoredPolicy(document), personal);
  return packPolicy(policy, findConflicts(policy));
}
