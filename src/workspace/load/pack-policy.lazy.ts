import { findConflicts } from "../../analysis/conflicts.ts";
import { packPolicy } from "./packed-policy.ts";
import type { PolicyBytes } from "./policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "./stored-policy.ts";

/** Reads, checks and packs the policy. This is the cost of a cache miss. */
export function packedFromBytes({ document, local }: PolicyBytes): Buffer {
  const policy = withLocalLayers(readStoredPolicy(document), local);
  return packPolicy(policy, findConflicts(policy));
}
