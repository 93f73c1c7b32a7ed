import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import type { Policy as PolicyIr } from "../ir/policy.ts";
import type { OpenPolicy } from "../workspace/load/open-policy.ts";
import type { Policy } from "./types.ts";

interface Inside {
  readonly policy: PolicyIr;
  readonly judge: LoadedPolicy & Pick<OpenPolicy, "root" | "document">;
}

/** Keeps the IR out of sight, so that it is promised to nobody. */
const insides = new WeakMap<Policy, Inside>();

export function handleOf(visible: Policy, inside: Inside): Policy {
  insides.set(visible, inside);
  return Object.freeze(visible);
}

export function insideOf(handle: Policy): Inside {
  const inside = insides.get(handle);
  if (!inside) throw new TypeError("this is not a policy that `loadPolicy` gave");
  return inside;
}
